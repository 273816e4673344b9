// A menu of years in which any year can also be typed.

import { element, fill } from "./dom.js";
import { countOfResults } from "./text.js";

const YEAR_DIGITS = 4;

export class YearMenu {
  #digits = "";
  node;

  /**
   * @param {string} label
   * @param {(year: number) => void} choose
   * @param {(digits: string) => void} echo Shows what has been typed of a year.
   */
  constructor(label, choose, echo) {
    const setDigits = (/** @type {string} */ digits) => echo((this.#digits = digits));
    this.node = element("select", { "aria-label": label });
    this.node.addEventListener("change", () => choose(this.year));
    this.node.addEventListener("blur", () => setDigits(""));
    // Left to itself, a menu chooses at each digit: 2000 for the "2" of 2015.
    this.node.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Backspace") setDigits(this.#digits.slice(0, -1));
      if (!/^\d$/.test(event.key)) return;
      event.preventDefault();
      const digits = this.#digits + event.key;
      setDigits(digits.length < YEAR_DIGITS ? digits : "");
      if (digits.length === YEAR_DIGITS) choose(Number(digits));
    });
  }

  get year() {
    return Number(this.node.value);
  }

  /**
   * @param {Map<number, number>} counts The results of each year.
   * @param {number} selected
   */
  show(counts, selected) {
    const years = [...new Set([...counts.keys(), selected])].sort((a, b) => a - b);
    const options = years.map((year) =>
      element("option", { "aria-label": `${year}, ${countOfResults(counts.get(year) ?? 0)}` }, String(year)),
    );
    fill(this.node, ...options);
    this.node.value = String(selected);
  }
}
