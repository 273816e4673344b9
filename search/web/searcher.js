// Turns a state into requests.

import { MAX_LIMIT, fetchExport, fetchPeople, fetchSearch, fetchSuggestions } from "./api.js";
import { choiceOf, conditionsOf, effectiveSort, isChosen } from "./state.js";

/** @import { Params } from "./api.js" */
/** @import { Reply } from "./replies.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Answer
 * @property {Reply} reply
 * @property {string} sort The order that its hits are in.
 * @property {boolean} countsWholeWord Its facets count the last word as complete, though its hits do not.
 */

const SUGGESTIONS_PER_FIELD = 2;
const MATCHES_BEST_FIRST = ["exact", "corrected", "partial", "none"];
// "sat" has a fair share of the matches of "sat*", and is a word. "algorit" is in a few titles, as a misprint.
const MIN_SHARE_OF_A_WORD = 0.02;
const MIN_WORDS_OF_A_REFERENCE = 4;

/**
 * A partial reply that starts with full matches is as good as an exact one.
 * @param {Reply} reply
 */
function inexactness(reply) {
  return reply.full_matches ? 0 : MATCHES_BEST_FIRST.indexOf((reply.unnarrowed ?? reply).match);
}

/**
 * Whether the query seems to name one publication, which an order by date would bury.
 * @param {Reply} reply
 */
function isForOnePublication({ query, match, cited, full_matches: fullMatches }) {
  const isLong = query.split(/\s+/).length >= MIN_WORDS_OF_A_REFERENCE;
  return Boolean(cited) || (match === "partial" && !fullMatches) || (match === "corrected" && isLong);
}

/** The requests for one state. They are cancelled together when the state changes. */
export class Searcher {
  #controller = new AbortController();
  #state;
  /** @type {Params} What selects and orders the hits. `firstHits` settles its `prefix` and `sort`. */
  #params;
  /** @type {Set<string>} */
  #listedKeys = new Set();
  #offset = 0;
  #total = 0;
  /** The query that gives the facets' counts once typing is over. */
  finishedQuery;

  /**
   * @param {State} state
   * @param {string} siteFilter
   */
  constructor(state, siteFilter) {
    this.#state = state;
    this.#params = { q: state.query.trim(), filter: siteFilter, narrow: conditionsOf(state), sort: effectiveSort(state) };
    this.finishedQuery = state.query;
  }

  cancel() {
    this.#controller.abort();
  }

  get cancelled() {
    return this.#controller.signal.aborted;
  }

  /**
   * @param {number} limit
   * @param {string[]} facets
   * @param {boolean} keepSort The user chose the order for this very query.
   * @returns {Promise<Answer>}
   */
  async firstHits(limit, facets, keepSort) {
    const { listed, counted } = await this.#readLastWord({ limit, highlights: 1, facets: facets.join(",") });
    this.#params.prefix = listed.prefix;
    const mustResort = !keepSort && this.#params.sort !== "relevance" && isForOnePublication(listed.reply);
    if (mustResort) this.#params.sort = "relevance";
    const { choices, years } = this.#state;
    const [reply, anyYear] = await Promise.all([
      mustResort ? this.#search({ limit, highlights: 1 }) : listed.reply,
      // The histogram keeps the years outside the chosen range, so that the range can be widened.
      years && facets.includes("year")
        ? this.#search({ limit: 0, facets: "year", prefix: counted.prefix, narrow: conditionsOf({ choices, years: null }) })
        : null,
    ]);
    this.#list(reply, 0);
    return {
      reply: { ...reply, facets: { ...counted.reply.facets, ...anyYear?.facets } },
      sort: String(this.#params.sort),
      countsWholeWord: counted.reply.total !== reply.total,
    };
  }

  /**
   * Decides whether the last word is a prefix, for the hits and for the facets. While typing it is one for the hits,
   * but choosing a facet ends the typing, so the facets count what is listed after that.
   * @param {Params} params
   */
  async #readLastWord(params) {
    const read = async (/** @type {number} */ prefix) => ({ prefix, reply: await this.#search({ ...params, prefix }) });
    const endsInWord = /[\p{L}\p{M}\p{N}]$/u.test(this.#state.query);
    const isTyping = endsInWord && this.#state.prefix;
    const [whole, typed] = await Promise.all([read(0), isTyping ? read(1) : null]);
    const isExact = inexactness(whole.reply) === 0;
    if (!isExact && endsInWord) {
      const begun = typed ?? (await read(1));
      if (inexactness(begun.reply) < inexactness(whole.reply)) return { listed: begun, counted: begun };
    }
    const wholeMatches = whole.reply.full_matches ?? whole.reply.total;
    if (!isExact || !typed || typed.reply.total <= wholeMatches) return { listed: whole, counted: whole };
    if (wholeMatches >= typed.reply.total * MIN_SHARE_OF_A_WORD) return { listed: typed, counted: whole };
    this.finishedQuery = `${this.#state.query}*`;
    return { listed: typed, counted: typed };
  }

  /**
   * The next hits, without those that are listed already.
   * @param {number} limit
   */
  async moreHits(limit) {
    let offset = this.#offset;
    let reply = await this.#search({ offset, limit, highlights: 1 });
    const indexChanged = reply.total !== this.#total || reply.hits.some(({ key }) => this.#listedKeys.has(key));
    if (indexChanged && offset + limit <= MAX_LIMIT) {
      // Hits may have moved up, past the end of the list.
      reply = await this.#search({ limit: offset + limit, highlights: 1 });
      offset = 0;
    }
    const hits = reply.hits.filter(({ key }) => !this.#listedKeys.has(key));
    this.#list(reply, offset);
    return { ...reply, hits };
  }

  get hasMore() {
    return this.#offset < this.#total;
  }

  /** @param {string} format */
  allHits(format) {
    return fetchExport({ ...this.#params, format });
  }

  /** Authors and venues whose names begin like the query. */
  async suggestions() {
    const { q, filter, narrow } = this.#params;
    if (String(q).length < 2) return [];
    const reply = await fetchSuggestions({ q, filter, narrow, limit: SUGGESTIONS_PER_FIELD }, this.#controller.signal);
    return [
      ...reply.authors.map((row) => choiceOf("author", row)),
      ...reply.venues.map((row) => choiceOf("venue", row)),
    ].filter((choice) => !isChosen(this.#state.choices, choice));
  }

  /** Who the first chosen author is, unless the choice is a name that several people have. */
  async person() {
    const choice = this.#state.choices.find(({ field }) => field === "author");
    if (!choice) return null;
    const parameter = choice.id === undefined ? "q" : choice.id ? "id" : "name";
    const params = { [parameter]: choice.id || choice.value, filter: this.#params.filter };
    const people = await fetchPeople(params, this.#controller.signal);
    return people.length === 1 ? people[0] : null;
  }

  /**
   * @param {Reply} reply
   * @param {number} offset
   */
  #list({ hits, total }, offset) {
    for (const { key } of hits) this.#listedKeys.add(key);
    this.#offset = offset + hits.length;
    this.#total = total;
  }

  /** @param {Params} params */
  #search(params) {
    return fetchSearch({ ...this.#params, ...params }, this.#controller.signal);
  }
}
