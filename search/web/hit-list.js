// The list of results, with its "more" button.

import { button, element, fill } from "./dom.js";
import { renderHit } from "./hit.js";
import { errorNotice } from "./notice.js";
import { formatCount } from "./text.js";

/**
 * @typedef {object} Paging
 * @property {() => void} more
 * @property {() => void} leave Called for the up arrow on the first hit.
 */

export class HitList {
  #list = element("ol", { part: "hits", "aria-label": "Results" });
  #failure = element("div", { class: "notices", "aria-live": "polite" });
  #progress = element("span");
  #footer;
  #handlers;
  node;

  /** @param {import("./hit.js").HitHandlers & Paging} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const moreButton = button({ part: "more" }, handlers.more, "More results");
    this.#footer = element("div", { class: "paging", hidden: "" }, moreButton, this.#progress);
    this.node = element("div", {}, this.#list, this.#failure, this.#footer);
    this.#list.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const target = /** @type {Element} */ (event.target);
      if (!step || event.altKey || event.metaKey || target instanceof HTMLTextAreaElement) return;
      event.preventDefault();
      const index = [...this.#list.children].findIndex((hit) => hit.contains(target)) + step;
      if (index < 0) handlers.leave();
      else this.focusHit(index);
    });
  }

  get length() {
    return this.#list.childElementCount;
  }

  /** @param {number} index */
  focusHit(index) {
    this.#list.children[index]?.querySelector("a")?.focus();
  }

  clear() {
    fill(this.#list);
    fill(this.#failure);
    this.#footer.hidden = true;
  }

  /**
   * @param {import("./replies.js").Reply} reply
   * @param {boolean} hasMore
   */
  append({ hits, total, cited }, hasMore) {
    this.#list.append(...hits.map((hit) => renderHit(hit, hit.key === cited, this.#handlers)));
    fill(this.#failure);
    this.#footer.hidden = !hasMore;
    this.#progress.textContent = `${formatCount(this.length)} of ${formatCount(total)}`;
  }

  /** @param {unknown} error Why there are no more hits. Those listed stay. */
  showError(error) {
    fill(this.#failure, errorNotice(error, this.#handlers.more));
  }
}
