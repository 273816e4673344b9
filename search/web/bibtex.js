// The button that copies a record's BibTeX.

import { fetchBibtex, messageOf } from "./api.js";
import { button, element, fill } from "./dom.js";

const CONFIRMATION_MS = 2500;

/**
 * Safari allows a write only during the click, so the clipboard is handed a promise of the text.
 * @param {Promise<string>} text
 */
async function copy(text) {
  const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
  // The caller reports a failure to get the text, which a clipboard that refuses would leave unhandled.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // Plain http has no clipboard, and a browser may refuse it anywhere.
    return false;
  }
}

/**
 * Returns the button, a live note on how it went, and the box that holds the text when it has to be copied by hand.
 * @param {string} key
 */
export function bibtexControls(key) {
  const note = element("span", { class: "note", "aria-live": "polite" });
  const box = element("textarea", { part: "bibtex", "aria-label": "BibTeX", readonly: "", hidden: "" });
  let timer = 0;

  async function onClick() {
    clearTimeout(timer);
    const pending = fetchBibtex(key);
    try {
      const [text, copied] = await Promise.all([pending, copy(pending)]);
      box.hidden = copied;
      if (copied) {
        fill(note, "Copied");
        timer = setTimeout(() => fill(note), CONFIRMATION_MS);
      } else {
        fill(note, "Copy the selected text");
        box.value = text;
        box.rows = text.trimEnd().split("\n").length + 1;
        box.focus();
        box.select();
      }
    } catch (error) {
      const retry = () => {
        trigger.focus();
        onClick();
      };
      fill(note, `Not copied: ${messageOf(error)} `, button({ class: "link" }, retry, "Try again"));
    }
  }

  const trigger = button({ part: "action" }, onClick, "Copy BibTeX");
  return { trigger, note, box };
}
