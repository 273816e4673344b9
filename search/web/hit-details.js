// What a hit opens to: its abstract, its identifiers and the other versions of the work.

import { messageOf } from "./api.js";
import { button, element, fill } from "./dom.js";
import { DBLP_RECORD, arxivUrl, doiUrl, link, recordUrl, webUrl } from "./links.js";
import { directionOf, isolated, placeAndYear, typeName } from "./text.js";

/** @import { Child } from "./dom.js" */
/** @import { Hit } from "./replies.js" */

/**
 * @param {string} term
 * @param {Child[]} values
 */
function row(term, values) {
  const items = values.filter(Boolean).map((value) => element("dd", {}, value));
  return items.length ? element("div", {}, element("dt", {}, term), ...items) : null;
}

/** @param {Hit} hit */
function identifierRows({ key, iri, doi, dois = doi ? [doi] : [], arxiv, isbn, url, urls = [] }) {
  const shown = [...dois.map(doiUrl), arxivUrl(arxiv)].map((address) => address?.toLowerCase());
  const isDblp = iri?.startsWith(DBLP_RECORD);
  const addresses = [...new Set([url, ...urls, isDblp ? undefined : iri].map(webUrl))].filter(
    (address) => address && !shown.includes(address.toLowerCase()),
  );
  return [
    row("DOI", dois.map((each) => link(doiUrl(each), each))),
    row("arXiv", [arxiv && link(arxivUrl(arxiv), arxiv)]),
    row("ISBN", [isbn]),
    row("Web", addresses.map((address) => link(address, address))),
    isDblp ? row("dblp", [link(iri, key)]) : row("Key", [key]),
  ];
}

/** @param {Hit} version */
function versionLine(version) {
  const title = link(recordUrl(version), isolated(version.title));
  return element("span", { part: "version" }, title, ` ${typeName(version.type)}, ${placeAndYear(version)}`);
}

/**
 * Returns the button that opens and closes the details, and their panel.
 * @param {Hit} hit
 * @param {(key: string) => Promise<Hit[]>} fetchVersions
 */
export function detailsControls(hit, fetchVersions) {
  const panel = element("div", { part: "record", hidden: "" });
  const versions = element("dl", { "aria-live": "polite" });

  async function showVersions() {
    try {
      fill(versions, row("Other versions", (await fetchVersions(hit.key)).map(versionLine)));
    } catch (error) {
      const retry = () => {
        trigger.focus();
        showVersions();
      };
      const failure = element("span", {}, messageOf(error), " ", button({ class: "link" }, retry, "Try again"));
      fill(versions, row("Other versions", [failure]));
    }
  }

  function toggle() {
    panel.hidden = !panel.hidden;
    trigger.setAttribute("aria-expanded", String(!panel.hidden));
    if (panel.childElementCount) return;
    const { abstract, keywords, series, publisher } = hit;
    const facts = [row("Keywords", [keywords?.join(", ")]), row("Series", [series]), row("Publisher", [publisher])];
    fill(
      panel,
      abstract && element("p", { part: "abstract", dir: directionOf(abstract) }, abstract),
      element("dl", {}, ...facts, ...identifierRows(hit)),
      versions,
    );
    showVersions();
  }

  const trigger = button({ part: "action", "aria-expanded": "false" }, toggle, "Details");
  return { trigger, panel };
}
