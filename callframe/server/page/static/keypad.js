import { byId } from "./dom.js";

/** A telephone's keys, and a display of those pressed for one answer. */
export class Keypad {
  #display = byId("keyed");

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

  /** The keys pressed since the last time. */
  take() {
    const keys = this.#display.value;
    this.#display.value = "";
    return keys;
  }

  /** As on the line, a star stands alone, and a hash key only closes an answer. */
  #show(key) {
    if (key === "*") this.#display.value = key;
    else if (key !== "#" || this.#display.value) this.#display.value += key;
  }
}
