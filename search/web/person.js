// The heading above one person's publications.

import { button, element, foldedList, listed } from "./dom.js";
import { DBLP_PERSON, link, orcidUrl, webUrl } from "./links.js";
import { personChoice } from "./state.js";
import { formatCount, isolated, withQuietHomonym } from "./text.js";

const COAUTHORS_SHOWN = 8;

/**
 * @param {string} label
 * @param {import("./dom.js").Child[]} children
 */
function labelled(label, ...children) {
  return element("p", {}, element("span", { class: "label" }, label), " ", ...children);
}

/**
 * @param {import("./replies.js").Person} person
 * @param {import("./state.js").Browse} browse
 */
export function renderPerson(person, browse) {
  const { name, id, aliases = [], affiliations = [], orcid, url, coauthors = [] } = person;
  const links = listed(
    [
      orcid && link(orcidUrl(orcid), `ORCID ${orcid}`),
      webUrl(url) && link(url, "Home page"),
      id?.startsWith(DBLP_PERSON) && link(id, "dblp"),
    ],
    "\u00a0·",
  );
  const coauthorButtons = coauthors.map((coauthor) =>
    button(
      { class: "link", title: `${formatCount(coauthor.count)} together` },
      () => browse(personChoice(coauthor.name, coauthor.id)),
      element("bdi", {}, ...withQuietHomonym([coauthor.name])),
    ),
  );
  return element(
    "section",
    { part: "person", "aria-label": name },
    element("h2", { part: "person-name" }, element("bdi", {}, ...withQuietHomonym([name]))),
    ...affiliations.map((affiliation) => element("p", { part: "affiliation" }, isolated(affiliation))),
    aliases.length > 0 && labelled("Also known as", ...listed(aliases.map(isolated), ",")),
    links.length > 0 && element("p", { class: "addresses" }, ...links),
    coauthors.length > 0 &&
      labelled("Coauthors", foldedList({ part: "coauthors" }, coauthorButtons, coauthorButtons.slice(COAUTHORS_SHOWN))),
  );
}
