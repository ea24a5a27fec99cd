import { Resampler } from "./resampler.js";

const LINE_RATE = 16000;
const PACKET_SAMPLES = 320;
const FULL_SCALE = 32768;

/** On the audio thread: posts the microphone as packets, and plays those it is sent. Null stops playing. */
class LineProcessor extends AudioWorkletProcessor {
  constructor() {
    super();
    this.toLine = new Resampler(sampleRate, LINE_RATE);
    this.fromLine = new Resampler(LINE_RATE, sampleRate);
    this.recorded = [];
    this.unplayed = [];
    this.port.onmessage = ({ data }) => {
      this.unplayed = data ? this.unplayed.concat(this.fromLine.feed(new Int16Array(data))) : [];
    };
  }

  process([[microphone]], [[speaker]]) {
    speaker.fill(0).set(this.unplayed.splice(0, speaker.length).map((sample) => sample / FULL_SCALE));
    if (microphone) this.recorded.push(...this.toLine.feed(microphone));
    while (this.recorded.length >= PACKET_SAMPLES) {
      const packet = Int16Array.from(this.recorded.splice(0, PACKET_SAMPLES), (sample) =>
        Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round(sample * FULL_SCALE))),
      );
      this.port.postMessage(packet, [packet.buffer]);
    }
    return true;
  }
}

registerProcessor("line", LineProcessor);
