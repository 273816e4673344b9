// Saving files: a whole result list, or any other.

import { MAX_EXPORT, messageOf } from "./api.js";
import { button, element, fill } from "./dom.js";
import { formatCount } from "./text.js";

const FORMATS = [
  { format: "bibtex", label: "BibTeX", file: "publications.bib" },
  { format: "csv", label: "CSV", file: "publications.csv" },
];
// The browser reads the address some time after the click.
const ADDRESS_LIFETIME_MS = 60_000;

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME_MS);
}

/**
 * Buttons rather than links, so that a failure is shown and not saved as the file.
 * @param {number} total
 * @param {(format: string) => Promise<Blob>} fetchAll
 */
export function downloadControls(total, fetchAll) {
  if (total > MAX_EXPORT) {
    return element("p", { part: "download" }, `Lists of up to ${formatCount(MAX_EXPORT)} results can be downloaded.`);
  }
  const note = element("span", { class: "note", "aria-live": "polite" });
  const buttons = FORMATS.map(({ format, label, file }) => {
    async function download() {
      fill(note, "Downloading…");
      try {
        saveFile(await fetchAll(format), file);
        fill(note);
      } catch (error) {
        fill(note, `Not downloaded: ${messageOf(error)}`);
      }
    }
    return button({ part: "action", "aria-label": `Download all as ${label}` }, download, label);
  });
  return element("p", { part: "download" }, "Download all as ", ...buttons, note);
}
