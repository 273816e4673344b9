// People, what a hit opens to, downloads and what the page says of the index.

import assert from "node:assert/strict";

import { ADA, BORIS, NAMESAKES, TURTLE } from "./fixture.js";
import { browserTest, eventually } from "./harness.js";

const hrefsIn = (locator) => locator.getByRole("link").evaluateAll((links) => links.map(({ href }) => href));

browserTest("an author in a hit is that one person, also after a reload", async (ui) => {
  for (const [query, titles] of [
    ["spring", ["Tides of Spring.", "Tides of Winter."]],
    ["autumn", ["Tides of Autumn."]],
    ["summer", ["Tides of Summer."]],
  ]) {
    await ui.open(`?q=${query}`);
    await ui.button("Wei Wang").click();
    await ui.part("person").waitFor();
    await ui.page.reload();
    await eventually(async () => (await ui.titles()).sort(), titles);
    assert.deepEqual(await ui.texts("person-name")(), ["Wei Wang"]);
  }
});

browserTest("a link with only a name lists all who have it, under no heading; one with only a pid, that person", async (ui) => {
  await ui.open("?author=Wei+Wang");
  await ui.hasTotal("4 results");
  assert.equal(await ui.part("person").count(), 0);
  await ui.open(`?pid=${NAMESAKES[0].pid}`);
  await ui.hasTotal("2 results");
  assert.deepEqual(await ui.texts("person-name")(), ["Wei Wang"]);
});

browserTest("a person's heading has other names, affiliation, ORCID and coauthors", async (ui) => {
  await ui.open("?q=scheduling");
  await ui.button(ADA.name).click();
  const heading = ui.page.getByRole("region", { name: ADA.name });
  await heading.getByText("Also known as Ada Featherstone").waitFor();
  assert.deepEqual(await ui.texts("affiliation")(), ["University of Odd Things"]);
  assert.deepEqual(await hrefsIn(heading), [
    "https://orcid.org/0000-0002-1825-0097",
    "https://odd.example/~ada",
    `https://dblp.org/pid/${ADA.pid}`,
  ]);
  assert.deepEqual(await ui.texts("coauthors")(), ["Chloé Marsh, Boris Thorn"]);
  await heading.getByRole("button", { name: BORIS.name }).press("Enter");
  await eventually(ui.texts("person-name"), [BORIS.name]);
  await ui.hasTotal("32 results");
  await ui.part("chip").click();
  await eventually(ui.texts("person-name"), []);
});

browserTest("a hit opens to its identifiers and other versions, and closes", async (ui) => {
  await ui.open("?q=harbour&sort=newest");
  await ui.hasTotal("2 results");
  const [article, preprint] = await ui.part("hit").all();
  await article.getByRole("button", { name: "Details", expanded: false }).press("Enter");
  await eventually(ui.texts("version"), ["Harbour Timetables by Annealing. Informal publication, CoRR 2022"]);
  assert.deepEqual(await hrefsIn(article.locator('[part="record"]')), [
    "https://doi.org/10.5555/sea.1",
    "https://dblp.org/rec/journals/sea/Port23",
    "https://arxiv.org/abs/2201.00007",
  ]);
  await preprint.getByRole("button", { name: "Details" }).click();
  await preprint.getByRole("link", { name: "2201.00007", exact: true }).waitFor();
  await article.getByRole("button", { name: "Details", expanded: true }).click();
  assert.equal(await article.locator('[part="record"]').isVisible(), false);
});

browserTest("a hit with no DOI links to its own web address, if it has one, and opens to its abstract", async (ui) => {
  await ui.open("?q=summer|unshelved");
  await ui.hasTotal("2 results");
  assert.deepEqual(await hrefsIn(ui.part("title")), ["https://library.example/item/1"]);
  await ui.part("hit").filter({ hasText: "Summer" }).getByRole("button", { name: "Details" }).click();
  await eventually(ui.texts("abstract"), ["We measured the estuary for a year."]);
});

browserTest("the whole list is downloaded, as filtered and sorted, from another origin too", async (ui) => {
  await ui.embed(`<pubdex-search filter="year:2011.." sort="oldest" page-size="5"></pubdex-search>`);
  await ui.input.fill("latt");
  await ui.button("WOW, 28 results").click();
  await ui.hasTotal("28 results");
  const bibtex = await ui.download(ui.button("Download all as BibTeX"));
  assert.equal(bibtex.name, "publications.bib");
  assert.equal(bibtex.text.match(/^@inproceedings\{/gm).length, 28);
  const rows = (await ui.download(ui.button("Download all as CSV"))).text.trim().split("\n").slice(1);
  assert.equal(rows.length, 28);
  assert.match(rows[0], /,2011,/);
  assert.match(rows.at(-1), /,2024,/);
});

browserTest("says when the index last changed", async (ui) => {
  await ui.open();
  const { updated } = await ui.pubdex.api("info");
  assert.equal(Date.parse(await ui.part("updated").locator("time").getAttribute("datetime")), Date.parse(updated));
  assert.match(await ui.part("updated").textContent(), /^Index updated \d+ \w+ 2\d{3}$/);
});

browserTest("shows citation counts and sorts by them, only if the index has some", async (ui) => {
  const orders = () => ui.part("sort").locator("option").allTextContents();
  await ui.open("?q=gradient");
  await ui.part("updated").waitFor();
  assert.deepEqual(await orders(), ["Best match", "Newest", "Oldest"]);

  const own = await ui.ownPubdex(TURTLE);
  const counts = "conf/wow/Thorn19,1\nconf/wow/Crowd20,1200\n10.5555/jot.2023.7,0\n";
  own.index({ "counts.csv": counts }, "--citations", "counts.csv");
  await eventually(async () => (await own.api("info")).citations, true);
  await ui.page.goto(`${own.origin}/?q=gradient|telescope|harbour`);
  await ui.part("sort").selectOption({ label: "Most cited" });
  await eventually(ui.texts("citations"), ["1,200 citations", "1 citation", "0 citations"]);
  assert.equal(ui.params().sort, "citations");
});
