const TYPE_INSTEAD = "You can still type.";
const MICROPHONE_PROBLEMS = {
  NotAllowedError: "The microphone is blocked. Allow it for this site in the browser's settings.",
  NotFoundError: "No microphone was found.",
  NotReadableError: "The microphone could not be opened. Another program may be using it.",
};

/** The microphone and the speaker. `onPacket` is given each 20 ms that the microphone hears. */
export class Sound {
  #context;
  #ready;
  #line;
  #volume;
  #microphone;
  #source;
  #silenced = false;

  constructor(onPacket, onMicrophoneLost) {
    this.onPacket = onPacket;
    this.onMicrophoneLost = onMicrophoneLost;
  }

  /** Browsers allow this only in answer to a click or a key, and only on a secure page. */
  async start() {
    if (!isSecureContext) return;
    this.#ready ??= this.#build();
    this.#context.resume();
    await this.#ready;
  }

  async #build() {
    this.#context = new AudioContext();
    await this.#context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    this.#line = new AudioWorkletNode(this.#context, "line", {
      channelCount: 1,
      channelCountMode: "explicit",
      outputChannelCount: [1],
    });
    this.#line.port.onmessage = ({ data }) => this.#microphone && this.onPacket(data);
    this.#volume = new GainNode(this.#context);
    this.#line.connect(this.#volume).connect(this.#context.destination);
    this.silence(this.#silenced);
  }

  /** Fails with a message for the caller. */
  async openMicrophone() {
    if (!isSecureContext) {
      throw new Error(`Browsers allow the microphone only on localhost or over HTTPS. ${TYPE_INSTEAD}`);
    }
    try {
      await this.start();
      this.#microphone = await navigator.mediaDevices.getUserMedia({
        audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true },
      });
    } catch (error) {
      const problem = MICROPHONE_PROBLEMS[error.name] ?? `The microphone failed (${error.name}).`;
      throw new Error(`${problem} ${TYPE_INSTEAD}`);
    }
    this.#microphone.getAudioTracks()[0].onended = () =>
      this.onMicrophoneLost(`The microphone was disconnected. ${TYPE_INSTEAD}`);
    this.#source = this.#context.createMediaStreamSource(this.#microphone);
    this.#source.connect(this.#line);
  }

  closeMicrophone() {
    this.#source?.disconnect();
    this.#microphone?.getTracks().forEach((track) => track.stop());
    this.#microphone = this.#source = undefined;
  }

  play(packets) {
    this.#line?.port.postMessage(packets, [packets]);
  }

  stopPlaying() {
    this.#line?.port.postMessage(null);
  }

  silence(silenced) {
    this.#silenced = silenced;
    if (this.#volume) this.#volume.gain.value = silenced ? 0 : 1;
  }
}
