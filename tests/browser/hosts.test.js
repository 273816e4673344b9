// The widget on other people's pages: their scripts, layouts, colours and screens.

import assert from "node:assert/strict";

import { ADA, ARABIC, HEBREW } from "./fixture.js";
import { PHONE, browserTest, eventually } from "./harness.js";

const WIDGET = `<pubdex-search query="lattice"></pubdex-search>`;

/** The WCAG contrast of an element's text, painted on its background and that on the page's. */
function contrastOf(locator) {
  return locator.evaluate((node) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    function luminanceAfterPainting(color) {
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => (value / 255) ** 2.2);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    }
    const { color, backgroundColor } = getComputedStyle(node);
    const layers = [getComputedStyle(document.body).backgroundColor, backgroundColor, color];
    const [, behind, text] = layers.map(luminanceAfterPainting);
    return Math.max(behind / text, text / behind);
  });
}

/** The box of each occurrence of `text` in an element. */
function boxesOf(locator, text) {
  return locator.evaluate((node, wanted) => {
    const boxes = [];
    for (const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
      for (const { index } of walker.currentNode.data.matchAll(new RegExp(wanted, "g"))) {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + wanted.length);
        boxes.push(range.getBoundingClientRect().toJSON());
      }
    }
    return boxes;
  }, text);
}

browserTest("a state that a script sets before the widget has loaded is searched, and so are later ones", async (ui) => {
  await ui.embed(`${WIDGET}<script>document.querySelector("pubdex-search").state = { query: "zebras" }</script>`);
  await ui.hasTotal("1 result");
  const widget = ui.page.locator("pubdex-search");
  for (const [state, total] of [
    [{ query: "gradient" }, "2 results"],
    [{ choices: [{ field: "author", value: ADA.name }] }, "16 results"],
    [{ query: "lattice", sort: 7, choices: [null, { field: "x", value: "y" }], years: {}, shown: "many" }, "45 results"],
    [{ query: "lattice", choices: null, years: { from: 2012, to: 2011 } }, "6 results"],
  ]) {
    await widget.evaluate((node, given) => void (node.state = given), state);
    await ui.hasTotal(total);
  }
  await ui.input.fill("tides");
  await eventually(() => widget.evaluate((node) => node.state.query), "tides");
});

const SHRINKING_HOSTS = {
  "a flex item": `<div style="display: flex"><nav>Menu</nav><div>${WIDGET}</div></div>`,
  "a centred column": `<div style="display: flex; flex-direction: column; align-items: center"><div>${WIDGET}</div></div>`,
  "a float": `<div style="float: left">${WIDGET}</div>`,
  "a table cell": `<table><tr><td>Menu</td><td>${WIDGET}</td></tr></table>`,
  "an inline block": `<span style="display: inline-block">${WIDGET}</span>`,
};

browserTest("has a usable width in a box that shrinks to its content, and does not overflow it", async (ui) => {
  for (const [name, host] of Object.entries(SHRINKING_HOSTS)) {
    await ui.embed(host);
    await ui.hasTotal("45 results");
    for (const width of [1000, 360]) {
      await ui.page.setViewportSize({ width, height: 700 });
      assert.ok((await ui.input.boundingBox()).width > width * 0.7, `${name} at ${width}`);
      assert.equal(await ui.scrollsSideways(), false, `${name} at ${width}`);
    }
  }
});

browserTest("is readable on light and dark pages, whatever colour scheme they declare, and as they switch", async (ui) => {
  await ui.embed(`<body style="background: #111; color: #eee">${WIDGET}`);
  await ui.button("WOW, 30 results").click();
  await ui.hasTotal("30 results");
  const samples = [ui.input, ui.part("sort"), ui.part("more"), ui.part("chip"), ui.part("action"), ui.part("details")];
  samples.push(ui.page.getByRole("button", { pressed: true }), ui.page.locator("option:enabled"));
  const readable = () => Promise.all(samples.map(async (sample) => (await contrastOf(sample.first())) >= 4.5));
  for (const style of [
    "background: #111; color: #eee",
    "background: white; color: black; color-scheme: dark",
    "background: #102a43; color: oklch(0.9 0.03 250); color-scheme: light",
    "background: ivory; color: #333",
  ]) {
    await ui.page.evaluate((text) => document.body.setAttribute("style", text), style);
    await eventually(readable, samples.map(() => true));
  }
});

browserTest("a right-to-left title reads from the right, wherever its Latin word stands", async (ui) => {
  await ui.embed(`<pubdex-search query="bert"></pubdex-search>`);
  await ui.hasTotal("2 results");
  for (const title of [ARABIC, HEBREW]) {
    const heading = ui.part("title").filter({ hasText: title });
    const lefts = await Promise.all(title.split(" ").map(async (word) => (await boxesOf(heading, word))[0].left));
    assert.deepEqual(lefts, [...lefts].sort((a, b) => b - a));
  }
});

browserTest(
  "on a phone, all filters are in view",
  async (ui) => {
    await ui.open(`?author=${ADA.name}&author=Chloé+Marsh&venue=J.+Odd+Things&type=article&year=2011..2020`);
    await ui.hasTotal("10 results");
    assert.equal(await ui.part("chip").count(), 5);
    for (const chip of [...(await ui.part("chip").all()), ui.button("Clear all")]) {
      const { x, width } = await chip.boundingBox();
      assert.ok(x >= 0 && x + width <= PHONE.viewport.width);
    }
    assert.equal(await ui.scrollsSideways(), false);
  },
  PHONE,
);

browserTest("no line of names or details starts with a separator, at any width", async (ui) => {
  await ui.embed(`<pubdex-search query="telescope"></pubdex-search>`);
  await ui.button("and 4 more").click();
  for (let width = 200; width <= 360; width += 8) {
    await ui.page.locator("pubdex-search").evaluate((node, pixels) => void (node.style.width = `${pixels}px`), width);
    const { x } = await ui.part("hit").boundingBox();
    const separators = [...(await boxesOf(ui.part("authors"), ",")), ...(await boxesOf(ui.part("details"), "·"))];
    assert.equal(separators.length, 14);
    assert.ok(separators.every(({ left }) => left > x + 10), `at ${width}px`);
  }
});
