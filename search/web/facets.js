// The years, authors, venues and types that narrow a search.

import { button, element, fill } from "./dom.js";
import { Histogram } from "./histogram.js";
import { FIELDS, choiceOf, isChosen } from "./state.js";
import { FIELD_NAMES, choiceName, countOfResults, formatCount, quoted, withQuietHomonym } from "./text.js";

/** @import { Count, Reply } from "./replies.js" */
/** @import { Choice, Field, Refine, State } from "./state.js" */

export class Facets {
  #note = element("p", { class: "facet-note" });
  #lists = element("div", { class: "facet-lists" });
  #histogram;
  #toggle;
  node;

  /** @param {{refine: Refine, toggle: (choice: Choice) => void}} handlers */
  constructor({ refine, toggle }) {
    this.#toggle = toggle;
    this.#histogram = new Histogram((years) => refine({ years }));
    const attributes = { part: "facets", id: "facets", "aria-label": "Filters" };
    this.node = element("section", attributes, this.#note, this.#histogram.node, this.#lists);
  }

  /**
   * @param {Reply} reply
   * @param {State} state
   * @param {boolean} countsWholeWord
   */
  show({ facets = {}, total }, { query, choices, years }, countsWholeWord) {
    const lastWord = query.split(/\s/).at(-1) ?? "";
    fill(this.#note, ...(countsWholeWord ? ["Counts are for the whole word ", ...quoted(lastWord), "."] : []));
    this.#histogram.show(facets.year ?? [], years);
    fill(this.#lists, ...FIELDS.map((field) => this.#list(field, facets[field] ?? [], total, choices)));
  }

  clear() {
    fill(this.#note);
    this.#histogram.show([], null);
    fill(this.#lists);
  }

  /**
   * @param {Field} field
   * @param {Count[]} counts
   * @param {number} total
   * @param {Choice[]} choices
   */
  #list(field, counts, total, choices) {
    if (!counts.length) return null;
    const rows = counts.map((row) => {
      const choice = choiceOf(field, row);
      const name = choiceName(choice);
      const control = button(
        {
          part: "facet-value",
          title: name,
          "aria-label": `${name}, ${countOfResults(row.count)}`,
          "aria-pressed": String(isChosen(choices, choice)),
          "data-id": `${field}:${row.id ?? row.value}`,
        },
        () => this.#toggle(choice),
        element("bdi", { class: "name" }, ...(field === "author" ? withQuietHomonym([name]) : [name])),
        element("span", { class: "count" }, formatCount(row.count)),
      );
      control.style.setProperty("--_share", String(row.count / total));
      return element("li", {}, control);
    });
    return element(
      "div",
      { part: "facet", role: "group", "aria-label": FIELD_NAMES[field] },
      element("h2", {}, FIELD_NAMES[field]),
      element("ul", {}, ...rows),
    );
  }
}
