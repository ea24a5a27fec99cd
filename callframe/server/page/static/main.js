import { Connection } from "./connection.js";
import { byId, element } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Sound } from "./sound.js";
import { Transcript, describeRows } from "./transcript.js";

const ACTIVITIES = { waiting: "Listening", hearing: "Hearing you", speaking: "Speaking" };
const ORDINARY_ENDINGS = ["hung_up", "goodbye"];
const METER_DECIBELS = 50;

const transcript = new Transcript();
const inspector = byId("inspector") && new Inspector(); // a participant has a card in its place
const sound = new Sound(sendPacket, loseMicrophone);
let connection = null;
let activity = "waiting";
let opening = false; // the browser is asking for the microphone
let typing = false;

const isOn = (id) => byId(id).ariaPressed === "true";
const inVoiceCall = () => document.body.dataset.call === "voice";
const isListening = () => inVoiceCall() && !isOn("mute");
const showProblem = (message) => (byId("problem").textContent = message);
const announce = (text) => byId("announcer").replaceChildren(element("span", {}, text));

const handlers = {
  audio: (packets) => sound.play(packets),
  stop: () => sound.stopPlaying(),
  partial: ({ number, text }) => transcript.showPartial(number, text),
  timings: ({ number, timings }) => inspector?.showTimings(number, timings),
  problem: ({ message }) => showProblem(message),
  activity(message) {
    activity = message.activity;
    if (activity === "hearing") typing = false;
    showStatus();
  },
  turn({ number, turn }) {
    transcript.showTurn(number, turn);
    inspector?.showTurn(number, turn);
    // A screen reader would talk over the voice, and into the microphone.
    if (!isListening() || isOn("silence")) announce(`${turn.reply} ${describeRows(turn)}`);
  },
  ended({ reason, message }) {
    connection.close();
    connection = null;
    sound.closeMicrophone();
    sound.stopPlaying();
    setCall("idle");
    if (!ORDINARY_ENDINGS.includes(reason)) return showProblem(message);
    transcript.showEnd(message);
    announce(message);
  },
};

function showStatus() {
  let status = isListening() || activity === "speaking" ? ACTIVITIES[activity] : "Muted";
  if (!inVoiceCall() && activity !== "speaking") status = "Ready";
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
  transcript.clear();
  inspector?.clear();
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
  handlers.ended({ reason: "hung_up", message: "The call has ended." });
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
  showProblem("");
  await sound.start().catch(() => showProblem("This browser cannot play the replies."));
  connect();
  noteTyping();
  connection.send({ type: "text", text });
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
toggle("keys", "ariaExpanded");
for (const button of byId("keypad").children) button.onclick = () => pressKey(button.value);
if (inspector) {
  toggle("details", "ariaExpanded");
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
