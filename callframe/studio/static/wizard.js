import { byId, element } from "/static/dom.js";
import { Sound } from "/static/sound.js";
import { watchCalls } from "./wizard_lobby.js";
import { clearTurns, showTurn } from "./wizard_turns.js";

const MODE_KEYS = { KeyP: "paraphrase", KeyR: "reply", KeyW: "watch" };
const HINTS = {
  paraphrase: "What the caller meant. Shift+Enter says your words instead",
  reply: "What to say. Shift+Enter makes it a paraphrase instead",
};
const RETURNED = {
  overtaken: () => "The call has moved on, so nothing was sent. Read its last turn, then send again.",
  unusable: (reply) => `The line cannot use that paraphrase. The caller has heard nothing. It would have said: ${reply}`,
};
const FIRST_REPLY_KEY = 2;
const REPLIES_SHOWN = 8;

const sound = new Sound();
const text = byId("text");
let socket;
let replies = [];
let heldUntil = null;
let lastWords = "";
let news = 0; // the call's count of what it has had to tell
let typedAt = null; // that count when the words in the box were begun

const mode = () => document.querySelector("[name=mode]:checked").value;
const kindOfWords = (other) => ((mode() === "reply") !== other ? "reply" : "paraphrase");
const send = (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

const handlers = {
  taken(message) {
    replies = message.replies;
    typedAt = null;
    byId("condition").textContent = message.condition ? `Condition: ${message.condition}` : "";
    showDesk(true);
    showReplies();
    text.focus();
  },
  partial: (message) => (byId("partial").textContent = message.text),
  turn(turn) {
    heldUntil = turn.held === null ? null : Date.now() + 1000 * turn.held;
    byId("held").hidden = heldUntil === null;
    byId("suggestion").lastChild.textContent = turn.reply;
    news = turn.news;
    warnIfOvertaken();
    countDown();
    showTurn(turn);
  },
  returned({ why, text: words, reply }) {
    text.value ||= words;
    typedAt = text.value ? news : null;
    showReplies();
    tell(RETURNED[why](reply));
  },
  ended: ({ message }) => leave(message),
};

function take({ id, server = "" }) {
  leave("");
  clearTurns();
  sound.start();
  const address = new URL(`/studio/wizard/calls/${id}?${new URLSearchParams({ server, mode: mode() })}`, location);
  address.protocol = address.protocol.replace("http", "ws");
  socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer" });
  socket.onclose = () => leave("The connection was lost. If the call goes on, the system has it.");
  socket.onmessage = ({ data }) => {
    if (typeof data !== "string") return sound.play(data);
    const message = JSON.parse(data);
    handlers[message.type](message);
  };
  if (!isSecureContext) tell("Browsers play the caller only on localhost or over HTTPS.");
}

function leave(message) {
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  socket = undefined;
  sound.stopPlaying();
  showDesk(false);
  tell(message);
}

function showDesk(shown) {
  byId("console").hidden = byId("leave").hidden = !shown;
  byId("lobby").hidden = shown;
  byId("condition").hidden = !shown || !byId("condition").textContent;
}

const tell = (message) => Object.assign(byId("news"), { hidden: !message, textContent: message });

function warnIfOvertaken() {
  tell(typedAt === null || typedAt === news ? "" : "The call has moved on since you began typing.");
}

function countDown() {
  if (heldUntil) byId("countdown").textContent = Math.max(0, Math.ceil((heldUntil - Date.now()) / 1000));
}

/** In the reply mode, what is typed narrows them down. */
function showReplies() {
  const wanted = mode() === "reply" ? text.value.toLowerCase() : "";
  const fitting = replies.filter((reply) => reply.toLowerCase().includes(wanted)).slice(0, REPLIES_SHOWN);
  const items = fitting.map((reply, place) => {
    const key = element("kbd", {}, `Alt ${place + FIRST_REPLY_KEY}`);
    const button = element("button", { class: "choice" }, key, element("span", {}, reply));
    button.onclick = () => sendWords("reply", reply);
    return element("li", {}, button);
  });
  byId("replies").replaceChildren(...items);
  text.placeholder = HINTS[kindOfWords(false)];
}

function sendWords(type, words) {
  const isTyped = words === text.value;
  const order = words.trim() ? { type, text: (lastWords = words) } : { type: "suggestion" };
  send({ ...order, news: (isTyped ? typedAt : null) ?? news });
  if (isTyped || mode() === "reply") text.value = ""; // otherwise it is a paraphrase, half typed
  if (!text.value) typedAt = null;
  showReplies();
  text.focus();
}

byId("modes").onchange = () => {
  send({ type: "mode", mode: mode() });
  showReplies();
};
byId("leave").onclick = () => leave("The system has the call again.");
byId("suggestion").onclick = () => sendWords("suggestion", "");
byId("words").onsubmit = (event) => {
  event.preventDefault();
  sendWords(kindOfWords(false), text.value);
};
text.oninput = () => {
  typedAt = text.value ? (typedAt ?? news) : null;
  showReplies();
};
text.onkeydown = (event) => {
  if (event.key === "ArrowUp" && !text.value) Object.assign(text, { value: lastWords }).oninput();
  else if (event.key === "Enter" && event.ctrlKey && text.value.trim()) sendWords("aside", text.value);
  else if (event.key === "Enter" && event.shiftKey) sendWords(kindOfWords(true), text.value);
  else return;
  event.preventDefault();
};

document.onkeydown = (event) => {
  if (!event.altKey || event.ctrlKey) return; // with both, it is AltGr typing a character
  const choices = socket ? [byId("suggestion"), ...byId("replies").querySelectorAll("button")] : [];
  const target = event.code in MODE_KEYS
    ? document.querySelector(`[name=mode][value=${MODE_KEYS[event.code]}]`)
    : event.code === "KeyT" && !socket
      ? byId("calls").querySelector("button.primary:enabled") ?? byId("calls").querySelector("button:enabled")
      : choices[event.code.match(/^Digit([1-9])$/)?.[1] - 1];
  if (!target) return;
  event.preventDefault();
  target.click();
};

setInterval(countDown, 250);
watchCalls(take);
