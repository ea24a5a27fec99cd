import { page, reloadSaying, tell, whileBusy } from "./line_forms.js";
import { post } from "./requests.js";

const HOW_WRITTEN = "How the file is written";

/** Files go one at a time, each on top of the draft that the last one made. */
export function takeUploads(form) {
  const [input, drop, again] = ["[type=file]", ".drop", "details button"].map((one) => form.querySelector(one));
  const limit = Number(form.dataset.maxBytes);
  let waiting = [];

  const send = (files) =>
    whileBusy(form, "Sending…", async () => {
      const [said, problems] = [[], []];
      waiting = [];
      for (const file of files) {
        tell(form, "soft", `Reading ${file.name}…`);
        try {
          if (file.size > limit) throw new Error(`It is over the limit of ${limit / 1e6} MB.`);
          const query = new URLSearchParams([...new FormData(form), ["name", file.name], ["revision", page.revision]]);
          const answer = await post(`/studio/line/upload?${query}`, file);
          page.revision = answer.revision;
          said.push(answer.said);
        } catch (error) {
          problems.push(error.message.startsWith(file.name) ? `Not added: ${error.message}` : `${file.name} was not added. ${error.message}`);
          if (error.message.includes(HOW_WRITTEN)) waiting.push(file);
        }
      }
      input.value = "";
      if (said.length) return reloadSaying(said.join(" "), problems);
      tell(form, "problem", ...problems);
      again.hidden = !waiting.length;
      form.querySelector("details").open ||= !again.hidden;
    });

  input.onchange = () => send([...input.files]);
  form.onsubmit = (event) => {
    event.preventDefault();
    send(waiting);
  };
  drop.ondragover = drop.ondragleave = drop.ondrop = (event) => {
    event.preventDefault();
    drop.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") send([...event.dataTransfer.files].slice(0, input.multiple ? undefined : 1));
  };
}
