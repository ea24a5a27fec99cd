import { send } from "./requests.js";

const POLL_MS = 1000;
const page = document.querySelector("[data-state]");
const forms = [...document.querySelectorAll("form.means")];

const isUnsaved = (box) => box.value !== box.defaultValue;

// Every button here loads the page again, so the tab keeps each paraphrase until it is saved.
for (const form of forms) {
  const box = form.elements.text;
  const key = `paraphrase ${form.elements.id.value}`;
  const keep = () => (isUnsaved(box) ? sessionStorage.setItem(key, box.value) : sessionStorage.removeItem(key));
  box.value = sessionStorage.getItem(key) ?? box.value;
  keep();
  box.oninput = keep;
  form.onsubmit = (event) => {
    event.preventDefault();
    save(form).then(
      () => location.reload(),
      (error) => showProblem(form, error.message),
    );
  };
}

async function save(form) {
  const box = form.elements.text;
  box.value = box.value.trim().replace(/\s+/g, " "); // as it will come back
  box.oninput();
  await send(form.action, new FormData(form));
}

function showProblem(form, message) {
  Object.assign(form.nextElementSibling, { textContent: message, hidden: false });
  form.elements.text.focus();
}

const isTyping = () => forms.some(({ elements: { text } }) => text === document.activeElement && isUnsaved(text));

async function poll() {
  try {
    const status = await (await fetch("/studio/train/status")).json();
    if (status.state !== page.dataset.state && !isTyping()) return location.reload();
    if (status.stage && document.querySelector("progress")) {
      document.querySelector("#stage").textContent = status.stage;
      document.querySelector("progress").value = status.progress;
    }
  } catch {
    // The server is restarting, or the login has lapsed. The next try may do better.
  }
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
