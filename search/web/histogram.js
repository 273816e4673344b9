// Results by year. A click on a bar chooses its year and a drag chooses a range; the two menus
// below do the same for keyboards, screen readers and fingers too wide for a bar.

import { element, fill } from "./dom.js";
import { spellYears, yearsBetween } from "./state.js";
import { countOfResults } from "./text.js";
import { YearMenu } from "./year-menu.js";

/** @import { Years } from "./state.js" */

// Past this span, which one mistyped year can cause, empty years would crowd out the bars.
const MAX_FILLED_SPAN = 120;
// A pointer that has moved less is not dragging, even if the bars have shifted under it.
const MIN_DRAG_PX = 3;

/** @param {number[]} years Ascending, and not empty. */
function withEmptyYears(years) {
  const span = years[years.length - 1] - years[0] + 1;
  return span > MAX_FILLED_SPAN ? years : Array.from({ length: span }, (_, index) => years[0] + index);
}

export class Histogram {
  #readout = element("span", { class: "readout", "aria-hidden": "true" });
  #bars = element("div", { part: "histogram", "aria-hidden": "true" });
  #from = this.#menu("From year", (from) => ({ from, to: from > this.#to.year ? Math.max(from, this.#lastYear) : this.#to.year }));
  #to = this.#menu("To year", (to) => ({ from: to < this.#from.year ? Math.min(to, this.#axis[0]) : this.#from.year, to }));
  node = element(
    "div",
    { part: "facet", role: "group", "aria-label": "Year", hidden: "" },
    element("div", { class: "heading" }, element("h2", {}, "Year"), this.#readout),
    this.#bars,
    element("div", { class: "range" }, this.#from.node, this.#to.node),
  );

  /** @type {Map<number, number>} */
  #counts = new Map();
  /** @type {number[]} The year of each bar. */
  #axis = [];
  /** @type {Years | null} */
  #chosen = null;
  /** @type {{year: number, x: number} | null} Where the pointer went down. */
  #anchor = null;
  /** @type {number | null} The year that the pointer went down and up on. */
  #pressed = null;
  #choose;

  /** @param {(years: Years | null) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#bars.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#anchor = { year: this.#yearAt(event), x: event.clientX };
      this.#bars.setPointerCapture(event.pointerId);
    });
    this.#bars.addEventListener("pointermove", (event) => {
      const years = this.#yearsAt(event);
      this.#readout.textContent = `${spellYears(years, "–")}: ${countOfResults(this.#countWithin(years))}`;
      if (this.#anchor !== null) this.#paint(years);
    });
    this.#bars.addEventListener("pointerup", (event) => {
      if (this.#anchor === null) return;
      const years = this.#yearsAt(event);
      this.#endDrag();
      this.#pressed = years.from === years.to ? years.from : null;
      if (this.#pressed === null) this.#toggle(years);
    });
    // One year waits for the click, since only a click can be told from the second half of a double click.
    this.#bars.addEventListener("click", () => {
      if (this.#pressed !== null) this.#toggle({ from: this.#pressed, to: this.#pressed });
    });
    this.#bars.addEventListener("pointercancel", () => this.#endDrag());
    this.#bars.addEventListener("pointerleave", () => fill(this.#readout));
  }

  /**
   * @param {import("./replies.js").Count[]} counts
   * @param {Years | null} chosen
   */
  show(counts, chosen) {
    this.node.hidden = !counts.length;
    if (!counts.length) return;
    this.#counts = new Map(counts.map(({ value, count }) => [Number(value), count]));
    this.#axis = withEmptyYears([...this.#counts.keys()]);

    const largest = Math.max(...this.#counts.values());
    fill(this.#bars, ...this.#axis.map((year) => this.#bar(year, largest)));
    this.#showChosen(chosen);
  }

  get #lastYear() {
    return this.#axis[this.#axis.length - 1];
  }

  /** @param {Years | null} chosen */
  #showChosen(chosen) {
    this.#chosen = chosen;
    this.#paint(chosen);
    this.#from.show(this.#counts, chosen?.from ?? this.#axis[0]);
    this.#to.show(this.#counts, chosen?.to ?? this.#lastYear);
  }

  /** @param {Years} years */
  #toggle(years) {
    if (years.from === this.#chosen?.from && years.to === this.#chosen.to) this.#choose(null);
    else if (this.#countWithin(years)) this.#choose(years);
  }

  /**
   * @param {number} year
   * @param {number} largest
   */
  #bar(year, largest) {
    const count = this.#counts.get(year) ?? 0;
    const column = element("div", { "data-year": String(year) }, count > 0 && element("div", { part: "bar" }));
    column.style.setProperty("--_share", String(count / largest));
    return column;
  }

  /**
   * @param {string} label
   * @param {(year: number) => Years} rangeWith The year stays at its own end of the range; the other end gives way.
   * @returns {YearMenu}
   */
  #menu(label, rangeWith) {
    const choose = (/** @type {number} */ year) => {
      // At once, since the other menu may be used before the reply comes.
      this.#showChosen(rangeWith(year));
      this.#choose(this.#chosen);
    };
    return new YearMenu(label, choose, (digits) => fill(this.#readout, digits && `${digits}…`));
  }

  /** @param {Years | null} years */
  #paint(years) {
    this.#axis.forEach((year, index) => {
      this.#bars.children[index].classList.toggle("outside", years !== null && !includes(years, year));
    });
  }

  #endDrag() {
    this.#anchor = null;
    this.#paint(this.#chosen);
  }

  /** @param {Years} years */
  #countWithin(years) {
    return [...this.#counts].reduce((sum, [year, count]) => (includes(years, year) ? sum + count : sum), 0);
  }

  /** @param {PointerEvent} event */
  #yearAt({ clientX }) {
    const { left, width } = this.#bars.getBoundingClientRect();
    const index = Math.floor(((clientX - left) / width) * this.#axis.length);
    return this.#axis[Math.max(0, Math.min(index, this.#axis.length - 1))];
  }

  /**
   * The year under the pointer or, during a drag, the range dragged over.
   * @param {PointerEvent} event
   */
  #yearsAt(event) {
    const anchor = this.#anchor;
    const year = anchor && Math.abs(event.clientX - anchor.x) < MIN_DRAG_PX ? anchor.year : this.#yearAt(event);
    return yearsBetween(anchor?.year ?? year, year);
  }
}

/**
 * @param {Years} years
 * @param {number} year
 */
function includes({ from, to }, year) {
  return from <= year && year <= to;
}
