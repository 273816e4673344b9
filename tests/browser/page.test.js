import assert from "node:assert/strict";

import { ADA, BORIS, MARKUP, RECORD_COUNT } from "./fixture.js";
import { PHONE, WITH_CLIPBOARD, browserTest, eventually } from "./harness.js";

const EVERYTHING = `${RECORD_COUNT} results`;
const SCHEDULING = "Critical Gradient Scheduling.";
const ZEBRAS = "Gradient Descent for Zebras.";

browserTest("opens on the newest records, ready for typing, under a strict policy", async (ui) => {
  const response = await ui.open();
  assert.match(response.headers()["content-security-policy"], /default-src 'none'; script-src 'self'; style-src 'self'/);
  await ui.hasTotal(EVERYTHING);
  assert.match(await ui.part("details").first().textContent(), /2024/);
  await ui.hasFocus(ui.input);
});

browserTest("searches as you type, and highlights the matches", async (ui) => {
  await ui.open();
  await ui.input.pressSequentially("gradi");
  await ui.hasTotal("2 results");
  await ui.input.pressSequentially("ent quill");
  await eventually(ui.titles, [SCHEDULING]);
  await eventually(ui.texts("mark"), ["Gradient", "Quill"]);
  assert.deepEqual(await ui.texts("authors")(), ["Ada Quill 0002, Boris Thorn"]);
  assert.equal(await ui.page.getByRole("link", { name: "DOI" }).getAttribute("href"), "https://doi.org/10.5555/jot.2023.7");
});

browserTest("facets narrow the results, and are undone by a second click or their chips", async (ui) => {
  await ui.open("?q=lattice");
  await ui.button("Conference paper, 30 results").click();
  await ui.hasTotal("30 results");
  await ui.page.getByRole("button", { name: "Conference paper, 30 results", pressed: true }).click();
  await ui.hasTotal("45 results");

  await ui.button("J. Odd Things, 15 results").click();
  await ui.hasTotal("15 results");
  await ui.button(`${ADA.name}, 15 results`).click();
  await eventually(ui.params, { q: "lattice", venue: "J. Odd Things", author: ADA.name, pid: ADA.pid });
  await ui.button("Remove filter Venue J. Odd Things").click();
  await eventually(ui.params, { q: "lattice", author: ADA.name, pid: ADA.pid });
  await ui.button(`Remove filter Author ${ADA.name}`).click();
  await ui.hasTotal("45 results");
});

browserTest("an author's name, in a hit or a suggestion, lists that author's records", async (ui) => {
  await ui.open("?q=scheduling");
  await ui.button(ADA.name).click();
  await ui.hasTotal("16 results");
  assert.deepEqual(ui.params(), { author: ADA.name, pid: ADA.pid });

  await ui.open("?q=bori");
  await ui.button("Search by Author Boris Thorn").click();
  await eventually(ui.params, { author: BORIS.name, pid: BORIS.pid });
  await ui.hasTotal("32 results");
  assert.equal(await ui.input.inputValue(), "");
});

browserTest("a long list of authors is folded, except for those that match", async (ui) => {
  await ui.open("?q=telescope+nson");
  await ui.hasTotal("1 result");
  assert.match(await ui.part("authors").textContent(), /Member Json, Member Nson, and 3 more$/);
  await ui.button("and 3 more").click();
  assert.equal(await ui.part("authors").getByRole("button").count(), 14);
});

browserTest("the histogram filters by click, drag and menu, and keeps all its years", async (ui) => {
  const column = (year) => ui.page.locator(`[data-year="${year}"]`);
  await ui.open("?q=lattice");
  await column(2012).click();
  await ui.hasTotal("3 results");
  assert.equal(ui.params().year, "2012");
  assert.equal(await ui.part("bar").count(), 15);
  await column(2012).click();
  await ui.hasTotal("45 results");

  await column(2018).dragTo(column(2015));
  await ui.hasTotal("12 results");
  assert.equal(ui.params().year, "2015..2018");
  await ui.page.getByLabel("To year").selectOption("2024");
  await ui.hasTotal("30 results");
});

browserTest("sorts by year", async (ui) => {
  await ui.open("?q=gradient");
  await ui.page.getByLabel("Sort by").selectOption("oldest");
  await eventually(ui.titles, [ZEBRAS, SCHEDULING]);
  await ui.page.getByLabel("Sort by").selectOption("newest");
  await eventually(ui.titles, [SCHEDULING, ZEBRAS]);
});

browserTest("more results are added until all are there, and survive a reload", async (ui) => {
  const distinctHits = async () => new Set(await ui.titles()).size;
  await ui.open("?q=lattice");
  await eventually(distinctHits, 20);
  await ui.button("More results").click();
  await eventually(distinctHits, 40);
  await ui.hasFocus(ui.part("title").nth(20).locator("a"));
  await ui.page.reload();
  await eventually(distinctHits, 40);
  await ui.button("More results").click();
  await eventually(distinctHits, 45);
  assert.equal(await ui.part("more").isVisible(), false);
});

browserTest(
  "copies BibTeX",
  async (ui) => {
    await ui.open("?q=scheduling");
    await ui.button("Copy BibTeX").click();
    await ui.page.getByText("Copied", { exact: true }).waitFor();
    assert.match(await ui.page.evaluate(() => navigator.clipboard.readText()), /^@article\{.*Quill23,.*Scheduling/s);
  },
  WITH_CLIPBOARD,
);

browserTest("shows BibTeX, selected, where there is no clipboard", async (ui) => {
  await ui.page.addInitScript(() => delete Navigator.prototype.clipboard);
  await ui.open("?q=scheduling");
  await ui.button("Copy BibTeX").click();
  await ui.hasFocus(ui.part("bibtex"));
  const selected = await ui.part("bibtex").evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.match(selected, /^@article\{.*Quill23,.*\}\s*$/s);
});

browserTest("says when it corrected the query, shows partial matches, or found nothing", async (ui) => {
  await ui.open("?q=gradiant+scheduling");
  await eventually(ui.texts("notice"), ["Nothing matches “gradiant scheduling”. Showing results for gradient scheduling."]);
  assert.deepEqual(await ui.titles(), [SCHEDULING]);
  await ui.button("gradient scheduling").click();
  await eventually(ui.texts("notice"), []);
  assert.equal(await ui.input.inputValue(), "gradient scheduling");

  await ui.input.fill("critical scheduling zebras");
  await eventually(ui.texts("notice"), [
    "No publication has every word of “critical scheduling zebras”. Showing partial matches.",
  ]);
  await ui.input.fill("xqzjvkw");
  await ui.hasTotal("0 results");
  assert.match(await ui.part("empty").textContent(), /^Nothing matches “xqzjvkw”/);
});

browserTest("a few full matches come before related records, and a hint says so", async (ui) => {
  const abstracts = { Every: "Kelp and an otter near a forest", Most: "Kelp forest, kelp forest" };
  // Related records are added only in an index of 1,000 records.
  for (let number = 0; number < 1000; number++) abstracts[`Filler ${number}`] = "Moss";
  const turtle = Object.entries(abstracts).map(
    ([title, abstract]) => `[] dc:title "${title}" ; dc:creator "Tam Filler" ; dc:abstract "${abstract}" .`,
  );
  const own = await ui.ownPubdex(["@prefix dc: <http://purl.org/dc/terms/> .", ...turtle].join("\n"));
  await ui.page.goto(`${own.origin}/?q=kelp+forest+otter`);
  await eventually(ui.titles, ["Every", "Most"]);
  assert.deepEqual(await ui.texts("notice")(), ["Only 1 record has every word. Related records follow."]);
});

browserTest("the URL holds the state, and nonsense in it is ignored", async (ui) => {
  await ui.open("?q=lattice&venue=WOW&type=inproceedings&year=2011..2012&sort=oldest");
  await ui.hasTotal("4 results");
  assert.equal(await ui.input.inputValue(), "lattice");
  assert.equal(await ui.page.getByLabel("Sort by").inputValue(), "oldest");
  assert.equal(await ui.page.title(), "lattice – WOW – Conference paper – pubdex");
  await ui.button("Clear all").click();
  await eventually(ui.params, { q: "lattice", sort: "oldest" });

  await ui.open("?sort=constructor&year=soon&shown=-3&author=");
  await ui.hasTotal(EVERYTHING);
});

browserTest("Back undoes a filter, then a whole typed query", async (ui) => {
  await ui.open();
  await ui.input.pressSequentially("lattice", { delay: 60 });
  await ui.button("WOW, 30 results").click();
  await ui.hasTotal("30 results");
  await ui.page.goBack();
  await ui.hasTotal("45 results");
  await ui.page.goBack();
  await ui.hasTotal(EVERYTHING);
  assert.equal(await ui.input.inputValue(), "");
  await ui.page.goForward();
  await ui.hasTotal("45 results");
  assert.equal(await ui.input.inputValue(), "lattice");
});

browserTest("works by keyboard", async (ui) => {
  const { keyboard } = ui.page;
  const title = (index) => ui.part("title").nth(index).locator("a");
  await ui.open("?q=gradient");
  await ui.hasTotal("2 results");
  await keyboard.press("/");
  await ui.hasFocus(ui.input);
  for (const [key, target] of [
    ["ArrowDown", title(0)],
    ["ArrowDown", title(1)],
    ["ArrowUp", title(0)],
    ["ArrowUp", ui.input],
  ]) {
    await keyboard.press(key);
    await ui.hasFocus(target);
  }

  await ui.button("WOW, 1 result").press("Enter");
  await eventually(ui.titles, [ZEBRAS]);
  await ui.hasFocus(ui.button("WOW, 1 result"));
  await keyboard.press("Space");
  await ui.hasTotal("2 results");

  await keyboard.press("/");
  await keyboard.press("Escape");
  await ui.hasTotal(EVERYTHING);
  await keyboard.type("journals/jot/Quill23");
  await eventually(ui.titles, [SCHEDULING]);
});

browserTest("markup in records and queries stays text, and only web addresses become links", async (ui) => {
  const injected = ui.page.locator("pubdex-search").locator("img, script, b, i, a[href^=javascript]");
  await ui.open("?q=escaping");
  await eventually(ui.titles, [MARKUP.title]);
  assert.deepEqual(await ui.part("title").locator("mark").allTextContents(), ["Escaping"]);
  assert.deepEqual(await ui.texts("authors")(), [MARKUP.author]);
  assert.equal(await ui.part("title").getByRole("link").getAttribute("href"), "https://dblp.org/rec/journals/sl/Bold21");
  await ui.button(`${MARKUP.venue}, 1 result`).waitFor();
  await ui.button("Details").click();
  assert.deepEqual(await ui.texts("abstract")(), [MARKUP.title]);
  assert.equal(await injected.count(), 0);

  await ui.open(`?${new URLSearchParams({ author: MARKUP.author, venue: MARKUP.venue })}`);
  await eventually(ui.titles, [MARKUP.title]);
  await ui.input.fill("<img src=xqzjvkw> <b>wvqxzk</b>");
  await ui.page.getByText("“<img src=xqzjvkw> <b>wvqxzk</b>”").waitFor();
  assert.equal(await injected.count(), 0);
  assert.equal(await ui.page.evaluate(() => window.injected), undefined);
});

browserTest(
  "fits a phone, with the facets behind a button",
  async (ui) => {
    await ui.open("?q=lattice");
    await ui.hasTotal("45 results");
    assert.equal(await ui.part("facets").isVisible(), false);
    await ui.tap(ui.button("Filters"));
    await ui.tap(ui.button("WOW, 30 results"));
    await ui.hasTotal("30 results");
    assert.equal(await ui.scrollsSideways(), false);
  },
  { ...PHONE, viewport: { width: 320, height: 640 } },
);

for (const colorScheme of ["light", "dark"]) {
  browserTest(
    `follows the system's ${colorScheme} mode`,
    async (ui) => {
      const red = async (property) => Number(/\d+/.exec(await ui.style(ui.input, property))[0]);
      await ui.open();
      await ui.input.waitFor();
      assert.equal((await red("color")) > (await red("backgroundColor")) ? "dark" : "light", colorScheme);
    },
    { colorScheme },
  );
}

browserTest("works under a path prefix", async (ui) => {
  const urls = [];
  ui.page.on("request", (request) => urls.push(request.url()));
  await ui.page.goto(`${ui.site.proxied}/`);
  await ui.input.fill("zebras");
  await eventually(ui.titles, [ZEBRAS]);
  assert.equal(ui.page.url(), `${ui.site.proxied}/?q=zebras`);
  assert.deepEqual(urls.filter((url) => !url.startsWith(ui.site.proxied)), []);
});
