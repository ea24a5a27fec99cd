import { byId, element, plain, saidIn } from "./dom.js";

const SHOWN_AT_FIRST = 3;
const STAGES = {
  asr: "Recognition",
  opinion: "Second opinion",
  slu: "Understanding",
  dialog: "Dialog and query",
  lookup: "Of which the query",
  tts: "Voice",
  delay: "Until the reply began",
};

const percent = (share) => `${(100 * share).toFixed(share < 0.01 ? 1 : 0)}%`;
const hint = (text) => element("p", { class: "hint" }, text);

function pairs(record) {
  const items = Object.entries(record ?? {})
    .filter(([, value]) => value !== null && plain(value))
    .map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, plain(value))));
  return items.length ? element("dl", { class: "pairs" }, ...items) : null;
}

function bars(rows) {
  const items = rows.map(([label, share, figure]) => {
    const bar = element("span", { class: "bar" });
    bar.style.setProperty("--share", `${100 * share}%`);
    return element("li", {}, element("span", {}, label), bar, element("span", {}, figure));
  });
  return element("ol", { class: "bars" }, ...items);
}

/** The first few, and the rest behind a disclosure. */
function folded(items, shown, draw) {
  const [first, rest] = [items.slice(0, shown), items.slice(shown)];
  const more = element("details", {}, element("summary", {}, `${rest.length} more`), ...draw(rest));
  return [...(first.length ? draw(first) : []), rest.length ? more : null];
}

const scored = (items) => [
  bars(items.map(({ text, posterior }) => [text || "(nothing)", posterior, percent(posterior)])),
];

function frames(reading) {
  return reading.frames.flatMap(({ intent, slots, problems, leftovers }) => [
    element("p", { class: "intent" }, intent ?? "fragment"),
    pairs({ ...slots, problems, "left over": leftovers }),
  ]);
}

function readings(turn) {
  const [best, ...others] = turn.readings;
  if (!best) return [];
  const draw = (items) => items.flatMap((reading) => [...scored([reading]), ...frames(reading)]);
  return [...frames(best), pairs({ rejected: best.rejected.map(({ slot, value }) => ({ [slot]: value })) }), ...folded(others, 0, draw)];
}

/** Each sequence of concepts opens on its values, and each of those on its words. */
function branches(items) {
  return items.map((branch) => {
    const [row] = scored([branch]);
    if (!branch.from.length) return row;
    return element("details", { class: "branch" }, element("summary", {}, row), ...branches(joined(branch.from)));
  });
}

/** Each reading holds its own part of a branch. */
function joined(parts) {
  const whole = new Map();
  for (const { concepts, values, words, posterior, from = [] } of parts) {
    const text = concepts ?? values ?? words;
    const before = whole.get(text) ?? { posterior: 0, from: [] };
    whole.set(text, { text, posterior: before.posterior + posterior, from: [...before.from, ...from] });
  }
  return [...whole.values()].sort((a, b) => b.posterior - a.posterior);
}

const structure = (turn) =>
  folded(joined(turn.readings.flatMap((reading) => reading.structure)), SHOWN_AT_FIRST, branches);

function timings(turn) {
  const longest = Math.max(1, ...Object.values(turn.timings));
  const rows = Object.keys({ ...STAGES, ...turn.timings })
    .filter((stage) => stage in turn.timings)
    .map((stage) => [STAGES[stage] ?? stage, turn.timings[stage]])
    .map(([label, time]) => [label, time / longest, `${Math.round(time)} ms`]);
  return rows.length ? [bars(rows)] : [];
}

const SECTIONS = {
  "Heard (n-best)": (turn) => [
    ...folded(turn.hypotheses, SHOWN_AT_FIRST, scored),
    pairs({ "second opinion": turn.opinion?.said ?? null }),
  ],
  "Concepts, values, words": structure,
  Frames: readings,
  Decision: ({ act, rules, confidence, reliability }) => [
    pairs({ act, rules: rules.join(" → "), confidence: percent(confidence), reliability }),
  ],
  Context: (turn) => [pairs(turn.state)],
  SQL: (turn) => [turn.sql && element("pre", { tabindex: 0, role: "group", "aria-label": "SQL" }, turn.sql), pairs(turn.params)],
  Timings: timings,
};

/** The panel that shows the inside of one turn: the latest, unless another is chosen. */
export class Inspector {
  #turns = new Map();
  #choice = byId("chosen-turn");
  #sections = Object.entries(SECTIONS).map(([title, draw]) => {
    const summary = element("summary", {}, title);
    return { summary, draw, details: element("details", { open: "" }, summary) };
  });

  constructor() {
    this.#choice.onchange = () => this.#draw(this.#sections);
  }

  clear() {
    this.#turns.clear();
    this.#choice.replaceChildren();
  }

  showTurn(number, turn) {
    if (this.#choice.hidden) byId("inspection").replaceChildren(...this.#sections.map((part) => part.details));
    this.#turns.set(number, turn);
    this.#choice.options[number] = new Option(`${number + 1}. ${saidIn(turn) || turn.act}`, number, false, true);
    this.#choice.hidden = false;
    this.#draw(this.#sections);
  }

  showTimings(number, times) {
    this.#turns.get(number).timings = times;
    this.#draw(this.#sections.filter(({ draw }) => draw === timings));
  }

  #draw(sections) {
    const turn = this.#turns.get(Number(this.#choice.value));
    for (const { details, summary, draw } of sections) {
      const parts = draw(turn).filter(Boolean);
      while (summary.nextSibling) summary.nextSibling.remove();
      details.append(...(parts.length ? parts : [hint("None")]));
    }
  }
}
