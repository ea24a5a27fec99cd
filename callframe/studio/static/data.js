import { byId, element } from "/static/dom.js";
import { post } from "./requests.js";

const form = byId("import");
const show = (kind, ...lines) => byId("outcome").replaceChildren(...lines.map((line) => element("p", { class: kind }, line)));

function showCounts(states) {
  for (const count of document.querySelectorAll("[data-state]")) count.textContent = (states[count.dataset.state] ?? 0).toLocaleString("en");
  byId("formats").hidden = false;
  byId("no-labels").hidden = true;
}

function showImports(imports) {
  const entries = imports.map(([number, summary]) => {
    const entry = byId("imported").content.cloneNode(true);
    entry.querySelector("summary").textContent = summary;
    entry.querySelector("button").value = number;
    return entry;
  });
  for (const old of byId("imports").querySelectorAll("details")) old.remove();
  byId("imports").append(...entries);
  byId("imports").hidden = !entries.length;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [file] = form.elements.file.files;
  const limit = Number(form.dataset.maxBytes);
  if (file.size > limit) return show("problem", `${file.name} is over the limit of ${limit.toLocaleString("en")} bytes`);
  const button = form.querySelector("button");
  button.disabled = true;
  show("soft", `Reading ${file.name}…`);
  try {
    const { said, states } = await post(`/studio/data/import?${new URLSearchParams({ name: file.name })}`, file);
    showCounts(states);
    show("notice", ...said);
    showImports(await (await fetch("/studio/data/imports")).json());
  } catch (error) {
    show("problem", error.message);
  } finally {
    button.disabled = false;
  }
});
