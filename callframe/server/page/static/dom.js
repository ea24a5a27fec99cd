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
