// The annotation guide, with what bears on the draft first.
import { byId, element } from "/static/dom.js";

const REFRESH_MS = { unfinished: 3000, finished: 60000 };
let entries = [];
let notice = "";
let relevant = [];

/** Entries are named as in "intents other" and "slots origin". */
export function putFirst(names) {
  relevant = names;
  arrange();
  byId("guide").scrollTop = 0;
}

function arrange() {
  const wanted = byId("search").value.trim().toLowerCase();
  const rank = ({ part, name }) =>
    wanted ? Number(!name.toLowerCase().includes(wanted)) : relevant.indexOf(`${part} ${name}`) + 1 || relevant.length + 1;
  const shown = entries.filter(({ section }) => section.textContent.toLowerCase().includes(wanted));
  shown.sort((one, other) => rank(one) - rank(other));
  byId("guide").replaceChildren(notice, ...shown.map(({ section }) => section));
}

function caseOf({ before, marked, after, instead, verified }) {
  const words = [`${before} `, marked && element("mark", {}, marked), ` ${after} `];
  const source = verified && element("span", { class: "badge good" }, "verified");
  return element("li", { class: instead ? "no" : "yes" }, ...words, instead && element("span", { class: "soft" }, `→ ${instead} `), source);
}

function sectionOf({ part, name, note, yes, no }) {
  const title = element("h3", {}, `${name} `, element("span", { class: "badge" }, part.slice(0, -1)));
  return element("section", {}, title, note && element("p", { class: "soft" }, note), element("ul", {}, ...[...yes, ...no].map(caseOf)));
}

/** A page that nobody looks at asks for nothing, so that it keeps no reviews running. */
async function refresh() {
  const response = document.hidden && entries.length ? null : await fetch("/studio/label/guide", { redirect: "error" }).catch(() => null);
  if (response?.ok) {
    const guide = await response.json();
    entries = guide.entries.map((entry) => ({ ...entry, section: sectionOf(entry) }));
    notice = guide.finished ? "" : element("p", { id: "unfinished", class: "soft" }, "Examples are being drawn from the grammars.");
    arrange();
  }
  setTimeout(refresh, notice && response ? REFRESH_MS.unfinished : REFRESH_MS.finished);
}

byId("search").addEventListener("input", () => putFirst(relevant));
refresh();
