import { byId, element, saidIn } from "./dom.js";

const speaker = (name) => element("span", { class: "unseen", lang: "en" }, `${name}: `);
const said = (text, kind = "") => text && element("p", { class: `said ${kind}` }, speaker("You"), text);

export function describeRows({ table, row_count: count }) {
  if (!table.length) return "";
  const all = `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
  return table.length < count ? `${table.length} of ${all}` : all;
}

function result(turn) {
  if (!turn.table.length) return null;
  const headings = [...new Set(turn.table.flatMap(Object.keys))];
  const row = (tag, attributes, cells) =>
    element("tr", {}, ...cells.map((cell) => element(tag, attributes, cell)));
  const table = element(
    "table",
    {},
    element("thead", {}, row("th", { scope: "col" }, headings)),
    element("tbody", {}, ...turn.table.map((cells) => row("td", {}, headings.map((name) => cells[name])))),
  );
  const label = `Result for “${saidIn(turn)}”`;
  return element(
    "figure",
    { class: "result" },
    element("div", { class: "rows", role: "group", tabindex: 0, "aria-label": label }, table),
    element("figcaption", { lang: "en" }, describeRows(turn)),
  );
}

/** The conversation so far. A turn that is taken back is drawn again in its place. */
export class Transcript {
  #entries = new Map();

  clear() {
    this.#entries.clear();
    byId("turns").replaceChildren();
  }

  showPartial(number, text) {
    const entry = this.#entry(number);
    this.#draw(entry, text ? [said(text, "partial")] : entry.answered);
  }

  showTurn(number, turn) {
    const entry = this.#entry(number);
    const reply = element("p", { class: "reply" }, speaker("Reply"), turn.reply);
    entry.answered = [said(saidIn(turn)), reply, result(turn)].filter(Boolean);
    this.#draw(entry, entry.answered);
  }

  showEnd(message) {
    if (!this.#entries.size) return;
    this.#draw(this.#entry("end"), [element("p", { class: "ended", lang: "en" }, message)]);
  }

  #entry(number) {
    if (!this.#entries.has(number)) {
      this.#entries.set(number, { item: byId("turns").appendChild(element("li", {})), answered: [] });
    }
    return this.#entries.get(number);
  }

  #draw({ item }, parts) {
    item.replaceChildren(...parts);
    item.hidden = !parts.length;
    // To the end, unless that would scroll the start of a tall turn out of sight.
    byId("conversation").scrollTop = item.hidden ? byId("conversation").scrollTop : item.offsetTop - 16;
  }
}
