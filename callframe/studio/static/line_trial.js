// The trial call beside the forms, and the form that fixes its last answer.
import { byId, saidIn } from "/static/dom.js";
import { tell, whileBusy } from "./line_forms.js";
import { post } from "./requests.js";

let turns = []; // of the call in the frame, by number

export const callersTurns = () => turns.map(saidIn).filter(Boolean);

export function offerTrial() {
  const [form, frame, fix] = [byId("start-trial"), byId("trial").querySelector("iframe"), byId("fix")];
  if (!form) return;

  function show() {
    frame.onload = () => frame.contentDocument?.addEventListener("turn", noteTurn);
    Object.assign(frame, { src: "/studio/line/try", hidden: false });
    form.hidden = true;
  }

  function noteTurn({ detail: { number, turn } }) {
    turns = turns.slice(0, number);
    turns[number] = turn;
    byId("open-fix").hidden = !saidIn(turn) || turns.some((one) => one.masked); // a test must not hold a caller's secrets
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(form, "Getting the draft ready. This can take a minute.", async () => {
      await post("/studio/line/trial");
      tell(form, "soft");
      show();
      frame.focus();
    });
  };
  byId("open-fix").onclick = () => {
    const turn = turns.at(-1);
    byId("asked").textContent = saidIn(turn);
    byId("replied").textContent = turn.written || turn.reply;
    fix.showModal();
  };
  fix.addEventListener("change", ({ target }) => {
    if (target.name !== "how") return;
    target.form.elements.expected.value = target.value === "keep" ? turns.at(-1).reply.split(/(?<=\w{4}[.?!]) /)[0] : "";
  });
  byId("close-fix").onclick = () => fix.close();
  if (byId("trial").dataset.ready) show();
}
