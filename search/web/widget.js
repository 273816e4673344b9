// <pubdex-search>: the whole search interface as one element, for the search page and for other sites.

import { MAX_LIMIT, fetchInfo, fetchVersions } from "./api.js";
import { element } from "./dom.js";
import { Searcher } from "./searcher.js";
import { FIELDS, completeState, isChosen, without } from "./state.js";
import { View } from "./view.js";

/** @import { Cause, Choice, State } from "./state.js" */

const ALL_FACETS = ["year", ...FIELDS];
const DEFAULT_PAGE_SIZE = 20;
const DEFAULT_PLACEHOLDER = "Title, author, venue or year";
// Too short to notice, but a held key or a burst of letters makes one request.
const TYPING_PAUSE_MS = 40;
const INFO_LIFETIME_MS = 60_000;
const STYLESHEETS = ["widget.css", "hits.css", "facets.css"];
const STYLESHEET_PATIENCE_MS = 5000;

export class PubdexSearch extends HTMLElement {
  static observedAttributes = ["filter", "query", "sort", "facets", "page-size", "placeholder"];

  #state = completeState({});
  /** @type {Searcher | null} */
  #searcher = null;
  #timer = 0;
  /** False while a reply is awaited, when "more" would add the wrong hits or the same ones twice. */
  #settled = false;
  /** @type {string | null} The query for which the user last chose an order. */
  #sortedQuery = null;
  #infoExpires = 0;
  #view;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    this.#view = new View(root, {
      type: (query) => this.#change({ query, prefix: true }, "typing"),
      submit: (query) => this.#change({ query, prefix: false }, "submit"),
      refine: (change) => this.#refine(change),
      toggle: (choice) => this.#toggle(choice),
      more: () => this.#showMore(),
      versions: (key) => fetchVersions({ key, filter: this.#filter }),
    });
    this.#view.input.placeholder = DEFAULT_PLACEHOLDER;

    // A link, unlike a style element, needs no 'unsafe-inline' in the host's content security policy.
    const links = STYLESHEETS.map((name) =>
      element("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href }),
    );
    const loads = links.map((link) => new Promise((resolve) => (link.onload = link.onerror = resolve)));
    const patience = new Promise((resolve) => setTimeout(resolve, STYLESHEET_PATIENCE_MS));
    /** Resolves once the element is visible and can take focus. */
    this.ready = Promise.race([Promise.all(loads), patience]).then(() => this.#view.reveal());
    root.append(...links, this.#view.node);
  }

  connectedCallback() {
    // A script that ran before this module has set `state` on the bare element, where it hides the accessors.
    if (Object.hasOwn(this, "state")) {
      const early = this.state;
      Reflect.deleteProperty(this, "state");
      this.state = early;
    }
    this.#schedule();
  }

  disconnectedCallback() {
    this.#cancel();
  }

  /**
   * @param {string} name
   * @param {string | null} previous
   * @param {string | null} value
   */
  attributeChangedCallback(name, previous, value) {
    if (value === previous) return;
    if (name === "placeholder") {
      this.#view.input.placeholder = value ?? DEFAULT_PLACEHOLDER;
      return;
    }
    const change = { query: { query: value ?? "", prefix: false }, sort: { sort: value ?? "" } }[name];
    this.#state = completeState({ ...this.#state, ...change, shown: 0 });
    this.#schedule();
  }

  /**
   * Setting it searches. Only the user's changes fire `pubdex-change`.
   * @returns {State}
   */
  get state() {
    return this.#state;
  }

  /** @param {Partial<State>} state */
  set state(state) {
    this.#state = completeState({ sort: this.getAttribute("sort") ?? "", ...state });
    this.#schedule();
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#view.input.focus(options);
  }

  get #filter() {
    return this.getAttribute("filter") ?? "";
  }

  get #facets() {
    const wanted = this.getAttribute("facets")?.split(/[\s,]+/) ?? ALL_FACETS;
    return ALL_FACETS.filter((facet) => wanted.includes(facet));
  }

  get #pageSize() {
    const size = parseInt(this.getAttribute("page-size") ?? "", 10);
    return size > 0 ? Math.min(size, MAX_LIMIT) : DEFAULT_PAGE_SIZE;
  }

  /**
   * @param {Partial<State>} change
   * @param {Cause} cause
   */
  #change(change, cause) {
    this.#state = { ...this.#state, ...change, shown: 0 };
    // Listeners come first, to see the page as the user left it.
    this.#announce(cause);
    this.#schedule(cause === "typing" ? TYPING_PAUSE_MS : 0);
  }

  /** @param {Partial<State>} change */
  #refine(change) {
    const query = this.#searcher?.finishedQuery ?? this.#state.query;
    if (change.sort) this.#sortedQuery = query;
    this.#change({ query, prefix: false, ...change }, "refine");
  }

  /** @param {Choice} choice */
  #toggle(choice) {
    const { choices } = this.#state;
    this.#refine({ choices: isChosen(choices, choice) ? without(choices, choice) : [...choices, choice] });
  }

  /** @param {Cause} cause */
  #announce(cause) {
    this.dispatchEvent(new CustomEvent("pubdex-change", { bubbles: true, detail: { cause, state: this.#state } }));
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#searcher?.cancel();
    this.#searcher = null;
    this.#settled = false;
  }

  /** Even with no delay, the timer makes one search of several attributes set in a row. */
  #schedule(delay = 0) {
    this.#cancel();
    if (!this.isConnected) return;
    this.#view.showState(this.#state, this.#facets.length > 0);
    this.#timer = setTimeout(() => this.#search(), delay);
  }

  /** Hits are of use without the suggestions, the person's heading or the index's date, so those may fail silently. */
  async #search() {
    const state = this.#state;
    const searcher = (this.#searcher = new Searcher(state, this.#filter));
    const limit = Math.max(state.shown, this.#pageSize);
    this.#showSuggestions(searcher, state);
    this.#showInfo();
    try {
      const [answer, person] = await Promise.all([
        searcher.firstHits(limit, this.#facets, state.query === this.#sortedQuery),
        searcher.person().catch(() => null),
        this.ready,
      ]);
      if (searcher.cancelled) return;
      this.#view.showAnswer(answer, person, state, searcher);
      this.#settled = true;
      this.dispatchEvent(new CustomEvent("pubdex-results", { bubbles: true, detail: { state, reply: answer.reply } }));
    } catch (error) {
      if (!searcher.cancelled) this.#view.showError(error, () => this.#schedule());
    }
  }

  /**
   * @param {Searcher} searcher
   * @param {State} state
   */
  async #showSuggestions(searcher, state) {
    const suggestions = await searcher.suggestions().catch(() => []);
    if (!searcher.cancelled) this.#view.showSuggestions(suggestions, state);
  }

  async #showInfo() {
    if (Date.now() < this.#infoExpires) return;
    this.#infoExpires = Date.now() + INFO_LIFETIME_MS;
    const info = await fetchInfo().catch(() => null);
    if (info) this.#view.showInfo(info);
    else this.#infoExpires = 0;
  }

  async #showMore() {
    const searcher = this.#searcher;
    if (!this.#settled || !searcher) return;
    const { hits } = this.#view;
    this.#settled = false;
    try {
      const reply = await searcher.moreHits(this.#pageSize);
      if (searcher.cancelled) return;
      this.#view.showMore(reply, searcher.hasMore);
      this.#settled = true;
      this.#state = { ...this.#state, shown: hits.length };
      this.#announce("more");
    } catch (error) {
      if (searcher.cancelled) return;
      this.#view.showMoreError(error);
      this.#settled = true;
    }
  }
}

// A page may load this script twice under different URLs.
if (!customElements.get("pubdex-search")) customElements.define("pubdex-search", PubdexSearch);
