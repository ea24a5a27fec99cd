import { byId } from "/static/dom.js";
import { fieldsOf, hasChanges, page, reloadSaying, showSaid, tell, whileBusy } from "./line_forms.js";
import { callersTurns, offerTrial } from "./line_trial.js";
import { takeUploads } from "./line_uploads.js";
import { post } from "./requests.js";

const POLL_SECONDS = 1;
const forms = [...document.querySelectorAll("form[data-action]")];
let saved = null; // the form that the page is reloading for

function submit(form) {
  const { action, confirm: question, working } = form.dataset;
  if (question && !confirm(question)) return;
  whileBusy(form, working ?? "Saving…", async () => {
    const fields = { ...fieldsOf(form), ...(action === "fix" && { said: callersTurns() }) };
    const { said, failures } = await post(`/studio/line/${action}`, { revision: page.revision, fields });
    if (failures) {
      byId("anyway").hidden = false;
      return tell(form, "problem", "Nothing was published, because these tests fail.", ...failures);
    }
    saved = form;
    reloadSaying(said);
  });
}

/** Shows the parts of a form that go with what is chosen in it. */
function showChosen(form) {
  for (const part of form.querySelectorAll("[data-when]")) {
    const { when, is, isNot, among } = part.dataset;
    const { value } = form.elements[when];
    part.hidden = isNot ? value === isNot : !(among?.split(" ") ?? [is]).includes(value);
  }
}

async function waitUntilLive() {
  const response = await fetch("/studio/line/live", { redirect: "manual" }).catch(() => null);
  if (!response?.ok) return;
  if (!(await response.json())) return setTimeout(waitUntilLive, 1000 * POLL_SECONDS);
  byId("standing").textContent = "Callers have the latest published version.";
  byId("to-callers-page").hidden = false;
  document.querySelector("[data-until-live]")?.remove();
}

for (const form of forms) {
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(form);
  };
  form.onchange = () => showChosen(form);
  showChosen(form);
}
addEventListener("beforeunload", (event) => {
  if (forms.some((form) => form !== saved && form.dataset.action.startsWith("edit/") && hasChanges(form))) event.preventDefault();
});
document.querySelectorAll("form.upload").forEach(takeUploads);
offerTrial();
showSaid();
if (byId("standing").dataset.waiting) waitUntilLive();
