// Draws an utterance and its draft label.
import { byId, element } from "/static/dom.js";
import { putFirst } from "./label_guide.js";

const badge = (text, kind = "") => element("span", { class: `badge ${kind}` }, text);
const line = (who, ...what) => element("p", {}, element("span", { class: "soft" }, `${who} `), ...what);

export function drawItem(item) {
  const { wizard, suggested } = item;
  const source = item.call ? element("a", { href: `/studio/calls/${item.call}` }, `Turn ${item.turn} of its call`) : "Imported";
  byId("about").replaceChildren(
    ...[
      source,
      item.state !== "open" && badge(item.state, { verified: "good", disputed: "bad" }[item.state]),
      item.rejected && badge("rejected by the line", "bad"),
      suggested && badge(`suspect: the classifier says ${suggested.join(" + ")}`, "bad"),
      item.taken && badge("someone else has this open", "bad"),
    ].filter(Boolean),
  );
  byId("prompt").replaceChildren(item.prompt ? line("The line said", item.prompt) : "");
  byId("after").replaceChildren(
    ...[
      item.others.length && line("Also heard", item.others.join(" · ")),
      wizard?.paraphrase && line(`${wizard.name} paraphrased`, wizard.paraphrase),
      item.reply && line(wizard?.name && !wizard.paraphrase ? `${wizard.name} replied` : "It replied", item.reply),
    ].filter(Boolean),
  );
  byId("opinions").replaceChildren(...item.opinions.map(opinionOf));
  byId("play").hidden = !item.recorded;
}

function opinionOf({ author, by_wizard, text, intents, marks }) {
  const slots = marks.map(({ start, end, slot }) => badge(`${slot}: ${text.split(" ").slice(start, end).join(" ")}`));
  return line(`${author}${by_wizard ? " (as wizard)" : ""}:`, intents.join(" + "), ...slots);
}

export function drawDraft(draft) {
  const intents = draft.offered.map((name, place) => {
    const key = place < 9 && element("kbd", { "aria-hidden": true }, `${place + 1}`);
    return element("button", { class: "button", value: name, "aria-pressed": draft.intents.includes(name) }, key, " ", name);
  });
  byId("intents").replaceChildren(...intents);

  const { start, end } = draft.selection;
  const words = draft.words.map((word, place) =>
    element("span", { class: start <= place && place < end ? "word selected" : "word", "data-place": place }, word),
  );
  for (const mark of draft.marks.toSorted((one, other) => other.start - one.start)) {
    const marked = element("span", {}, ...words.slice(mark.start, mark.end));
    words.splice(mark.start, mark.end - mark.start, element("mark", {}, marked, element("small", {}, mark.slot)));
  }
  byId("words").replaceChildren(...words);

  const named = (part, names) => names.map((name) => `${part} ${name}`);
  const slotsOf = (marks) => named("slots", marks.map((mark) => mark.slot));
  putFirst([...slotsOf(draft.selectedMarks), ...named("intents", draft.intents), ...slotsOf(draft.marks), ...named("intents", draft.offered)]);
}
