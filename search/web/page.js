// The search page: one <pubdex-search> whose state lives in the URL. Each history entry also keeps what a
// shared link should not: the reader's place, and whether the last word was still being typed.

import { readingPlace, returnTo } from "./reading-place.js";
import { stateFromParams, stateToParams } from "./state.js";
import { choiceName } from "./text.js";
import "./widget.js";

const SCROLL_PAUSE_MS = 150;

const search = /** @type {import("./widget.js").PubdexSearch} */ (document.querySelector("pubdex-search"));
const siteTitle = document.title;

// A run of keystrokes makes one history entry, not one for each letter.
let typing = false;
// The list that the entry's place belongs to has not been drawn yet.
let returning = false;
let scrollTimer = 0;

function showTitle() {
  const { query, choices } = search.state;
  document.title = [query.trim(), ...choices.map(choiceName), siteTitle].filter(Boolean).join(" – ");
}

function savePlace() {
  clearTimeout(scrollTimer);
  if (!returning) history.replaceState({ ...history.state, place: readingPlace(search) }, "");
}

function readUrl() {
  typing = false;
  returning = true;
  search.state = { ...stateFromParams(new URLSearchParams(location.search)), prefix: history.state?.prefix };
  showTitle();
}

/** @param {import("./state.js").Cause} cause */
function writeUrl(cause) {
  const url = new URL(location.href);
  url.search = stateToParams(search.state).toString();
  const { prefix } = search.state;
  if (url.href === location.href || cause === "more" || (typing && cause !== "refine")) {
    history.replaceState({ ...history.state, prefix }, "", url);
  } else {
    savePlace();
    history.pushState({ prefix }, "", url);
  }
  typing = cause === "typing";
  returning = false;
  showTitle();
}

// The browser would scroll before the hits are there.
history.scrollRestoration = "manual";
search.addEventListener("pubdex-results", () => {
  if (returning) returnTo(search, history.state?.place ?? null);
  returning = false;
});
search.addEventListener("pubdex-change", (event) => writeUrl(/** @type {CustomEvent} */ (event).detail.cause));
addEventListener("popstate", readUrl);
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(savePlace, SCROLL_PAUSE_MS);
});
// A click on a link leaves the page, perhaps before scrolling has paused.
addEventListener("click", savePlace, { capture: true });
addEventListener("keydown", (event) => {
  const target = event.composedPath()[0];
  if (event.key !== "/" || event.ctrlKey || event.metaKey || target instanceof HTMLInputElement) return;
  event.preventDefault();
  search.focus();
});

readUrl();
// On a phone, focus would cover the results of a shared link with the keyboard.
if (!location.search) search.ready.then(() => search.focus({ preventScroll: true }));
