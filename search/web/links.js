// Where a record or a person is on the web. Records come from anywhere, so only http and https addresses count.

import { element } from "./dom.js";

export const DBLP_PERSON = "https://dblp.org/pid/";
export const DBLP_RECORD = "https://dblp.org/rec/";

/** @param {string | undefined} address */
export function webUrl(address) {
  return address && /^https?:\/\//i.test(address) && URL.canParse(address) ? address : undefined;
}

/**
 * @param {string} site
 * @returns {(identifier: string | undefined) => string | undefined}
 */
function addressesAt(site) {
  return (identifier) => (identifier ? site + encodeURIComponent(identifier).replaceAll("%2F", "/") : undefined);
}

export const doiUrl = addressesAt("https://doi.org/");
export const arxivUrl = addressesAt("https://arxiv.org/abs/");
export const orcidUrl = addressesAt("https://orcid.org/");

/**
 * The best place to read the publication or, failing that, the record's own address.
 * @param {import("./replies.js").Hit} record
 */
export function recordUrl({ url, doi, arxiv, urls = [], iri }) {
  return [url, doiUrl(doi), arxivUrl(arxiv), ...urls, iri].find(webUrl);
}

/**
 * A link, or only its text if there is no address.
 * @param {string | undefined} href
 * @param {import("./dom.js").Child[]} children
 */
export function link(href, ...children) {
  return href ? element("a", { class: "link", href }, ...children) : element("span", {}, ...children);
}
