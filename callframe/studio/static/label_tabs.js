// What the labelling pages share: keys outside of fields, the tabs, and the status line.
import { byId } from "/static/dom.js";

/** `handle` gives false for a key that is not its own. */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox])");
    const withCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (typing && event.key === "Escape") event.target.blur();
    else if (!typing && !withCommand && handle(event) !== false) event.preventDefault();
  });
}

export function tell(message, isProblem = false) {
  byId("status").textContent = message;
  byId("status").className = isProblem ? "problem" : "soft";
}

onKey(({ key }) => {
  const step = { "[": -1, "]": 1 }[key];
  if (!step) return false;
  const tabs = [...document.querySelectorAll(".tabs a")];
  tabs.at((tabs.findIndex((tab) => tab.ariaCurrent) + step) % tabs.length).click();
});
