// The results of checking a bibliography: the entries that need attention first, and the mended file.

import { button, element } from "./dom.js";
import { saveFile } from "./download.js";
import { link, recordUrl } from "./links.js";
import { countOf, formatCount, isolated, placeAndYear } from "./text.js";

/** @import { Hit, Report, Verdict } from "./replies.js" */

const STATUS_NAMES = { differs: "Differs", "not-found": "Not found", verified: "Verified", skipped: "Skipped" };
/** @type {Record<string, string>} */
const COMPARED_FIELDS = { title: "Title", author: "Authors", year: "Year", venue: "Venue", doi: "DOI", arxiv: "arXiv" };
const NAMES_SHOWN = 3;

/** @param {Report} report */
export function summaryOf({ results }) {
  const counts = Object.entries(STATUS_NAMES).flatMap(([status, name]) => {
    const count = results.filter((verdict) => verdict.status === status).length;
    const words = status === "differs" && count > 1 ? "differ" : name.toLowerCase();
    return count ? [`${formatCount(count)} ${words}`] : [];
  });
  return `${countOf(results.length, "entry", "entries")}: ${counts.join(", ")}`;
}

/**
 * @param {string} label
 * @param {Hit | undefined} record
 */
function recordLine(label, record) {
  if (!record) return null;
  const names = (record.authors ?? record.editors ?? []).flatMap(({ name }) => name ?? []);
  const byline = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? " et al." : "");
  const href = recordUrl(record) ?? `./?${new URLSearchParams({ q: record.key })}`;
  const rest = [byline, placeAndYear(record)].filter(Boolean).join(" · ");
  return element("p", { class: "record" }, `${label}: `, link(href, isolated(record.title)), " ", isolated(rest));
}

/** @param {Verdict} verdict */
function differenceTable({ differences = [], reasons = {} }) {
  if (!differences.length) return null;
  /** @param {string} value */
  const shown = (value) => (value ? isolated(value) : "nothing");
  const head = ["Field", "The entry says", "The record says"].map((name) => element("th", { scope: "col" }, name));
  const rows = differences.map(({ field, given, found }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, COMPARED_FIELDS[field] ?? field),
      element("td", {}, shown(given), reasons[field] && element("p", { class: "reason" }, reasons[field])),
      element("td", {}, shown(found)),
    ),
  );
  return element("table", {}, element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows));
}

/**
 * @param {Verdict} verdict
 * @param {Report["records"]} records
 */
function renderVerdict(verdict, records) {
  const { id, line, status, text, key, published, nearest = [], notes = [], fixed = [] } = verdict;
  const badge = element("span", { class: "badge" }, STATUS_NAMES[status]);
  return element(
    "li",
    { "data-status": status },
    element("p", { class: "where" }, badge, " ", element("code", {}, String(id)), ` line ${line}`),
    text && element("h3", {}, isolated(text)),
    differenceTable(verdict),
    ...notes.map((note) => element("p", { class: "note" }, note)),
    key && recordLine("Record", records[key]),
    published && recordLine("Published as", records[published]),
    ...nearest.map((near) => recordLine("Similar", records[near])),
    fixed.length > 0 && element("p", { class: "record" }, `In the mended file: ${fixed.join(", ")}`),
  );
}

/**
 * @param {Report} report
 * @param {string | undefined} fileName
 */
function mendedFile({ input, results, fixed }, fileName) {
  if (fixed === undefined) return element("p", { class: "note" }, "Only BibTeX and CSL-JSON can be mended.");
  const changed = results.filter((verdict) => verdict.fixed?.length).length;
  if (!changed) return null;
  const name = (fileName ?? `references.${input === "bibtex" ? "bib" : "json"}`).replace(/(\.[^.]*)?$/, "-mended$1");
  return element(
    "p",
    { class: "controls" },
    button({ class: "primary" }, () => saveFile(new Blob([fixed]), name), "Download the mended file"),
    element("span", { class: "note" }, `It corrects or completes ${countOf(changed, "entry", "entries")}, and keeps the rest as it is.`),
  );
}

/**
 * @param {Report} report
 * @param {string | undefined} fileName
 */
export function renderReport(report, fileName) {
  /** @param {Verdict[]} verdicts */
  const list = (verdicts) => element("ol", {}, ...verdicts.map((verdict) => renderVerdict(verdict, report.records)));
  /** @param {Verdict} verdict */
  const needsAttention = ({ status, notes, published }) =>
    status === "differs" || status === "not-found" || (status === "verified" && Boolean(notes?.length || published));
  const flagged = report.results.filter(needsAttention);
  const rest = report.results.filter((verdict) => !needsAttention(verdict));
  const summary = element("summary", {}, `${countOf(rest.length, "entry", "entries")} with nothing to report`);
  return [
    mendedFile(report, fileName),
    flagged.length > 0 && list(flagged),
    rest.length > 0 && element("details", flagged.length ? {} : { open: "" }, summary, list(rest)),
  ];
}
