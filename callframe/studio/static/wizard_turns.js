import { byId, element, plain } from "/static/dom.js";

const items = new Map();

export function clearTurns() {
  items.clear();
  for (const id of ["transcript", "partial", "context", "rows"]) byId(id).replaceChildren();
}

/** A turn comes again under its number when it changes. A reply that is held has not been said. */
export function showTurn(turn) {
  const transcript = byId("transcript");
  if (!items.has(turn.number)) items.set(turn.number, transcript.appendChild(element("li", {})));
  const parts = { caller: turn.said, paraphrase: turn.wizard?.paraphrase, line: turn.held === null && turn.reply };
  const said = Object.entries(parts).filter(([, text]) => text);
  items.get(turn.number).replaceChildren(...said.map(([kind, text]) => element("p", { class: kind }, text)));
  transcript.scrollTop = transcript.scrollHeight;
  byId("partial").textContent = "";
  showContext(turn);
  if (turn.act !== "wizard") showRows(turn); // the wizard may still be reading from them
}

function showContext({ act, intents, state, confidence, reliability }) {
  const pairs = Object.entries({ act, intents, ...state }).filter(([, value]) => plain(value));
  const rows = pairs.map(([name, value]) => element("tr", {}, element("th", {}, name), element("td", {}, plain(value))));
  byId("context").replaceChildren(...rows);
  byId("sureness").textContent = `${Math.round(100 * confidence)}% sure, reliability ${reliability}`;
}

function showRows({ table, table_length: length, row_count: count }) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const head = element("thead", {}, row("th", Object.keys(table[0] ?? {})));
  byId("rows").replaceChildren(head, element("tbody", {}, ...table.map((cells) => row("td", Object.values(cells)))));
  byId("row-count").textContent = count === null ? "no query" : table.length < length ? `${table.length} of ${length}` : length;
}
