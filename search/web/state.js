// What the user has asked for, and its spellings as URL parameters and as conditions for the server.

import { MAX_LIMIT } from "./api.js";
import { DBLP_PERSON } from "./links.js";

/**
 * @typedef {"author" | "venue" | "type"} Field
 * @typedef {{from: number, to: number}} Years
 * @typedef {"typing" | "submit" | "refine" | "more"} Cause Why the state changed.
 *
 * @typedef {object} Choice A facet value that results must have.
 * @property {Field} field
 * @property {string} value
 * @property {string} [id] Which person of this name: an IRI, or "" for the one who has none. If absent, any.
 *
 * @typedef {object} State
 * @property {string} query
 * @property {boolean} prefix The query is being typed, so its last word may be unfinished.
 * @property {string} sort
 * @property {Choice[]} choices
 * @property {Years | null} years
 * @property {number} shown How many hits "more" has asked for; 0 stands for the first page.
 *
 * @typedef {(change: Partial<State>) => void} Refine
 * @typedef {(choice: Choice) => void} Browse Lists an author's or a venue's records.
 */

/** @type {Field[]} */
export const FIELDS = ["author", "venue", "type"];
export const SORTS = { relevance: "Best match", newest: "Newest", oldest: "Oldest", citations: "Most cited" };

/**
 * @param {number} one
 * @param {number} other
 * @returns {Years}
 */
export function yearsBetween(one, other) {
  return { from: Math.min(one, other), to: Math.max(one, other) };
}

/**
 * @param {Years} years
 * @param {string} separator
 */
export function spellYears({ from, to }, separator) {
  return from === to ? `${from}` : `${from}${separator}${to}`;
}

/**
 * @param {string} name
 * @param {string | undefined} id
 * @returns {Choice}
 */
export function personChoice(name, id) {
  return { field: "author", value: name, id: id ?? "" };
}

/**
 * The choice that a row of a facet, or a suggestion, stands for.
 * @param {Field} field
 * @param {import("./replies.js").Count} row
 * @returns {Choice}
 */
export function choiceOf(field, { value, id }) {
  return field === "author" ? personChoice(value, id) : { field, value };
}

/**
 * States come from URLs and from other people's scripts. What is missing or makes no sense gets its default.
 * @param {Partial<State> | null | undefined} given
 * @returns {State}
 */
export function completeState(given) {
  const { query, prefix, sort, choices, years, shown } = given ?? {};
  const [from, to] = [Number(years?.from), Number(years?.to)];
  return {
    query: String(query ?? ""),
    prefix: prefix === true,
    sort: sort && Object.hasOwn(SORTS, sort) ? sort : "relevance",
    choices: (Array.isArray(choices) ? choices : [])
      .filter((choice) => FIELDS.includes(choice?.field) && (choice.value || choice.id))
      .map(({ field, value, id }) => ({ field, value: String(value ?? ""), ...(typeof id === "string" && { id }) }))
      .filter((choice, index, all) => !isChosen(all.slice(0, index), choice)),
    years: Number.isInteger(from) && Number.isInteger(to) ? yearsBetween(from, to) : null,
    shown: Number(shown) > 0 ? Math.min(Math.floor(Number(shown)), MAX_LIMIT) : 0,
  };
}

/**
 * The first `pid` says which person the first `author` is, and so on.
 * @param {URLSearchParams} params
 * @returns {Choice[]}
 */
function authorsFromParams(params) {
  const names = params.getAll("author");
  const ids = params.getAll("pid").map((pid) => (!pid || pid.includes(":") ? pid : DBLP_PERSON + pid));
  const length = Math.max(names.length, ids.length);
  return Array.from({ length }, (_, index) => ({ field: "author", value: names[index], id: ids[index] }));
}

/** @param {URLSearchParams} params */
export function stateFromParams(params) {
  const years = /^(\d{1,4})(?:\.\.(\d{1,4}))?$/.exec(params.get("year") ?? "");
  return completeState({
    query: params.get("q") ?? "",
    sort: params.get("sort") ?? "",
    choices: FIELDS.flatMap((field) =>
      field === "author" ? authorsFromParams(params) : params.getAll(field).map((value) => ({ field, value })),
    ),
    years: years && { from: Number(years[1]), to: Number(years[2] ?? years[1]) },
    shown: Number(params.get("shown")),
  });
}

/** @param {State} state */
export function stateToParams({ query, sort, choices, years, shown }) {
  const params = new URLSearchParams();
  if (query) params.set("q", query);
  for (const { value, id } of choices) {
    if (id === undefined) continue;
    params.append("author", value);
    params.append("pid", id.startsWith(DBLP_PERSON) ? id.slice(DBLP_PERSON.length) : id);
  }
  for (const { field, value, id } of choices) if (id === undefined) params.append(field, value);
  if (years) params.set("year", spellYears(years, ".."));
  if (sort !== "relevance") params.set("sort", sort);
  if (shown) params.set("shown", String(shown));
  return params;
}

/** @param {Choice} choice */
function conditionOf({ field, value, id }) {
  if (field === "type") return `type:${value}`;
  const quoted = `"${(id || value).replace(/["\\]/g, "\\$&")}"`;
  return `${id === undefined ? field : "person"}:=${quoted}`;
}

/**
 * The API's `narrow` for the chosen facet values and years.
 * @param {Pick<State, "choices" | "years">} state
 */
export function conditionsOf({ choices, years }) {
  return [...choices.map(conditionOf), ...(years ? [`year:${spellYears(years, "..")}`] : [])];
}

/**
 * With no words there is nothing to rank by, and the newest records are the most useful.
 * @param {State} state
 */
export function effectiveSort({ query, sort }) {
  return sort === "relevance" && !query.trim() ? "newest" : sort;
}

/**
 * @param {Choice} one
 * @param {Choice} other
 */
function isSame(one, other) {
  if (one.field !== other.field) return false;
  if (one.id === undefined || other.id === undefined) return one.value === other.value;
  return one.id === other.id && (one.id !== "" || one.value === other.value);
}

/**
 * @param {Choice[]} choices
 * @param {Choice} choice
 */
export function without(choices, choice) {
  return choices.filter((other) => !isSame(other, choice));
}

/**
 * @param {Choice[]} choices
 * @param {Choice} choice
 */
export function isChosen(choices, choice) {
  return choices.some((other) => isSame(other, choice));
}
