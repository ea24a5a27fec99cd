const MAX_UNSENT_BYTES = 160000; // five seconds: audio later than that is no use to a conversation

const PING_SECONDS = 2;
const MAX_QUIET_PINGS = 3; // with no message at all
const MAX_IDLE_PINGS = 6; // with only pongs, while a reply or its sound is due

/**
 * One call's WebSocket. `handlers` has a method for each type of message, and `audio`, and `stalled`, which is told
 * when the server stops answering and when it is back.
 */
export class Connection {
  unanswered = ""; // what was typed, until the server shows that it has it
  #socket;
  #handlers;
  #early = [];
  #timer;
  #speaking = false;
  #stalled = false;
  #quietPings = 0; // not seconds, since a hidden tab's timers run seldom
  #idlePings = 0;

  constructor(handlers) {
    const address = new URL(document.body.dataset.line, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#handlers = handlers;
    this.#socket = new WebSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#early.forEach((message) => this.send(message));
    this.#socket.onclose = () =>
      handlers.ended({ reason: "lost", message: "The server cannot be reached." });
    this.#socket.onmessage = ({ data }) => {
      const message = typeof data === "string" ? JSON.parse(data) : { type: "audio", packets: data };
      this.#noteProgress(message);
      handlers[message.type]?.(message);
    };
    this.#timer = setInterval(() => this.#ping(), 1000 * PING_SECONDS);
  }

  sendText(text) {
    this.unanswered = text;
    this.send({ type: "text", text });
  }

  send(message) {
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#early.push(message);
    else this.#socket.send(JSON.stringify(message));
  }

  sendAudio(packet) {
    const { readyState, bufferedAmount } = this.#socket;
    if (readyState === WebSocket.OPEN && bufferedAmount < MAX_UNSENT_BYTES) this.#socket.send(packet);
  }

  close() {
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    clearInterval(this.#timer);
  }

  #ping() {
    if (this.#socket.readyState === WebSocket.OPEN) this.send({ type: "ping" });
    this.#quietPings += 1;
    this.#idlePings = this.#speaking || this.unanswered ? this.#idlePings + 1 : 0;
    this.#report();
  }

  #noteProgress({ type, number, activity }) {
    this.#quietPings = 0;
    if (type !== "pong") this.#idlePings = 0;
    if (type === "activity" || type === "stop") this.#speaking = activity === "speaking";
    if ((type === "turn" || type === "partial") && number > 0) this.unanswered = "";
    this.#report();
  }

  #report() {
    const stalled = this.#quietPings > MAX_QUIET_PINGS || this.#idlePings > MAX_IDLE_PINGS;
    if (stalled !== this.#stalled) this.#handlers.stalled((this.#stalled = stalled));
  }
}
