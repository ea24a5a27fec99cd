import { byId } from "/static/dom.js";

const response = await fetch("/studio/line/read", { headers: { "X-CSRF-Token": "" } }).catch(() => null);
if (response?.ok) location.reload();
else Object.assign(byId("reading"), { className: "problem", textContent: (await response?.text()) ?? "The server cannot be reached." });
