export const byId = (id) => document.getElementById(id);

/** Strings among the children become text, never markup. */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

/** What the caller said or typed, with any card number masked. Nothing, for a greeting or a prompt. */
export const saidIn = (turn) => turn.hypotheses[0]?.text ?? turn.transcript;

/** Any JSON value as a line of text. */
export function plain(value) {
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(plain).join(", ");
  return Object.entries(value).map(([name, part]) => `${name} ${plain(part)}`).join(", ");
}
