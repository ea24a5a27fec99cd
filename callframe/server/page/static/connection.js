const MAX_UNSENT_BYTES = 160000; // five seconds: audio later than that is no use to a conversation

/** One call's WebSocket. `handlers` has a method for each type of message, and `audio`. */
export class Connection {
  #socket;
  #early = [];

  constructor(handlers) {
    const address = new URL(document.body.dataset.line, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#early.forEach((message) => this.send(message));
    this.#socket.onclose = () =>
      handlers.ended({ reason: "lost", message: "The server cannot be reached." });
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== "string") return handlers.audio(data);
      const message = JSON.parse(data);
      handlers[message.type]?.(message);
    };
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
  }
}
