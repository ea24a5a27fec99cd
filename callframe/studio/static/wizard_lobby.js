import { byId, element } from "/static/dom.js";
import { renewLogin } from "./relogin.js";

const POLL_MILLISECONDS = 700;

/** Keeps the list of calls fresh while it is on show. Rows stay in place, so a click or the focus is not lost. */
export async function watchCalls(take) {
  const [body, rows] = [byId("calls").tBodies[0], new Map()];
  for (;;) {
    if (!byId("lobby").hidden) {
      const { calls, problem, lapsed } = await fetchCalls();
      for (const [id, row] of rows) if (!calls.some((call) => call.id === id) && rows.delete(id)) row.remove();
      const inStudy = calls.some((call) => call.condition);
      byId("condition-heading").hidden = !inStudy;
      for (const call of calls) {
        if (!rows.has(call.id)) rows.set(call.id, body.appendChild(newRow(() => take(call))));
        fill(rows.get(call.id), call, inStudy);
      }
      byId("calls").hidden = !calls.length;
      byId("nobody").hidden = calls.length > 0 || Boolean(problem);
      Object.assign(byId("unlisted"), { hidden: !problem, textContent: problem });
      if (lapsed) await renewLogin().catch(() => {});
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

async function fetchCalls() {
  try {
    const response = await fetch("/studio/wizard/calls");
    if (response.redirected) return { calls: [], problem: "Your login has ended.", lapsed: true };
    const { calls, silent_servers: silent } = await response.json();
    return { calls, problem: silent ? `Servers that do not answer, whose calls are not listed: ${silent}.` : "" };
  } catch {
    return { calls: [], problem: "The server cannot be reached." };
  }
}

function newRow(onclick) {
  const button = Object.assign(element("button", { class: "button" }, "Take"), { onclick });
  const cells = [{}, {}, { class: "number" }, {}, {}].map((attributes) => element("td", attributes));
  return element("tr", {}, ...cells, element("td", { class: "number" }, button));
}

function fill(row, { line, condition, seconds, said, wizard, waiting }, inStudy) {
  const texts = [line, condition, seconds, said, wizard ?? (waiting ? "waiting for a wizard" : "the system")];
  texts.forEach((text, place) => (row.cells[place].textContent = text));
  row.cells[1].hidden = !inStudy;
  const button = row.querySelector("button");
  button.disabled = wizard !== null;
  button.classList.toggle("primary", waiting);
}
