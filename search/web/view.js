// The element's layout: it draws states and replies, and reports what the user does.

import { filterChips, suggestionChips } from "./chips.js";
import { followTextColor } from "./color-scheme.js";
import { element, fill, ignoreRepeatedClicks, keepingFocus } from "./dom.js";
import { downloadControls } from "./download.js";
import { Facets } from "./facets.js";
import { HitList } from "./hit-list.js";
import { errorNotice, replyNotices } from "./notice.js";
import { renderPerson } from "./person.js";
import { effectiveSort } from "./state.js";
import { countOfResults, formatDate } from "./text.js";
import { Toolbar } from "./toolbar.js";

/** @import { Hit, Info, Person, Reply } from "./replies.js" */
/** @import { Answer, Searcher } from "./searcher.js" */
/** @import { Browse, Choice, Refine, State } from "./state.js" */

/**
 * @typedef {object} Handlers
 * @property {(query: string) => void} type
 * @property {(query: string) => void} submit
 * @property {Refine} refine
 * @property {(choice: Choice) => void} toggle
 * @property {() => void} more
 * @property {(key: string) => Promise<Hit[]>} versions
 */

export class View {
  input = element("input", {
    part: "input",
    type: "search",
    dir: "auto",
    "aria-label": "Search publications",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "search",
  });
  #filters = element("div", { role: "group", "aria-label": "Filters in force" });
  #suggestions = element("div", { role: "group", "aria-label": "Suggestions" });
  #person = element("div");
  #notices = element("div", { class: "notices", "aria-live": "polite" });
  #download = element("div");
  #updated = element("p", { part: "updated" });
  #layout = element("div", { class: "layout" });
  /** The down arrow was pressed while the hits on screen were out of date. */
  #wantsFirstHit = false;
  #toolbar;
  #facets;
  #root;
  #handlers;
  hits;

  /**
   * @param {ShadowRoot} root
   * @param {Handlers} handlers
   */
  constructor(root, handlers) {
    this.#root = root;
    this.#handlers = handlers;
    this.#toolbar = new Toolbar({
      sort: (sort) => handlers.refine({ sort }),
      toggleFacets: () => this.#layout.classList.toggle("unfolded"),
    });
    this.#facets = new Facets(handlers);
    this.hits = new HitList({ ...handlers, browse: this.#browse, leave: () => this.input.focus() });
    const colophon = element("div", { class: "colophon" }, this.#download, this.#updated);
    const results = element("div", { class: "results" }, this.#notices, this.hits.node, colophon);
    fill(this.#layout, this.#toolbar.node, this.#facets.node, results);
    const chips = element("div", { class: "chips" }, this.#filters, this.#suggestions);
    const content = element("div", { class: "content" }, this.#form(), chips, this.#person, this.#layout);
    this.node = element("div", { class: "root", lang: "en", dir: "ltr", hidden: "" }, content);
    ignoreRepeatedClicks(this.node);
  }

  /** For when the stylesheets are there. */
  reveal() {
    this.node.hidden = false;
    followTextColor(this.node);
  }

  /** @type {Browse} */
  #browse = (choice) => {
    this.#handlers.refine({ query: "", choices: [choice], years: null });
    if (this.node.getBoundingClientRect().top < 0) this.node.scrollIntoView();
  };

  #form() {
    const form = element("form", { part: "form", role: "search" }, this.input);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#handlers.submit(this.input.value);
    });
    this.input.addEventListener("input", () => this.#handlers.type(this.input.value));
    this.input.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (event.key === "ArrowDown") {
        event.preventDefault();
        if (this.#layout.hasAttribute("aria-busy")) this.#wantsFirstHit = true;
        else this.hits.focusHit(0);
      } else if (event.key === "Escape" && this.input.value) {
        // Not every browser empties a search box by itself.
        event.preventDefault();
        this.#handlers.type("");
      }
    });
    return form;
  }

  /**
   * Shows what was asked for, while its reply is on the way.
   * @param {State} state
   * @param {boolean} hasFacets
   */
  showState(state, hasFacets) {
    // Setting the same value would interrupt an input method's composition.
    if (this.input.value !== state.query) this.input.value = state.query;
    this.#wantsFirstHit = false;
    this.#toolbar.showSort(effectiveSort(state), Boolean(state.query.trim()));
    this.#layout.classList.toggle("faceted", hasFacets);
    this.#layout.setAttribute("aria-busy", "true");
    if (!this.#toolbar.total.textContent) fill(this.#toolbar.total, "Searching…");
    this.#redraw(() => fill(this.#filters, ...filterChips(state, this.#handlers.refine)));
  }

  /**
   * @param {Answer} answer
   * @param {Person | null} person
   * @param {State} state
   * @param {Searcher} searcher
   */
  showAnswer({ reply, sort, countsWholeWord }, person, state, searcher) {
    this.#showOutcome(countOfResults(reply.total), replyNotices(reply, state, this.#handlers.refine), () => {
      this.#toolbar.showSort(sort, Boolean(state.query.trim()));
      fill(this.#person, person && renderPerson(person, this.#browse));
      this.hits.append(reply, searcher.hasMore);
      this.#facets.show(reply, state, countsWholeWord);
      if (reply.total) fill(this.#download, downloadControls(reply.total, (format) => searcher.allHits(format)));
    });
    if (this.#wantsFirstHit && this.#root.activeElement === this.input) this.hits.focusHit(0);
  }

  /**
   * Earlier results go too, so that they are not taken for the answer.
   * @param {unknown} error
   * @param {() => void} retry
   */
  showError(error, retry) {
    this.#showOutcome("The search failed", [errorNotice(error, retry)], () => {
      fill(this.#person);
      this.#facets.clear();
    });
  }

  /**
   * @param {Reply} reply
   * @param {boolean} hasMore
   */
  showMore(reply, hasMore) {
    const firstNew = this.hits.length;
    fill(this.#toolbar.total, countOfResults(reply.total));
    this.hits.append(reply, hasMore);
    this.hits.focusHit(Math.min(firstNew, this.hits.length - 1));
  }

  /** @param {unknown} error */
  showMoreError(error) {
    this.#redraw(() => this.hits.showError(error));
  }

  /**
   * @param {Choice[]} suggestions
   * @param {State} state
   */
  showSuggestions(suggestions, state) {
    this.#redraw(() => fill(this.#suggestions, ...suggestionChips(suggestions, state, this.#handlers.refine)));
  }

  /** @param {Info} info */
  showInfo({ updated, citations }) {
    this.#toolbar.showCitations(citations);
    if (updated) fill(this.#updated, "Index updated ", formatDate(updated));
  }

  /**
   * @param {string} total
   * @param {import("./dom.js").Child[]} notices
   * @param {() => void} drawResults
   */
  #showOutcome(total, notices, drawResults) {
    this.#layout.removeAttribute("aria-busy");
    this.#redraw(() => {
      fill(this.#toolbar.total, total);
      fill(this.#notices, ...notices);
      fill(this.#download);
      this.hits.clear();
      drawResults();
    });
  }

  /** @param {() => void} draw */
  #redraw(draw) {
    keepingFocus(this.#root, this.#toolbar.total, draw);
  }
}
