// What the Line page's forms share: reading their changes, and telling how a request went.
import { byId, element } from "/static/dom.js";

const SAID = "line-said";
export const page = byId("line").dataset;

export const tell = (form, kind, ...lines) =>
  form.querySelector(".outcome").replaceChildren(...lines.map((line) => element("p", { class: kind }, line)));

function isChanged(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
  return ["checkbox", "radio"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

export const hasChanges = (form) => [...form.elements].some((field) => field.name && isChanged(field));

/** Only what was changed, so that what the line inferred is not written down as the owner's choice. */
export function fieldsOf(form) {
  const data = new FormData(form);
  const inUse = [...form.elements].filter((field) => field.name && !field.closest("[data-when][hidden]"));
  const sent = inUse.filter((field) => field.type === "hidden" || "always" in field.dataset || isChanged(field));
  return Object.fromEntries(sent.map(({ name, type }) => [name, type === "checkbox" ? data.getAll(name) : data.get(name)]));
}

/** One request at a time. The button keeps the focus, which a disabled one would lose. */
export async function whileBusy(form, words, work) {
  if (form.dataset.busy) return;
  const mark = (busy) => {
    form.dataset.busy = busy ? "true" : "";
    for (const button of form.querySelectorAll("button")) button.ariaDisabled = String(busy);
  };
  mark(true);
  tell(form, "soft", words);
  try {
    await work();
  } catch (error) {
    tell(form, "problem", error instanceof TypeError ? "The server cannot be reached." : error.message);
  }
  mark(false);
}

/** Draws the page afresh, with these words at its top. */
export function reloadSaying(said, problems = []) {
  sessionStorage.setItem(SAID, JSON.stringify({ said, problems }));
  location.reload();
}

export function showSaid() {
  const { said, problems } = JSON.parse(sessionStorage.getItem(SAID)) ?? {};
  sessionStorage.removeItem(SAID);
  if (!said) return;
  history.scrollRestoration = "manual";
  Object.assign(byId("said"), { hidden: false, textContent: said }).focus();
  byId("said").after(...problems.map((problem) => element("p", { class: "problem", role: "alert" }, problem)));
}
