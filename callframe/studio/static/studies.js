import { byId } from "/static/dom.js";

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.onclick = () => confirm(button.dataset.confirm);
}

// The clipboard is only for pages on HTTPS or this machine.
for (const link of document.querySelectorAll("a.copy")) {
  link.onclick = (event) => {
    event.preventDefault();
    if (!navigator.clipboard) return prompt("Their link", link.href);
    navigator.clipboard.writeText(link.href).then(() => (link.textContent = "Copied"));
  };
}

if (byId("design")) {
  const conditions = byId("conditions");
  const offerMore = () => (byId("add-condition").disabled = conditions.children.length >= conditions.dataset.most);
  byId("add-condition").onclick = () => {
    conditions.append(byId("blank-condition").content.cloneNode(true));
    conditions.lastElementChild.querySelector("input").focus();
    offerMore();
  };
  conditions.onclick = ({ target }) => {
    if (!target.matches(".remove")) return;
    target.closest(".condition").remove();
    offerMore();
    byId("add-condition").focus();
  };
  offerMore();
  byId("design").onsubmit = () => {
    byId("make").disabled = true;
  };
  addEventListener("pageshow", () => (byId("make").disabled = false));
}
