// Where in the list the reader is. A hit marks the place, since what stands above it may change in height.

/** @typedef {{key: string, top: number, hasFocus: boolean}} Place */

/** @param {HTMLElement} search */
function hitsOf(search) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (search.shadowRoot?.querySelectorAll("[data-key]") ?? [])];
}

/**
 * @param {HTMLElement} search
 * @returns {Place | null}
 */
export function readingPlace(search) {
  const inView = hitsOf(search).filter((hit) => {
    const { top, bottom } = hit.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
  const focused = inView.find((hit) => hit.matches(":focus-within"));
  const hit = focused ?? inView[0];
  if (!hit || scrollY === 0) return null;
  return { key: hit.dataset.key ?? "", top: hit.getBoundingClientRect().top, hasFocus: hit === focused };
}

/**
 * @param {HTMLElement} search
 * @param {Place | null} place
 */
export function returnTo(search, place) {
  const hit = hitsOf(search).find(({ dataset }) => dataset.key === place?.key);
  scrollTo(0, hit && place ? scrollY + hit.getBoundingClientRect().top - place.top : 0);
  if (place?.hasFocus) hit?.querySelector("a")?.focus({ preventScroll: true });
}
