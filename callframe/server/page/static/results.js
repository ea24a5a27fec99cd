import { element, saidIn } from "./dom.js";

const MAX_UNBROKEN_CHARACTERS = 13; // a time, a price or a date stays on one line

export function describeRows({ table, table_length: length }) {
  if (!table.length) return "";
  const count = Math.max(length ?? 0, table.length);
  const all = `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
  return table.length < count ? `${table.length} of ${all}` : all;
}

/** A turn's table. Rows that can be picked are numbered, and `onPick` is given the words that pick one. */
export class Results {
  #picks;
  #numbers = [];
  #headings;
  #table;
  #onPick;
  #count;
  #caption = element("figcaption", { lang: "en" });

  constructor(turn, onPick) {
    this.#picks = turn.picks ?? [];
    this.#onPick = onPick;
    this.#count = describeRows(turn);
    this.#headings = [...new Set(turn.table.flatMap(Object.keys))];
    const headings = [...(this.#isNumbered ? [rowHeading()] : []), ...this.#headings];
    // The roles are spelled out because some browsers drop them from a table that is stacked.
    const header = headings.map((name) => element("th", { role: "columnheader", scope: "col" }, name));
    this.#table = element(
      "table",
      { role: "table", "aria-label": saidIn(turn) ? `Result for “${saidIn(turn)}”` : "Result" },
      element("thead", {}, element("tr", { role: "row" }, ...header)),
      element("tbody", {}, ...turn.table.map((cells, index) => this.#row(cells, index))),
    );
    this.element = element("figure", { class: "result" }, this.#table, this.#caption);
    this.pickable = false;
  }

  set pickable(pickable) {
    this.#numbers.forEach((cell, index) => {
      const number = String(index + 1);
      const name = `Choose ${number}: ${cell.nextSibling.textContent}`;
      const offered = pickable && this.#picks[index];
      if (Boolean(offered) === Boolean(cell.firstElementChild) && cell.textContent) return; // it may have the focus
      cell.replaceChildren(offered ? element("button", { "aria-label": name }, number) : number);
    });
    const hint = pickable && this.#isNumbered ? ". Choose a row, or say its number." : "";
    this.#caption.textContent = this.#count + hint;
  }

  /** Where the columns do not fit side by side, each row becomes a few labelled lines. */
  fit() {
    this.element.classList.remove("stacked");
    this.element.classList.toggle("stacked", this.#table.offsetWidth > this.element.clientWidth + 1);
  }

  get #isNumbered() {
    return this.#picks.some(Boolean);
  }

  #row(cells, index) {
    const width = (text = "") => (text.length <= MAX_UNBROKEN_CHARACTERS ? "short" : "");
    const cell = (name) => element("td", { role: "cell", class: width(cells[name]), "data-heading": name }, cells[name]);
    const row = element("tr", { role: "row" }, ...this.#headings.map(cell));
    if (!this.#isNumbered) return row;
    row.prepend((this.#numbers[index] = element("th", { role: "rowheader", scope: "row" })));
    row.onclick = ({ target, detail }) => {
      const isSelecting = !target.matches("button") && !getSelection().isCollapsed;
      if (row.querySelector("button") && !isSelecting) this.#onPick(this.#picks[index], detail === 0);
    };
    return row;
  }
}

const rowHeading = () => element("span", { class: "unseen", lang: "en" }, "Row");
