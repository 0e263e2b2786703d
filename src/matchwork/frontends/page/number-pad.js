// For a question that is answered with a number. A keyboard's digits work too.

import { button, html, svg } from "./dom.js";
import { say } from "./service.js";

const MOST_DIGITS = 3;
const ERASER = "M9 5h12v14H9l-6-7zM12 9.5l5 5m0-5l-5 5";

export class NumberPad {
  #element;
  #answer;
  #typed = html("output");
  #erase = button(
    svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: ERASER })),
    () => this.#press("Backspace"),
  );
  #check = button("", () => this.#press("Enter"), { class: "primary" });
  #isOpen = false;
  #wasGiven = false; // then the next digit starts a new number

  constructor(element, answer) {
    [this.#element, this.#answer] = [element, answer];
    const keys = (digits) => [...digits].map((digit) => button(digit, () => this.#press(digit)));
    element.append(...keys("12345"), this.#typed, this.#erase, ...keys("67890"), this.#check);
    addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (!element.offsetParent || ctrlKey || metaKey || altKey || target.closest("select")) return;
      if (!/^(\d|Backspace)$/.test(key)) return;
      this.#press(key);
      this.#check.focus(); // so that Enter gives the number
    });
  }

  show(isAsked, { open, fresh }) {
    this.#element.hidden = !isAsked;
    this.#isOpen = open;
    if (fresh) this.#typed.value = "";
    this.#erase.ariaLabel = say("play.erase");
    this.#check.textContent = say("play.check");
    for (const key of this.#element.querySelectorAll("button")) key.ariaDisabled = String(!open);
  }

  #press(key) {
    const typed = this.#typed;
    if (!this.#isOpen) return;
    if (key === "Backspace") typed.value = typed.value.slice(0, -1);
    else if (key !== "Enter")
      typed.value = ((this.#wasGiven ? "" : typed.value) + key).slice(0, MOST_DIGITS);
    else if (typed.value) this.#answer(Number(typed.value));
    this.#wasGiven = key === "Enter";
  }
}
