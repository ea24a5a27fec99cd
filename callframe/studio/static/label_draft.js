// The label that is being written: words, intents, marked spans and a cursor. It knows nothing of the page.

const OFFERED = 9;
const wordsOf = (text) => text.split(" ").filter(Boolean);

export class Draft {
  constructor({ text, intents, marks, ranked, suggested }) {
    this.text = text;
    this.intents = [...intents];
    this.marks = marks;
    this.offered = [];
    this.offer([...intents, ...(suggested ?? []), ...ranked]);
    this.anchor = this.head = 0;
  }

  get words() {
    return wordsOf(this.text);
  }

  get selection() {
    return { start: Math.min(this.anchor, this.head), end: Math.max(this.anchor, this.head) + 1 };
  }

  get selectedMarks() {
    const { start, end } = this.selection;
    return this.marks.filter((mark) => mark.start < end && start < mark.end);
  }

  offer(names) {
    this.offered = [...new Set([...[...new Set(names)].slice(0, OFFERED), ...this.intents])];
  }

  choose(intent, alongside) {
    const others = this.intents.filter((name) => name !== intent);
    this.intents = !alongside ? [intent] : others.length < this.intents.length ? others : [...others, intent];
    this.intentsAreOwn = true;
    this.offer(this.offered);
  }

  /** A marked span is selected whole, unless the selection is being extended. */
  moveTo(place, extend) {
    this.head = Math.max(0, Math.min(place, this.words.length - 1));
    if (extend) return;
    const mark = this.marks.find(({ start, end }) => start <= this.head && this.head < end);
    [this.anchor, this.head] = mark ? [mark.start, mark.end - 1] : [this.head, this.head];
  }

  step(by, extend) {
    const { start, end } = this.selection;
    this.moveTo(extend ? this.head + by : by < 0 ? start - 1 : end, extend);
  }

  /** With no slot, clears the selection. */
  mark(slot, tag = null) {
    const replaced = this.selectedMarks;
    this.marks = this.marks.filter((mark) => !replaced.includes(mark));
    if (slot && this.text) this.marks.push({ ...this.selection, slot, tag });
    this.marksAreOwn = true;
  }

  /** Takes the line's reading of a corrected transcript, but keeps what a person chose. */
  reword(reading) {
    const [before, after] = [this.words, wordsOf(reading.text)];
    const kept = this.marksAreOwn ? this.marks.flatMap((mark) => moved(mark, before, after)) : [];
    const isNew = (mark) => !this.marksAreOwn || !moved(mark, after, before).length;
    this.marks = [];
    for (const mark of [...kept, ...reading.marks.filter(isNew)]) {
      if (this.marks.every(({ start, end }) => end <= mark.start || mark.end <= start)) this.marks.push(mark);
    }
    if (!this.intentsAreOwn) this.intents = reading.intents;
    this.text = reading.text;
    this.offer([...this.intents, ...reading.ranked]);
    this.moveTo(0);
  }
}

/** The mark on the nearest run of the same words in another sentence, if there is one. */
function moved(mark, from, to) {
  const phrase = (words, start) => words.slice(start, start + mark.end - mark.start).join(" ").toLowerCase();
  const starts = [...to.keys()].filter((start) => phrase(to, start) === phrase(from, mark.start));
  starts.sort((one, other) => Math.abs(one - mark.start) - Math.abs(other - mark.start));
  return starts.slice(0, 1).map((start) => ({ ...mark, start, end: start + mark.end - mark.start }));
}
