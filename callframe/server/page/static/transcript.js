import { byId, element, saidIn } from "./dom.js";
import { Results } from "./results.js";

const speaker = (name) => element("span", { class: "unseen", lang: "en" }, `${name}: `);
const said = (text, kind = "") => text && element("p", { class: `said ${kind}` }, speaker("You"), text);

export const replyOf = (turn) => turn.written || turn.reply;

/** The conversation so far. A turn that is taken back is drawn again in its place. */
export class Transcript {
  #entries = new Map();
  #onPick;
  #latest;
  #width;

  constructor(onPick) {
    this.#onPick = onPick;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== this.#width) requestAnimationFrame(() => this.#tables.forEach((table) => table.fit()));
      this.#width = contentRect.width;
    }).observe(byId("turns"));
  }

  clear() {
    this.#entries.clear();
    byId("turns").replaceChildren();
  }

  showPartial(number, text) {
    const entry = this.#entry(number);
    this.#draw(entry, text ? [said(text, "partial")] : entry.answered);
  }

  showTurn(number, turn, keys) {
    const entry = this.#entry(number);
    const reply = turn.reply && element("p", { class: "reply" }, speaker("Reply"), replyOf(turn));
    entry.results = turn.table.length ? new Results(turn, this.#onPick) : null;
    entry.keys = turn.masked ? "" : keys || entry.keys; // they may be part of a card number
    const pressed = entry.keys && element("p", { class: "keys", lang: "en" }, `You pressed ${entry.keys}`);
    entry.answered = [pressed, said(saidIn(turn)), reply, entry.results?.element].filter(Boolean);
    this.offerPicks(true);
    this.#draw(entry, entry.answered);
  }

  showEnd(message) {
    this.offerPicks(false);
    if (!this.#entries.size) return;
    this.#draw(this.#entry("end"), [element("p", { class: "ended", lang: "en" }, message)]);
  }

  /** Only ever in the latest table, which is the one that the line takes a row's number to mean. */
  offerPicks(offered) {
    this.#tables.forEach((table, index, all) => (table.pickable = offered && index === all.length - 1));
  }

  /** To the end, unless that would scroll the start of a tall turn out of sight. */
  scrollToLatest() {
    const view = byId("conversation");
    const reply = this.#latest?.querySelector(".reply");
    const replyEnd = reply ? Math.min(reply.offsetTop, reply.offsetTop + reply.offsetHeight - view.clientHeight) : 0;
    if (this.#latest) view.scrollTop = Math.max(this.#latest.offsetTop - 16, replyEnd);
  }

  get #tables() {
    return [...this.#entries.values()].map(({ results }) => results).filter(Boolean);
  }

  #entry(number) {
    if (!this.#entries.has(number)) {
      this.#entries.set(number, { item: byId("turns").appendChild(element("li", {})), answered: [] });
    }
    return this.#entries.get(number);
  }

  #draw({ item, results }, parts) {
    item.replaceChildren(...parts);
    item.hidden = !parts.length;
    if (item.hidden) return;
    results?.fit();
    this.#latest = item;
    this.scrollToLatest();
  }
}
