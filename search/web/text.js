// How values from the server read on the screen.

import { element } from "./dom.js";

/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** @type {Record<string, string>} */
const TYPE_NAMES = {
  article: "Journal article",
  inproceedings: "Conference paper",
  proceedings: "Proceedings",
  book: "Book",
  incollection: "Book chapter",
  phdthesis: "PhD thesis",
  mastersthesis: "Master’s thesis",
  report: "Report",
  reference: "Reference entry",
  informal: "Informal publication",
  data: "Data or artifact",
  withdrawn: "Withdrawn",
  other: "Other",
};

const RIGHT_TO_LEFT = /^[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

export const FIELD_NAMES = { author: "Author", venue: "Venue", type: "Type" };

/** @param {string} type */
export function typeName(type) {
  return Object.hasOwn(TYPE_NAMES, type) ? TYPE_NAMES[type] : type;
}

/** @param {import("./state.js").Choice} choice */
export function choiceName({ field, value, id = "" }) {
  return field === "type" ? typeName(value) : value || id;
}

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function countOf(count, noun, plural = `${noun}s`) {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** @param {number} count */
export function countOfResults(count) {
  return countOf(count, "result");
}

/** @param {string} timestamp */
export function formatDate(timestamp) {
  const date = new Date(timestamp);
  const attributes = { datetime: date.toISOString(), title: date.toLocaleString("en-GB", { timeZoneName: "short" }) };
  return element("time", attributes, date.toLocaleDateString("en-GB", { dateStyle: "long" }));
}

/** @param {import("./replies.js").Hit} record */
export function placeAndYear({ venue, school, publisher, year }) {
  return [venue ?? school ?? publisher, year].filter(Boolean).join(" ");
}

/**
 * That of most of its words. The browser's own guess goes by the first, which may be a Latin name or acronym.
 * @param {string} text
 */
export function directionOf(text) {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const isRightToLeft = words.map((word) => RIGHT_TO_LEFT.test(word));
  const lead = isRightToLeft.reduce((sum, is) => sum + (is ? 1 : -1), 0);
  return lead > 0 || (lead === 0 && isRightToLeft[0]) ? "rtl" : "ltr";
}

/**
 * Text in its own direction, kept from reordering the sentence around it.
 * @param {string} text
 */
export function isolated(text) {
  return element("bdi", { dir: directionOf(text) }, text);
}

/** @param {string} text */
export function quoted(text) {
  return ["“", isolated(text), "”"];
}

/** @param {string} html */
function unescapeHtml(html) {
  return html.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (_, name, code) =>
    name ? ENTITIES[name] : String.fromCodePoint(Number(`0${code}`)),
  );
}

/**
 * The nodes for one of the server's highlights, in which `<mark>` is the only tag.
 * @param {string | undefined} highlight
 * @param {string} plain What to show if there is no highlight.
 */
export function marked(highlight, plain = "") {
  if (!highlight) return [plain];
  return highlight
    .split(/<\/?mark>/)
    .map(unescapeHtml)
    .map((text, index) => (index % 2 ? element("mark", { part: "mark" }, text) : text));
}

/**
 * Sets off the number by which dblp tells namesakes apart, as in "Sen Liu 0002".
 * @param {(Node | string)[]} name
 */
export function withQuietHomonym(name) {
  const last = name.at(-1);
  if (typeof last !== "string" || !/ \d{4}$/.test(last)) return name;
  return [...name.slice(0, -1), last.slice(0, -4), element("small", {}, last.slice(-4))];
}
