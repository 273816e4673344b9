import assert from "node:assert/strict";

import { ADA, MARKUP } from "./fixture.js";
import { WITH_CLIPBOARD, browserTest, eventually } from "./harness.js";

browserTest("searches within its filter, and leaves the host's URL alone", async (ui) => {
  await ui.embed(`<pubdex-search filter="pid:${ADA.pid}"></pubdex-search>`);
  await ui.hasTotal("16 results");
  await ui.input.pressSequentially("gradi");
  await eventually(ui.titles, ["Critical Gradient Scheduling."]);
  await ui.button("Boris Thorn").click();
  await ui.button("Remove filter Author Boris Thorn").click();
  await ui.hasTotal("16 results");
  assert.equal(ui.page.url(), `${ui.site.origin}/`);
});

browserTest("takes its settings from attributes, and follows their changes", async (ui) => {
  await ui.embed(`<pubdex-search query="lattice" sort="oldest" page-size="3" facets="venue" placeholder="Ours"></pubdex-search>`);
  await ui.hasTotal("45 results");
  assert.deepEqual((await ui.texts("details")()).map((details) => details.slice(-4)), ["2010", "2010", "2010"]);
  assert.equal(await ui.input.getAttribute("placeholder"), "Ours");
  await eventually(() => ui.part("facets").getByRole("heading").allTextContents(), ["Venue"]);
  await ui.page.locator("pubdex-search").evaluate((widget) => widget.setAttribute("filter", "year:2024"));
  await ui.hasTotal("3 results");
});

browserTest("two on a page keep apart", async (ui) => {
  await ui.embed(`<pubdex-search query="lattice"></pubdex-search><pubdex-search query="gradient"></pubdex-search>`);
  await eventually(ui.texts("total"), ["45 results", "2 results"]);
  await ui.input.last().fill("zebras");
  await eventually(ui.texts("total"), ["45 results", "1 result"]);
});

browserTest("keeps markup as text on a host with no content security policy", async (ui) => {
  await ui.embed(`<pubdex-search query="escaping"></pubdex-search>`);
  await eventually(ui.titles, [MARKUP.title]);
  assert.deepEqual(await ui.texts("authors")(), [MARKUP.author]);
  assert.equal(await ui.page.evaluate(() => window.injected), undefined);
});

browserTest(
  "copies BibTeX from the other origin",
  async (ui) => {
    await ui.embed(`<pubdex-search query="zebras"></pubdex-search>`);
    await ui.button("Copy BibTeX").click();
    await ui.page.getByText("Copied", { exact: true }).waitFor();
    assert.match(await ui.page.evaluate(() => navigator.clipboard.readText()), /^@inproceedings\{.*Zebras/s);
  },
  WITH_CLIPBOARD,
);

browserTest("is styled through custom properties and parts", async (ui) => {
  await ui.embed(
    `<style>
      pubdex-search { --pubdex-accent: rgb(1, 2, 3); --pubdex-mark: rgb(4, 5, 6); font-family: cursive }
      pubdex-search::part(title) { color: rgb(7, 8, 9) }
    </style>
    <pubdex-search query="zebras"></pubdex-search>`,
  );
  await ui.hasTotal("1 result");
  assert.equal(await ui.style(ui.button("Copy BibTeX"), "color"), "rgb(1, 2, 3)");
  assert.match(await ui.style(ui.part("mark"), "backgroundImage"), /rgb\(4, 5, 6\)/);
  assert.equal(await ui.style(ui.part("title"), "color"), "rgb(7, 8, 9)");
  assert.equal(await ui.style(ui.input, "fontFamily"), "cursive");
});

browserTest("no styles leak in or out", async (ui) => {
  const host = `<style>h2, li, input { text-transform: uppercase }</style>
    <div id="host" class="root"><h2>Lab</h2><p><mark>News</mark></p><button class="link">Go</button><input></div>`;
  const hostStyles = () =>
    ui.page.evaluate(() =>
      [...document.querySelectorAll("#host, #host *")].map((node) => {
        const style = getComputedStyle(node);
        return [...style].map((property) => `${property}: ${style.getPropertyValue(property)}`);
      }),
    );
  ui.site.html = `<!doctype html>${host}`;
  await ui.page.goto(ui.site.origin);
  const withoutWidget = await hostStyles();

  await ui.embed(`${host}<pubdex-search query="zebras"></pubdex-search>`);
  await ui.hasTotal("1 result");
  assert.deepEqual(await hostStyles(), withoutWidget);
  assert.equal(await ui.style(ui.part("title"), "textTransform"), "none");
});
