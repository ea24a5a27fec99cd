import { Connection } from "./connection.js";
import { byId, element } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Keypad } from "./keypad.js";
import { describeRows } from "./results.js";
import { Sound } from "./sound.js";
import { Transcript, replyOf } from "./transcript.js";

const ACTIVITIES = { waiting: "Listening", hearing: "Hearing you", speaking: "Speaking" };
const ORDINARY_ENDINGS = ["hung_up", "goodbye"];
const ENDED = "The call has ended.";
const STALLED = "The server is not answering. You can wait, or hang up and try again.";
const METER_DECIBELS = 50;

const transcript = new Transcript(pickRow);
const keypad = new Keypad(pressKey);
const inspector = byId("inspector") && new Inspector(); // a participant's page and a framed one have none
const sound = new Sound(sendPacket, loseMicrophone);
let connection = null;
let activity = "waiting";
let opening = false; // the browser is asking for the microphone
let typing = false;
let stalled = false;
let greeted = false; // until then, the last call stays on the page

const isOn = (id) => byId(id).ariaPressed === "true";
const inVoiceCall = () => document.body.dataset.call === "voice";
const isListening = () => inVoiceCall() && !isOn("mute");
const showProblem = (message) => (byId("problem").textContent = message);
const announce = (text, lang = byId("turns").lang) => byId("announcer").replaceChildren(element("span", { lang }, text));

const handlers = {
  audio: ({ packets }) => sound.play(packets),
  stop() {
    sound.stopPlaying();
    if (activity === "speaking") handlers.activity({ activity: "waiting" });
  },
  partial({ number, text }) {
    beginCall();
    transcript.showPartial(number, text);
  },
  stalled(now) {
    stalled = now;
    showProblem(stalled ? STALLED : "");
    showStatus();
  },
  timings: ({ number, timings }) => inspector?.showTimings(number, timings),
  problem: ({ message }) => showProblem(message),
  activity(message) {
    activity = message.activity;
    if (activity === "hearing") {
      typing = false;
      keypad.clear(); // the line drops them too
    }
    showStatus();
  },
  turn({ number, turn }) {
    beginCall();
    transcript.showTurn(number, turn, keypad.takeFor(turn));
    inspector?.showTurn(number, turn);
    document.dispatchEvent(new CustomEvent("turn", { detail: { number, turn } })); // for the studio's Line page
    // A screen reader would talk over the voice, and into the microphone.
    if (!isListening() || isOn("silence")) announce(`${replyOf(turn)} ${describeRows(turn)}`);
  },
  ended({ reason, message }) {
    const focused = document.activeElement;
    if (!ORDINARY_ENDINGS.includes(reason)) byId("text").value ||= connection.unanswered;
    connection.close();
    connection = null;
    if (stalled) handlers.stalled(false);
    sound.closeMicrophone();
    sound.stopPlaying();
    setCall("idle");
    keypad.clear();
    transcript.showEnd(ENDED);
    if (!focused.offsetParent && focused !== document.body) byId("call").focus(); // it went with the call
    if (ORDINARY_ENDINGS.includes(reason)) announce(message, "en");
    else showProblem(message);
  },
};

function beginCall() {
  if (greeted) return;
  greeted = true;
  transcript.clear();
  inspector?.clear();
  keypad.clear();
}

function showStatus() {
  let status = isListening() || activity === "speaking" ? ACTIVITIES[activity] : "Muted";
  if (!inVoiceCall() && activity !== "speaking") status = "Ready";
  if (stalled) status = "No answer";
  byId("status").textContent = opening ? "Allow the microphone" : status;
}

function setCall(kind) {
  document.body.dataset.call = kind;
  if (kind === "idle") activity = "waiting";
  byId("mute").ariaPressed = "false";
  tellMicrophone();
}

function tellMicrophone() {
  typing = false;
  connection?.send({ type: "microphone", in_use: isListening() });
  byId("meter").style.setProperty("--level", 0);
  showStatus();
}

function connect() {
  if (connection) return;
  greeted = false;
  connection = new Connection(handlers);
  setCall("text");
}

async function startCall() {
  if (opening) return;
  opening = true;
  showProblem("");
  showStatus();
  try {
    await sound.openMicrophone();
    connect();
    setCall("voice");
  } catch (error) {
    showProblem(error.message);
    byId("text").focus();
  }
  opening = false;
  showStatus();
}

function hangUp() {
  handlers.ended({ reason: "hung_up", message: ENDED });
  byId("call").focus();
}

function loseMicrophone(message) {
  sound.closeMicrophone();
  setCall("text");
  showProblem(message);
}

function sendPacket(packet) {
  if (!isListening()) return;
  connection.sendAudio(packet);
  const power = packet.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / packet.length;
  byId("meter").style.setProperty("--level", Math.max(0, 1 + (10 * Math.log10(power)) / METER_DECIBELS));
}

/** Someone who is at the keyboard is not prompted to speak, until they do. */
function noteTyping() {
  if (isListening() && !typing) connection.send({ type: "microphone", in_use: false });
  typing = true;
}

async function sendText(text) {
  showProblem(stalled ? STALLED : "");
  await sound.start().catch(() => showProblem("This browser cannot play the replies."));
  connect();
  noteTyping();
  keypad.clear();
  connection.sendText(text);
}

function pickRow(words, byKeyboard) {
  byId(byKeyboard ? "text" : "conversation").focus({ preventScroll: true }); // the button is about to go
  transcript.offerPicks(false);
  sendText(words);
}

function pressKey(key) {
  noteTyping();
  connection.send({ type: "key", key });
}

function toggle(id, attribute, then = () => {}) {
  byId(id).onclick = () => {
    byId(id)[attribute] = String(byId(id)[attribute] !== "true");
    then();
  };
}

toggle("mute", "ariaPressed", tellMicrophone);
toggle("silence", "ariaPressed", () => sound.silence(isOn("silence")));
toggle("keys", "ariaExpanded", () => transcript.scrollToLatest());
if (inspector) {
  toggle("details", "ariaExpanded", () => transcript.scrollToLatest());
  byId("details").ariaExpanded = String(matchMedia("(min-width: 64rem)").matches);
}
byId("call").onclick = () => (inVoiceCall() ? hangUp() : startCall());
byId("end").onclick = hangUp;
byId("text").oninput = noteTyping;
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("text").value.trim();
  byId("text").value = "";
  if (text) sendText(text);
};
for (const button of byId("suggestions").querySelectorAll("button")) {
  button.onclick = () => {
    byId("conversation").focus(); // the button is about to go
    sendText(button.textContent);
  };
}
