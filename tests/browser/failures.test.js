// Slow, failing and changing servers.

import assert from "node:assert/strict";

import { TURTLE, papers, turtleOf } from "./fixture.js";
import { answerWith, browserTest, eventually, holdBack, isRoute, isSearch, refusal, spoil } from "./harness.js";

const ZEBRAS = "Gradient Descent for Zebras.";
const NOT_PUBDEX = "Something other than the search server answered.";
const LOGIN_PAGE = "<!doctype html><h1>Please log in</h1>";

const FAILURES = [
  ["refuses", refusal(400, "<b>Too costly.</b>"), "<b>Too costly.</b>"],
  ["is down", (response) => response.destroy(), "The server could not be reached."],
  ["is behind a proxy that fails", answerWith(502, "text/html", LOGIN_PAGE), "The server answered with status 502."],
  ["is behind a proxy that answers with HTML", answerWith(200, "text/html", LOGIN_PAGE), NOT_PUBDEX],
];

/** Lets outdated replies arrive, as they do when they are too far along to be aborted. */
function disableAborts(page) {
  return page.addInitScript(() => {
    const { fetch } = window;
    window.fetch = (url) => fetch(url);
  });
}

/** Shortens the wait for a server that hangs, until the returned function is called. */
async function hurryTimeouts(page) {
  await page.evaluate(() => {
    window.timeout = AbortSignal.timeout;
    AbortSignal.timeout = (ms) => window.timeout.call(AbortSignal, ms / 20);
  });
  return () => page.evaluate(() => void (AbortSignal.timeout = window.timeout));
}

for (const [what, answer, message] of [
  ...FAILURES,
  ["answers with other JSON", answerWith(200, "application/json", "{}"), NOT_PUBDEX],
  ["hangs", () => {}, "The server took too long to answer."],
  ["hangs in mid-reply", (response) => response.writeHead(200).write("{"), "The server took too long to answer."],
]) {
  browserTest(`if the server ${what}, a message replaces the hits, and the search can be tried again`, async (ui) => {
    await ui.openProxied("?q=lattice");
    await ui.hasTotal("45 results");
    const mend = spoil(ui, isRoute("search"), answer);
    const calm = what.startsWith("hangs") ? await hurryTimeouts(ui.page) : null;
    await ui.input.fill("zebras");
    await eventually(ui.texts("error"), [`${message} Try again`]);
    assert.deepEqual(await ui.titles(), []);
    mend();
    await calm?.();
    await ui.button("Try again").click();
    await eventually(ui.titles, [ZEBRAS]);
  });
}

browserTest("BibTeX, downloads and other versions say why they failed", async (ui) => {
  await ui.openProxied("?q=harbour");
  await ui.hasTotal("2 results");
  const notes = () => ui.page.locator(".note:not(:empty)").allTextContents();
  for (const [, answer, message] of FAILURES) {
    spoil(ui, () => true, answer);
    await ui.button("Copy BibTeX").first().click();
    await ui.button("Download all as CSV").click();
    await eventually(notes, [`Not copied: ${message} Try again`, `Not downloaded: ${message}`]);
  }
  const mend = spoil(ui, () => true, answerWith(200, "text/plain", LOGIN_PAGE));
  await ui.button("Copy BibTeX").last().click();
  await eventually(async () => (await notes())[1], `Not copied: ${NOT_PUBDEX} Try again`);
  await ui.button("Details").first().click();
  await ui.part("record").getByText(NOT_PUBDEX).waitFor();
  mend();
  await ui.part("record").getByRole("button", { name: "Try again" }).click();
  await ui.part("version").waitFor();
});

browserTest("a widget on a site that the server does not allow says so", async (ui) => {
  const own = await ui.ownPubdex(TURTLE);
  await ui.embed("<pubdex-search></pubdex-search>", own.origin);
  await eventually(ui.texts("error"), ["The server could not be reached, or does not allow this site. Try again"]);
  assert.equal(await ui.style(ui.part("form"), "position"), "relative");
});

browserTest("the element's content shows while the server is down at load, and only then", async (ui) => {
  const mend = spoil(ui, () => true, (response) => response.destroy());
  await ui.embed(`<pubdex-search>The search has not loaded. <a href="">Try again</a></pubdex-search>`, ui.site.proxied);
  const retry = ui.page.getByRole("link", { name: "Try again" });
  await retry.waitFor();
  mend();
  await retry.click();
  await ui.part("hit").first().waitFor();
  assert.equal(await retry.isVisible(), false);
});

browserTest("the page says so if its scripts do not load", async (ui) => {
  spoil(ui, (url) => url.pathname === "/view.js", refusal(502, "down"));
  await ui.openProxied();
  await ui.page.getByText("The search has not loaded.").waitFor();
});

browserTest("a slow reply never replaces a newer one", async (ui) => {
  await disableAborts(ui.page);
  const slow = holdBack(ui, isSearch("q", "lattice"));
  await ui.openProxied();
  await ui.input.fill("lattice");
  await slow.arrived;
  await ui.input.fill("zebras");
  await eventually(ui.titles, [ZEBRAS]);
  await slow.release();
  assert.deepEqual(await ui.titles(), [ZEBRAS]);
});

browserTest("a slow page of more results is not added to a newer search", async (ui) => {
  await disableAborts(ui.page);
  const slow = holdBack(ui, isSearch("offset", "20"));
  await ui.openProxied("?q=lattice");
  await ui.button("More results").click();
  await slow.arrived;
  await ui.input.fill("zebras");
  await eventually(ui.titles, [ZEBRAS]);
  await slow.release();
  assert.deepEqual(await ui.titles(), [ZEBRAS]);
});

browserTest("if more results fail, the list stays", async (ui) => {
  const mend = spoil(ui, isSearch("offset", "20"), refusal(503, "busy"));
  await ui.openProxied("?q=lattice");
  await ui.button("More results").click();
  await eventually(ui.texts("error"), ["Busy. Try again"]);
  assert.equal(await ui.part("hit").count(), 20);
  assert.deepEqual(ui.params(), { q: "lattice" });
  mend();
  await ui.button("Try again").click();
  await eventually(() => ui.part("hit").count(), 40);
  assert.deepEqual(await ui.texts("error")(), []);
});

browserTest("after an update of the index, more results repeat no hit and miss none", async (ui) => {
  const all = papers(
    Array.from({ length: 55 }, (_, index) => `Moss ${index}.`),
    (index) => ({ year: 1970 + index }),
  );
  const own = await ui.ownPubdex(turtleOf(all.slice(0, 30)));
  await ui.page.goto(own.origin);
  await ui.hasTotal("30 results");
  const before = await ui.titles();
  own.index({ "fixture.ttl": turtleOf(all) }, "fixture.ttl");
  await eventually(async () => (await own.api("search?limit=0")).total, 55);

  for (const count of [45, 55]) {
    await ui.button("More results").click();
    await eventually(() => ui.part("hit").count(), count);
  }
  const after = await ui.titles();
  assert.deepEqual(after.slice(0, 20), before);
  assert.deepEqual(after.sort(), all.map(({ title }) => title).sort());
  await ui.hasTotal("55 results");
  assert.equal(await ui.part("more").isVisible(), false);
});
