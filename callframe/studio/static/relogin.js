// Logs in again over the page, so that nothing typed on it is lost.
import { byId, element } from "/static/dom.js";

export const csrf = document.querySelector("meta[name=csrf]");
let renewing = null;

/** Takes up the browser's present login, and asks for one if it has none. Fails if the user declines. */
export const renewLogin = () => (renewing ??= renew().finally(() => (renewing = null)));

async function renew() {
  const current = () => fetch("/studio/me", { redirect: "manual" });
  let response = await current();
  if (response.type === "opaqueredirect") response = await askToLogIn().then(current);
  const login = await response.json();
  csrf.content = login.csrf;
  for (const field of document.querySelectorAll("input[name=csrf]")) field.value = login.csrf;
  byId("author").textContent = login.name;
}

function askToLogIn() {
  const name = element("input", { name: "name", value: byId("author").textContent, autocomplete: "username", required: "" });
  const token = element("input", { name: "token", type: "password", autocomplete: "current-password", required: "", autofocus: "" });
  const problem = element("p", { class: "problem", role: "alert", hidden: "" });
  const form = element(
    "form",
    { class: "stack" },
    element("h2", {}, "Your login has ended"),
    element("p", { class: "soft" }, "What you typed on this page is kept."),
    problem,
    element("label", {}, "Your name", name),
    element("label", {}, "The token", token),
    element("button", { class: "button primary" }, "Log in"),
  );
  const dialog = document.body.appendChild(element("dialog", { class: "card", "aria-label": "Log in again" }, form));
  dialog.onkeydown = (event) => event.stopPropagation(); // the page's own shortcuts
  form.onsubmit = async (event) => {
    event.preventDefault();
    const request = { method: "POST", body: new FormData(form), headers: { "X-CSRF-Token": csrf.content }, redirect: "manual" };
    const response = await fetch("/studio/login", request).catch(() => null);
    if (response?.type === "opaqueredirect") return dialog.close("done");
    Object.assign(problem, { hidden: false, textContent: (await response?.text()) ?? "The server cannot be reached." });
  };
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      dialog.remove();
      if (dialog.returnValue) resolve();
      else reject(new Error("Your login has ended, so that was not done."));
    };
  });
}
