const ZERO_CROSSINGS = 12;
const STEPS = 128; // of the kernel's table, to each crossing
const PASSBAND = 0.94;

// Half of a Hann-windowed sinc.
const KERNEL = Float32Array.from({ length: ZERO_CROSSINGS * STEPS + 2 }, (_, index) => {
  const angle = (Math.PI * index) / STEPS;
  return index ? (Math.sin(angle) / angle) * (0.5 + 0.5 * Math.cos(angle / ZERO_CROSSINGS)) : 1;
});

/** Changes a stream's rate. Not every browser can connect a microphone to a 16 kHz audio context. */
export class Resampler {
  constructor(fromRate, toRate) {
    this.step = fromRate / toRate;
    this.cutoff = PASSBAND * Math.min(1, 1 / this.step);
    this.reach = ZERO_CROSSINGS / this.cutoff;
    this.held = new Float32Array(Math.ceil(this.reach));
    this.position = this.held.length;
  }

  feed(samples) {
    const input = new Float32Array(this.held.length + samples.length);
    input.set(this.held);
    input.set(samples, this.held.length);
    const output = [];
    for (; this.position + this.reach < input.length; this.position += this.step) {
      let sum = 0;
      for (let at = Math.ceil(this.position - this.reach); at <= this.position + this.reach; at++) {
        sum += input[at] * KERNEL[Math.round(Math.abs(at - this.position) * this.cutoff * STEPS)];
      }
      output.push(sum * this.cutoff);
    }
    const spent = Math.floor(this.position - this.reach);
    this.held = input.slice(spent);
    this.position -= spent;
    return output;
  }
}
