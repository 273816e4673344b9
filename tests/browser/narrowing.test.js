// Typing, facets and order: what is listed is what was promised.

import assert from "node:assert/strict";

import { ODD_NAMES, papers, turtleOf } from "./fixture.js";
import { browserTest, eventually, holdBack, isRoute, isSearch } from "./harness.js";

const PAXOS = "Paxos for Small Islands.";

/** Chooses each facet value in turn, checks that it gives its count, and goes back. Returns the values' names. */
async function tryEveryFacetValue(ui) {
  const settled = () => ui.page.locator(".layout:not([aria-busy]) [part=hit]").first().waitFor();
  await settled();
  const total = await ui.part("total").textContent();
  const labels = await ui.part("facet-value").evaluateAll((rows) => rows.map((row) => row.getAttribute("aria-label")));
  for (const [index, label] of labels.entries()) {
    await ui.part("facet-value").nth(index).click();
    await ui.part("chip").waitFor();
    await settled();
    assert.equal(`${await ui.part("chip").locator(".name").textContent()}, ${await ui.part("total").textContent()}`, label);
    await ui.part("chip").click();
    await settled();
    await ui.hasTotal(total);
  }
  return labels;
}

browserTest("Enter makes the last word a whole word, as a link to the search does", async (ui) => {
  await ui.open();
  await ui.input.pressSequentially("sat");
  await ui.hasTotal("5 results");
  await ui.input.press("Enter");
  await ui.hasTotal("2 results");
  await ui.open("?q=sat&sort=oldest");
  await ui.hasTotal("2 results");
});

browserTest("narrowing makes the last word a whole word, and the facets have counted it so", async (ui) => {
  await ui.open();
  await ui.input.pressSequentially("sat");
  await ui.hasTotal("5 results");
  await ui.page.getByText("Counts are for the whole word “sat”.").waitFor();
  await ui.button("TMP, 1 result").click();
  await eventually(ui.titles, ["SAT Solving."]);
});

browserTest("a last word that is none stays a prefix", async (ui) => {
  await ui.open();
  await ui.input.pressSequentially("satu");
  await ui.input.press("Enter");
  await eventually(ui.titles, ["Saturated Fats."]);
  assert.deepEqual(await ui.texts("notice")(), []);
});

browserTest("narrowing a prefix that a misprint also matches keeps it a prefix, and shows so", async (ui) => {
  const own = await ui.ownPubdex(turtleOf(papers(["An Algorit.", ...Array(60).fill("An Algorithm.")])));
  await ui.page.goto(own.origin);
  await ui.input.fill("algorit");
  await eventually(async () => (await ui.texts("mark")()).length, 20);
  await ui.button("TMP, 61 results").click();
  await eventually(ui.params, { q: "algorit*", venue: "TMP" });
  await ui.page.reload();
  await ui.hasTotal("61 results");
});

browserTest("a facet value gives its count, whatever its spelling, stream or namesakes", async (ui) => {
  await ui.open("?q=cloud");
  const labels = await tryEveryFacetValue(ui);
  assert.ok(labels.includes("SOCC, 1 result") && labels.includes("ACM SoCC, 2 results"), labels.join("; "));
  assert.equal(await ui.page.getByRole("group", { name: "Author" }).getByRole("button").count(), ODD_NAMES.length);
  await ui.open("?q=tides|unshelved");
  const namesakes = (await tryEveryFacetValue(ui)).filter((label) => label.startsWith("Wei Wang"));
  assert.deepEqual(namesakes, ["Wei Wang, 2 results", "Wei Wang, 1 result", "Wei Wang, 1 result"]);
});

for (const [kind, query, notice] of [
  ["corrected", "small islnds", /Showing results for/],
  ["partial", "paxos small islands birds", /partial matches/],
]) {
  browserTest(`a facet value of a ${kind} result gives its count`, async (ui) => {
    await ui.open(`?q=${query}`);
    assert.match(await ui.part("notice").last().textContent(), notice);
    assert.ok((await tryEveryFacetValue(ui)).includes("ISLE, 1 result"));
  });
}

browserTest("a hit's venue lists that venue, all its volumes included", async (ui) => {
  await ui.open("?q=cloud+delta");
  await ui.button("ACM SoCC (1)").click();
  await ui.hasTotal("2 results");
});

browserTest("a choice narrows the widget's own filter, however that ends", async (ui) => {
  await ui.embed(`<pubdex-search filter="venue:WOW|"></pubdex-search>`);
  await ui.hasTotal("32 results");
  await ui.page.locator('[data-year="2012"]').click();
  await ui.hasTotal("2 results");
});

browserTest("a title outside the filters says so, and offers to drop them", async (ui) => {
  await ui.open("?venue=TMP");
  await ui.paste(ui.input, "Small Islands and Their Birds");
  await ui.hasTotal("1 result");
  await ui.paste(ui.input, "Critical Gradient Scheduling");
  await eventually(ui.texts("empty"), ["Nothing within these filters. Search without the filters for 1 result."]);
  await ui.button("Search without the filters").click();
  await eventually(ui.titles, ["Critical Gradient Scheduling."]);
});

for (const reference of ["T. Filler. Paxos for small islands. In Proc. ISLE, pages 1-9, 2009.", "Paxos for smal islands"]) {
  browserTest(`sorted by date, a reference with a mistake has its paper first: ${reference}`, async (ui) => {
    const first = async () => (await ui.titles())[0];
    const sort = ui.page.getByLabel("Sort by");
    await ui.open("?q=islands&sort=newest");
    await ui.hasTotal("3 results");
    await ui.paste(ui.input, reference);
    await eventually(first, PAXOS);
    assert.equal(await sort.inputValue(), "relevance");
    await ui.input.fill("islands");
    await eventually(first, "Small Islands and Their Birds.");
    assert.equal(await sort.inputValue(), "newest");
  });
}

browserTest("an order that is chosen for a corrected query holds", async (ui) => {
  await ui.open("?q=Paxos+for+smal+islands");
  await ui.hasTotal("2 results");
  await ui.page.getByLabel("Sort by").selectOption("newest");
  await eventually(ui.titles, ["Paxos for Small Islands Revisited Again.", PAXOS]);
});

browserTest("years can be typed into the menus, at any pace and in either order", async (ui) => {
  const { keyboard } = ui.page;
  await ui.open("?q=lattice");
  await ui.page.getByLabel("From year").focus();
  await keyboard.type("2015", { delay: 120 });
  await keyboard.press("Tab");
  await keyboard.type("2020");
  await ui.hasTotal("18 results");
  assert.equal(ui.params().year, "2015..2020");

  await keyboard.press("Shift+Tab");
  await keyboard.type("2022");
  await keyboard.press("Tab");
  await keyboard.type("2030");
  await eventually(ui.params, { q: "lattice", year: "2022..2030" });
  await ui.hasTotal("9 results");
});

browserTest("a double click is one change", async (ui) => {
  await ui.embed(`<pubdex-search query="lattice"></pubdex-search>
    <script>changes = 0; addEventListener("pubdex-change", () => changes++)</script>`);
  const targets = [
    [ui.button("WOW, 30 results"), "30 results"],
    [ui.page.locator('[data-year="2012"]'), "2 results"],
    [ui.part("chip").first(), "3 results"],
  ];
  for (const [index, [target, total]] of targets.entries()) {
    await ui.doubleClick(target);
    await ui.hasTotal(total);
    assert.equal(await ui.page.evaluate("changes"), index + 1);
  }
});

browserTest("the down arrow waits for the reply, and goes to its first hit", async (ui) => {
  await ui.openProxied("?q=lattice");
  await ui.hasTotal("45 results");
  const slow = holdBack(ui, isSearch("q", "zebras"));
  await ui.input.fill("zebras");
  await ui.input.press("ArrowDown");
  await slow.release();
  await ui.hasFocus(ui.page.getByRole("link", { name: "Gradient Descent for Zebras." }));
});

browserTest("typing after the down arrow keeps the focus in the box", async (ui) => {
  await ui.openProxied();
  await ui.input.waitFor();
  const slow = holdBack(ui, isRoute("search"));
  await ui.input.fill("zebr");
  await ui.input.press("ArrowDown");
  await ui.page.keyboard.type("as");
  await slow.release();
  await ui.hasTotal("1 result");
  await ui.hasFocus(ui.input);
});

browserTest("Back and Reload return to the same place in the list", async (ui) => {
  const hit = ui.part("hit").nth(40);
  await ui.open();
  await ui.input.fill("latt");
  await ui.hasTotal("45 results");
  for (const count of [40, 45]) {
    await ui.button("More results").click();
    await eventually(() => ui.part("hit").count(), count);
  }
  // It is closed again after Back, which makes the list shorter.
  await ui.button("Details").first().click();
  await ui.part("record").first().waitFor();
  await hit.evaluate((node) => node.scrollIntoView({ block: "center" }));
  const [key, { y }] = [await hit.getAttribute("data-key"), await hit.boundingBox()];
  const place = async () => [await hit.getAttribute("data-key"), Math.abs((await hit.boundingBox()).y - y) < 2];
  const before = [key, true];
  await hit.locator('[part="authors"] button').first().click();
  await ui.part("person").waitFor();
  assert.ok((await ui.part("person").boundingBox()).y > 0);
  await ui.page.goBack();
  await ui.hasTotal("45 results");
  await eventually(place, before);
  await ui.page.reload();
  await eventually(place, before);
});

browserTest("Back returns to a list that was still being typed", async (ui) => {
  await ui.open();
  await ui.input.fill("sat");
  await ui.hasTotal("5 results");
  await ui.button("LOGIC").first().click();
  await eventually(ui.params, { venue: "LOGIC" });
  await ui.page.goBack();
  await ui.hasTotal("5 results");
});

browserTest("says what else it searched for, and passes on the server's hints", async (ui) => {
  await ui.open("?q=GNN");
  await ui.hasTotal("3 results");
  assert.match(await ui.part("expanded").textContent(), /^Also searched for “graph neural networks?”\.$/);
  for (const query of ["paxos NOT islands", "paxos year:1950"]) {
    const { hints } = await ui.pubdex.api(`search?q=${query}`);
    assert.ok(hints.length);
    await ui.open(`?q=${query}`);
    await eventually(ui.texts("hint"), hints);
  }
});

browserTest("marks the hit that a reference cites, and none if it cites no record", async (ui) => {
  await ui.open("?q=Quill, A., Thorn, B.: Critical gradient scheduling. J. Odd Things 7(2), 11-19 (2023)");
  await ui.part("hit").first().locator('[part="cited"]').waitFor();
  assert.equal(await ui.part("hit").first().getAttribute("data-key"), "journals/jot/Quill23");
  assert.deepEqual(await ui.texts("notice")(), []);
  await ui.paste(ui.input, "Quill, A.: Critical gradient poetry in motion. J. Odd Things 7(2), 11-19 (2023)");
  await ui.page.getByText("Showing partial matches.").waitFor();
  assert.equal(await ui.part("cited").count(), 0);
});
