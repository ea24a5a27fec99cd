// Finds a name by typing part of it.
import { byId, element } from "/static/dom.js";

const SHOWN = 8;
const [box, field, list] = ["picker", "find", "choices"].map(byId);
let open = null;
let found = [];
let at = 0;

/** `choose` is given the name, and whether Shift was held. With `mayCreate`, what was typed is a choice too. */
export function pick({ title, below, names, mayCreate = false, choose }) {
  open = { names, mayCreate, choose };
  below.after(box);
  box.hidden = false;
  field.value = "";
  field.ariaLabel = field.placeholder = title;
  field.focus();
  search();
}

function search() {
  const typed = field.value.trim();
  const wanted = typed.toLowerCase();
  const closeness = (name) => {
    const parts = [name, ...name.split(/[()]/), ...name.split(/[^\p{L}\d]/u)];
    return name === wanted ? 0 : name.split(/[()]/).includes(wanted) ? 1 : parts.some((part) => part.startsWith(wanted)) ? 2 : 3;
  };
  const matching = open.names.filter((name) => name.toLowerCase().includes(wanted));
  if (wanted) matching.sort((one, other) => closeness(one.toLowerCase()) - closeness(other.toLowerCase()));
  found = matching.slice(0, SHOWN);
  if (open.mayCreate && typed && found[0]?.toLowerCase() !== wanted) found.push(typed);
  at = 0;
  draw();
}

function draw() {
  const rows = found.map((name, place) => {
    const isNew = !open.names.includes(name) && element("span", { class: "badge" }, "new");
    const row = element("li", { id: `choice-${place}`, role: "option", "aria-selected": place === at }, name, " ", isNew);
    row.addEventListener("mousedown", (event) => finish(name, event));
    return row;
  });
  list.replaceChildren(...(rows.length ? rows : [element("li", { class: "soft" }, "Nothing has that name.")]));
  field.setAttribute("aria-activedescendant", `choice-${at}`);
}

function finish(name, event) {
  event.preventDefault();
  field.blur();
  open.choose(name, event.shiftKey);
}

field.addEventListener("input", search);
field.addEventListener("blur", () => (box.hidden = true));
field.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!found.length || event.isComposing) return;
  if (event.key === "Enter") finish(found[at], event);
  if (step) {
    event.preventDefault();
    at = (at + step + found.length) % found.length;
    draw();
  }
});
