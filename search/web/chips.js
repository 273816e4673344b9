// The chips under the search box: filters in force, and names that the query might mean.

import { button, element } from "./dom.js";
import { spellYears, without } from "./state.js";
import { FIELD_NAMES, choiceName } from "./text.js";

/** @import { Choice, Refine, State } from "./state.js" */

/**
 * @param {"chip" | "suggestion"} part
 * @param {string} field
 * @param {string} name
 * @param {() => void} onClick
 */
function chip(part, field, name, onClick) {
  const verb = part === "chip" ? "Remove filter" : "Search by";
  return button(
    { part, "aria-label": `${verb} ${field} ${name}` },
    onClick,
    element("small", {}, field),
    element("bdi", { class: "name" }, name),
  );
}

/**
 * @param {State} state
 * @param {Refine} refine
 */
export function filterChips({ choices, years }, refine) {
  const chips = choices.map((choice) =>
    chip("chip", FIELD_NAMES[choice.field], choiceName(choice), () => refine({ choices: without(choices, choice) })),
  );
  if (years) chips.push(chip("chip", "Year", spellYears(years, "–"), () => refine({ years: null })));
  if (chips.length > 1) chips.push(button({ class: "link" }, () => refine({ choices: [], years: null }), "Clear all"));
  return chips;
}

/**
 * Taking a suggestion turns the typed words into an exact filter.
 * @param {Choice[]} suggestions
 * @param {State} state
 * @param {Refine} refine
 */
export function suggestionChips(suggestions, { choices }, refine) {
  return suggestions.map((choice) =>
    chip("suggestion", FIELD_NAMES[choice.field], choice.value, () =>
      refine({ query: "", choices: [...choices, choice] }),
    ),
  );
}
