// The line above the hits: their total, their order, and on narrow layouts the button for the facets.

import { button, element, fill } from "./dom.js";
import { SORTS } from "./state.js";

export class Toolbar {
  total = element("p", { part: "total", role: "status", tabindex: "-1" });
  #sort = element("select", { part: "sort" });
  #mostCited = new Option(SORTS.citations, "citations");
  #hasCitations = false;
  node;

  /**
   * @param {object} handlers
   * @param {(sort: string) => void} handlers.sort
   * @param {() => boolean} handlers.toggleFacets Returns whether they are now shown.
   */
  constructor({ sort, toggleFacets }) {
    const always = Object.entries(SORTS).filter(([value]) => value !== "citations");
    fill(this.#sort, ...always.map(([value, name]) => new Option(name, value)));
    this.#sort.addEventListener("change", () => sort(this.#sort.value));
    const fold = button(
      { class: "fold", "aria-expanded": "false", "aria-controls": "facets" },
      () => fold.setAttribute("aria-expanded", String(toggleFacets())),
      "Filters",
    );
    const label = element("label", {}, element("span", {}, "Sort by"), this.#sort);
    this.node = element("div", { part: "toolbar" }, this.total, label, fold);
  }

  /**
   * @param {string} sort
   * @param {boolean} hasQuery
   */
  showSort(sort, hasQuery) {
    this.#offerCitations(sort);
    this.#sort.value = sort;
    this.#sort.options[0].disabled = !hasQuery;
  }

  /** @param {boolean} hasCitations Whether the index has citation counts. */
  showCitations(hasCitations) {
    this.#hasCitations = hasCitations;
    this.#offerCitations(this.#sort.value);
  }

  /** @param {string} sort */
  #offerCitations(sort) {
    if (!this.#hasCitations && sort !== "citations") this.#mostCited.remove();
    else if (!this.#mostCited.parentNode) this.#sort.append(this.#mostCited);
  }
}
