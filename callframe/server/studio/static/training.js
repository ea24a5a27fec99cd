const POLL_MS = 1000;
const page = document.querySelector("[data-state]");

/** A half-typed paraphrase is never thrown away by a reload. */
const typing = () => [...document.querySelectorAll("input[name=text]")].some((box) => box.value !== box.defaultValue);

async function poll() {
  try {
    const status = await (await fetch("/studio/train/status")).json();
    if (status.state !== page.dataset.state && !typing()) return location.reload();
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
