// The editor: takes utterances from a queue, and turns keys into labels.
import { byId } from "/static/dom.js";
import { Draft } from "./label_draft.js";
import { pick } from "./label_picker.js";
import { onKey, tell } from "./label_tabs.js";
import { drawDraft, drawItem } from "./label_view.js";
import { post } from "./requests.js";

const POLL_MS = 4000; // while the queue is empty
const SAVED = { labelled: "Saved.", verified: "Saved as verified.", disputed: "Saved as a dispute." };

const { queue, wanted, other, ...lists } = byId("labelling").dataset;
const intents = new Set(JSON.parse(lists.intents));
const slots = new Map(JSON.parse(lists.slots));
const [text, audio] = [byId("text"), byId("audio")];
const done = []; // what can be undone, the latest last
let item = null;
let draft = null;
let reading = Promise.resolve();
let busy = false;

const ask = (what, content) => post(`/studio/label/${what}`, { queue, ...content });
const complain = (error) => tell(error.message, true);

/** One request at a time, so that a repeated key cannot label what nobody has seen. */
async function alone(work) {
  if (busy) return;
  busy = true;
  await work().catch(complain);
  busy = false;
  byId("undo").disabled = !done.length;
}

function show(answer, keepDraft = false) {
  item = answer.item;
  for (const count of document.querySelectorAll("[data-count]")) count.textContent = answer.counts[count.dataset.count].toLocaleString("en");
  byId("editor").hidden = !item;
  byId("empty").hidden = Boolean(item);
  byId("unskip").hidden = !answer.counts.skipped;
  audio.pause();
  if (!item) return;
  if (!keepDraft) {
    draft = new Draft(item);
    draft.intentsAreOwn = item.opinions.length > 0;
    draft.marksAreOwn = item.opinions.some((opinion) => opinion.tags);
    text.value = item.text;
  }
  drawItem(item);
  drawDraft(draft);
  play();
}

function play() {
  if (!item?.recorded) return;
  audio.src = `/studio/label/audio?${new URLSearchParams({ id: item.id })}`;
  audio.play().catch(() => {}); // a browser plays nothing before the first key
}

function edit(change) {
  if (!item) return;
  change(draft);
  drawDraft(draft);
}

async function reread() {
  const edited = draft;
  if (text.value === edited.text) return;
  const typed = text.value;
  edited.reword(await ask("read", { id: item.id, text: typed }));
  if (edited !== draft) return;
  if (text.value === typed) text.value = draft.text;
  drawDraft(draft);
}

async function save() {
  if (!item) return;
  await reading.then(reread);
  const { id, version } = item;
  const answer = await ask("save", { id, version, text: draft.text, intents: draft.intents, marks: draft.marks });
  if (answer.saved) {
    done.push({ id });
    for (const name of draft.intents) intents.add(name);
  }
  show(answer, !answer.saved);
  if (answer.saved) tell(SAVED[answer.saved]);
  else tell("Someone labelled this meanwhile, as shown below. Save again to add yours.", true);
}

async function skip() {
  if (!item) return;
  const { id } = item;
  show(await ask("skip", { id }));
  done.push({ id, skipped: true });
  tell("Skipped.");
}

async function undo() {
  if (!done.length) return;
  const { id, skipped } = done.pop();
  const undone = skipped || (await ask("undo", { ids: [id] })).undone;
  show(await ask(skipped ? "unskip" : "next", { id }));
  tell(undone ? "Undone." : "Someone has labelled this since, so it cannot be undone. You can label it again.", !undone);
}

function findIntent() {
  const choose = (name, alongside) => edit(() => draft.choose(name, alongside));
  const names = [...new Set([...draft.offered, ...intents])];
  pick({ title: "Find an intent, or name a new one", below: byId("intents"), names, mayCreate: true, choose });
}

/** A slot's tags come after the slots, for those who care which one is used. */
function findSlot() {
  const slotOf = new Map([...slots].flatMap(([slot, tags]) => tags.map((tag) => [tag, slot])));
  const choose = (name) => edit(() => (slots.has(name) ? draft.mark(name) : draft.mark(slotOf.get(name), name)));
  pick({ title: "Find a slot", below: byId("words"), names: [...new Set([...slots.keys(), ...slotOf.keys()])], choose });
}

const KEYS = {
  enter: () => alone(save),
  k: () => alone(skip),
  u: () => alone(undo),
  b: () => item || alone(async () => show(await ask("unskip"))),
  p: play,
  t: () => text.focus(),
  i: () => item && findIntent(),
  s: () => item && findSlot(),
  o: () => edit(() => draft.choose(other)),
  x: () => edit(() => draft.mark(null)),
  arrowleft: (shift) => edit(() => draft.step(-1, shift)),
  arrowright: (shift) => edit(() => draft.step(1, shift)),
  home: (shift) => edit(() => draft.moveTo(0, shift)),
  end: (shift) => edit(() => draft.moveTo(Infinity, shift)),
  "/": () => byId("search").select(),
};

onKey((event) => {
  const key = event.key.toLowerCase();
  const [, digit] = /^(?:Digit|Numpad)([1-9])$/.exec(event.code) ?? [];
  if (event.altKey || (key === "enter" && event.target.matches("a, button"))) return false;
  if (event.repeat && !key.startsWith("arrow")) return true;
  if (Object.hasOwn(KEYS, key)) KEYS[key](event.shiftKey);
  else if (digit && !"[]".includes(key)) edit(() => draft.offered[digit - 1] && draft.choose(draft.offered[digit - 1], event.shiftKey));
  else return false;
});

for (const [id, key] of Object.entries({ save: "enter", skip: "k", undo: "u", unskip: "b", play: "p" })) {
  byId(id).addEventListener("click", ({ currentTarget }) => {
    currentTarget.blur(); // or Enter would press it again
    KEYS[key]();
  });
}
byId("intents").addEventListener("click", ({ target, shiftKey }) => {
  const button = target.closest("button");
  if (button) edit(() => draft.choose(button.value, shiftKey));
});
byId("words").addEventListener("mousedown", ({ target, shiftKey, detail }) => {
  if (target.dataset.place && detail === 1) edit(() => draft.moveTo(Number(target.dataset.place), shiftKey));
});
byId("words").addEventListener("dblclick", findSlot);
text.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && text.blur());
text.addEventListener("blur", () => (reading = reading.then(reread).catch(complain)));

await alone(async () => show(await ask("next", { id: wanted || null })));
setInterval(() => item || byId("empty").hidden || document.hidden || alone(async () => show(await ask("next"))), POLL_MS);
