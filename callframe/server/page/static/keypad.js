import { byId } from "./dom.js";

/** A telephone's keys, and a display of those pressed for one answer. */
export class Keypad {
  #display = byId("keyed");
  #wanted; // how many keys answer the last turn, if it says

  constructor(onKey) {
    const buttons = [...byId("keypad").querySelectorAll("button")];
    for (const button of buttons) {
      button.onclick = () => {
        this.#show(button.value);
        onKey(button.value);
      };
    }
    byId("keypad").onkeydown = ({ key, repeat, ctrlKey, metaKey }) => {
      if (!(repeat || ctrlKey || metaKey)) buttons.find(({ value }) => value === key)?.click();
    };
  }

  /** The keys that this turn answers. A quick hand may have pressed more since. */
  takeFor({ keys_wanted: wanted }) {
    const [keys] = this.#display.value.match(new RegExp(`^[^#]{0,${this.#wanted ?? ""}}#?`));
    this.#display.value = this.#display.value.slice(keys.length);
    this.#wanted = wanted;
    return keys;
  }

  clear() {
    this.#display.value = "";
  }

  /** As on the line, a star stands alone, and a hash key only closes an answer. */
  #show(key) {
    if (key === "*") this.#display.value = key;
    else if (key !== "#" || this.#display.value) this.#display.value += key;
  }
}
