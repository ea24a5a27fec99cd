import { byId } from "/static/dom.js";
import { onKey, tell } from "./label_tabs.js";
import { post } from "./requests.js";

const done = [];
const complain = (error) => tell(error.message, true);
let current = null;

function goToNext() {
  const forms = [...document.querySelectorAll(".cluster")];
  const from = forms.indexOf(current) + 1;
  const field = [...forms.slice(from), ...forms.slice(0, from)].find((form) => !form.hidden)?.elements.intent;
  field?.focus();
  field?.select();
}

function showRows(form, boxes, shown) {
  for (const box of boxes) box.parentElement.hidden = box.disabled = !shown;
  form.hidden = !form.querySelector("[type=checkbox]:enabled");
  byId("undo").disabled = !done.length;
}

async function label(form) {
  const boxes = [...form.querySelectorAll(":checked:enabled")];
  if (!boxes.length) return tell("Tick the sentences to label.", true);
  const versions = Object.assign({}, ...boxes.map((box) => JSON.parse(box.value)));
  const intent = form.elements.intent.value;
  const { ids } = await post("/studio/label/cluster", { versions, intent });
  const missed = Object.keys(versions).length - ids.length;
  done.push({ form, boxes, ids });
  showRows(form, boxes, false);
  form.elements.intent.blur();
  tell(`Labelled ${ids.length} as ${intent}.${missed ? ` ${missed} had changed meanwhile, and were left.` : ""}`);
}

async function undo() {
  const last = done.pop();
  if (!last) return;
  const { undone } = await post("/studio/label/undo", { ids: last.ids });
  // Labelling and undoing each raised the version.
  const raised = ([id, version]) => [id, last.ids.includes(id) ? version + 2 : version];
  for (const box of last.boxes) box.value = JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(box.value)).map(raised)));
  showRows(last.form, last.boxes, true);
  tell(`Took back ${undone} of ${last.ids.length}.`);
}

for (const form of document.querySelectorAll(".cluster")) {
  form.addEventListener("focusin", () => (current = form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    label(form).catch(complain);
  });
}
byId("undo").addEventListener("click", () => undo().catch(complain));
onKey(({ key }) => {
  if (key.toLowerCase() === "n") goToNext();
  else if (key.toLowerCase() === "u") byId("undo").click();
  else return false;
});
