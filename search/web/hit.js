// One search result.

import { bibtexControls } from "./bibtex.js";
import { button, element, foldedList, listed } from "./dom.js";
import { detailsControls } from "./hit-details.js";
import { DBLP_RECORD, doiUrl, recordUrl } from "./links.js";
import { personChoice } from "./state.js";
import { countOf, directionOf, marked, typeName, withQuietHomonym } from "./text.js";

/** @import { Hit, Name } from "./replies.js" */
/** @import { Browse } from "./state.js" */
/** @typedef {{browse: Browse, versions: (key: string) => Promise<Hit[]>}} HitHandlers */

const NAMES_SHOWN = 10;

/**
 * @param {Name[] | undefined} people
 * @param {string[] | undefined} highlights
 * @param {(label: HTMLElement, name: string, id: string | undefined) => HTMLElement} wrap
 */
function names(people = [], highlights = [], wrap) {
  return people.flatMap(({ name, id }, index) =>
    name ? [wrap(element("bdi", {}, ...withQuietHomonym(marked(highlights[index], name))), name, id)] : [],
  );
}

/**
 * A long list is folded, but for the names that matched.
 * @param {HTMLElement[]} all
 * @param {string} suffix
 */
function nameLine(all, suffix) {
  if (!all.length) return null;
  const folded = all.slice(NAMES_SHOWN).filter((name) => !name.querySelector("mark"));
  return element("p", { part: "authors" }, foldedList({}, all, folded), suffix);
}

/**
 * @param {Hit} hit
 * @param {Browse} browse
 */
function byline({ authors, editors, highlights }, browse) {
  const authorNames = names(authors, highlights?.authors, (label, name, id) =>
    button({ class: "link" }, () => browse(personChoice(name, id)), label),
  );
  const editorNames = names(editors, highlights?.editors, (label) => element("span", { tabindex: "-1" }, label));
  return [
    nameLine(authorNames, authorNames.length < (authors?.length ?? 0) ? " et al." : ""),
    nameLine(editorNames, editorNames.length > 1 ? " (eds.)" : " (ed.)"),
  ];
}

/**
 * @param {Hit} hit
 * @param {Browse} browse
 */
function publishedIn({ venue, school, publisher, volume, number, pages, year, citations, highlights }, browse) {
  const name = venue ?? school ?? publisher;
  const label = name && element("bdi", { dir: directionOf(name) }, ...marked(highlights?.venue, name));
  const details = [
    venue ? button({ class: "link venue" }, () => browse({ field: "venue", value: venue }), label) : label,
    year ? String(year) : "",
    `${volume ?? ""}${number ? `(${number})` : ""}`,
    pages?.replace("-", "–"),
    citations !== undefined && element("span", { part: "citations" }, countOf(citations, "citation")),
  ];
  return element("span", { part: "details" }, ...listed(details, "\u00a0·"));
}

/**
 * @param {Hit} hit
 * @param {boolean} isCited The query is a reference to it.
 * @param {HitHandlers} handlers
 */
export function renderHit(hit, isCited, { browse, versions }) {
  const doi = doiUrl(hit.doi);
  const href = recordUrl(hit);
  const dblp = hit.iri?.startsWith(DBLP_RECORD) && hit.iri;
  const title = element("a", href ? { href } : { tabindex: "-1" }, ...marked(hit.highlights?.title, hit.title));
  const passage = hit.highlights?.passage;
  const bibtex = bibtexControls(hit.key);
  const details = detailsControls(hit, versions);
  return element(
    "li",
    { part: "hit", "data-key": hit.key, "data-type": hit.type },
    isCited && element("p", { part: "cited" }, "Your reference is to this publication"),
    element("h2", { part: "title", dir: directionOf(hit.title) }, title),
    ...byline(hit, browse),
    passage && element("p", { part: "passage", dir: directionOf(hit.abstract ?? hit.title) }, ...marked(passage)),
    element(
      "div",
      { class: "footer" },
      element("p", {}, element("span", { part: "type" }, typeName(hit.type)), " ", publishedIn(hit, browse)),
      element(
        "div",
        { class: "actions" },
        doi && element("a", { part: "action", href: doi, title: hit.doi ?? "" }, "DOI"),
        dblp && element("a", { part: "action", href: dblp }, "dblp"),
        bibtex.trigger,
        details.trigger,
        bibtex.note,
      ),
    ),
    bibtex.box,
    details.panel,
  );
}
