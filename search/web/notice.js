// What the user is told when the results are not simply what was asked for.

import { messageOf } from "./api.js";
import { button, element } from "./dom.js";
import { countOfResults, isolated, quoted } from "./text.js";

/** @import { Child } from "./dom.js" */
/** @import { Reply } from "./replies.js" */
/** @import { Refine, State } from "./state.js" */

/** @param {Child[]} children */
function notice(...children) {
  return element("p", { part: "notice" }, ...children);
}

/**
 * @param {Child[]} headline
 * @param {Child[]} advice
 */
function empty(headline, ...advice) {
  return element("p", { part: "empty" }, element("strong", {}, ...headline), " ", ...advice);
}

/**
 * @param {Reply} reply
 * @param {State} state
 * @param {Refine} refine
 */
function matchNotice(reply, { query, choices, years }, refine) {
  const { match, corrected, cited, total, unnarrowed, hints } = reply;
  const typed = quoted(query.trim());
  const widen = button({ class: "link" }, () => refine({ choices: [], years: null }), "Search without the filters");
  if (unnarrowed) {
    return empty(["Nothing within these filters."], widen, ` for ${countOfResults(unnarrowed.total)}.`);
  }
  if (total === 0) {
    if (!query.trim()) return empty(["There are no publications to show."]);
    return empty(["Nothing matches ", ...typed, "."], !hints?.length && "Try fewer words, or other ones.");
  }
  // The hit itself says that it is the one cited.
  if (cited && match === "partial") return null;
  if (match === "corrected" && corrected) {
    const accept = button({ class: "link" }, () => refine({ query: corrected }), isolated(corrected));
    return notice("Nothing matches ", ...typed, ". Showing results for ", accept, ".");
  }
  // A hint says how many have every word, if some do.
  if (match !== "partial" || reply.full_matches) return null;
  return choices.length || years
    ? notice("Nothing within these filters has every word of ", ...typed, ". Showing partial matches. ", widen)
    : notice("No publication has every word of ", ...typed, ". Showing partial matches.");
}

/** @param {string[]} wordings */
function expansionNote(wordings) {
  const list = wordings.flatMap((wording, index) => [index > 0 && ", ", ...quoted(wording)]);
  return element("p", { part: "expanded" }, "Also searched for ", ...list, ".");
}

/**
 * @param {Reply} reply
 * @param {State} state
 * @param {Refine} refine
 */
export function replyNotices(reply, state, refine) {
  const { hints = [], expanded = [] } = reply;
  return [
    ...hints.map((hint) => element("p", { part: "notice hint" }, hint)),
    matchNotice(reply, state, refine),
    expanded.length > 0 && expansionNote(expanded),
  ];
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function errorNotice(error, retry) {
  const again = button({ class: "link", "data-id": "retry" }, retry, "Try again");
  return element("p", { part: "notice error" }, messageOf(error), " ", again);
}
