// Gives each test a fresh browser page, and fails it on any script error or policy violation.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { PATIENCE_MS, driver } from "./browsers.js";
import { MARKUP_JSON, TURTLE } from "./fixture.js";
import { startPubdex, startSite } from "./servers.js";

export const PHONE = { viewport: { width: 360, height: 640 }, ...driver.phone };
export const WITH_CLIPBOARD = driver.clipboard;

let browser, pubdex, site;

before(async () => {
  site = await startSite();
  pubdex = await startPubdex({ "fixture.ttl": TURTLE, "markup.jsonl": MARKUP_JSON }, "--allow-origin", site.origin);
  browser = await driver.launch();
});

after(async () => {
  await browser?.close();
  site?.stop();
  await pubdex?.stop();
});

/** Asserts that `read` comes to return `expected`. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) {
    await sleep(25);
    actual = await read();
  }
  assert.deepEqual(actual, expected);
}

/** The search interface, in the terms that tests use. */
function controls(page) {
  const part = (name) => page.locator(`[part~="${name}"]`);
  const texts = (name) => () => part(name).allTextContents();
  return {
    part,
    texts,
    input: page.getByRole("searchbox", { name: "Search publications" }),
    button: (name) => page.getByRole("button", { name, exact: true }),
    titles: texts("title"),
    params: () => Object.fromEntries(new URL(page.url()).searchParams),
    hasTotal: (total) => eventually(() => page.getByRole("status").allTextContents(), [total]),
    hasFocus: (locator) => eventually(() => locator.evaluate((node) => node.matches(":focus")), true),
    paste: (locator, text) =>
      locator.evaluate((node, pasted) => {
        node.value = pasted;
        node.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
      }, text),
    tap: driver.tap,
    doubleClick: driver.doubleClick,
    download: driver.download,
    scrollsSideways: () => page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth),
    style: (locator, name) => locator.evaluate((node, property) => getComputedStyle(node)[property], name),
  };
}

/** `contextOptions` are Playwright's, such as `viewport` and `colorScheme`. */
export function browserTest(name, run, contextOptions = {}) {
  test(name, async (t) => {
    const dark = driver.needsLaunchForDark && contextOptions.colorScheme === "dark" ? await driver.launch(true) : null;
    const context = await (dark ?? browser).newContext(contextOptions);
    t.after(() => (dark ?? context).close());
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    Object.assign(site, { upstream: pubdex.origin, intercept: null });

    const problems = [];
    const origins = new Set([pubdex.origin, site.origin]);
    page.on("pageerror", ({ message }) => {
      if (!driver.isNetworkNote?.(message)) problems.push(message);
    });
    page.on("request", (request) => {
      const { origin } = new URL(request.url());
      if (!origins.has(origin)) problems.push(`request to ${origin}`);
    });
    await page.exposeFunction("reportViolation", (violation) => problems.push(violation));
    await page.addInitScript(() => {
      addEventListener("securitypolicyviolation", (event) => {
        window.reportViolation(`${event.violatedDirective} blocked ${event.blockedURI}`);
      });
    });

    /** Opens the search page. */
    const open = (search = "") => page.goto(`${pubdex.origin}/${search}`);
    /** Opens it through the site's proxy, where `site.intercept` can spoil the replies. */
    const openProxied = (search = "") => page.goto(`${site.proxied}/${search}`);
    /** Opens a page of another origin that loads the widget by its one tag. */
    function embed(body, server = pubdex.origin) {
      site.html = `<!doctype html><title>A lab</title><meta name="viewport" content="width=device-width">
        <script type="module" src="${server}/widget.js"></script>${body}`;
      return page.goto(site.origin);
    }
    /** A server for this test alone. */
    async function ownPubdex(turtle) {
      const own = await startPubdex({ "fixture.ttl": turtle });
      t.after(() => own.stop());
      origins.add(own.origin);
      return own;
    }
    await run({ page, pubdex, site, open, openProxied, embed, ownPubdex, ...controls(page) });
    assert.deepEqual(problems, []);
  });
}

/** Holds back the proxied requests that match. `arrived` resolves at the first; `release` lets them through. */
export function holdBack({ page, site: proxy }, matches) {
  const held = [];
  const arrived = new Promise((resolve) => {
    proxy.intercept = (url, response, pass) => (matches(url) ? resolve(held.push(pass)) : pass());
  });
  async function release() {
    await arrived;
    proxy.intercept = null;
    for (const pass of held) pass();
    // A reply that is rightly ignored leaves nothing to wait for.
    await page.waitForTimeout(300);
  }
  return { arrived, release };
}

/** Has the proxy answer the requests that match by itself, until the returned function is called. */
export function spoil({ site: proxy }, matches, answer) {
  proxy.intercept = (url, response, pass) => (matches(url) ? answer(response) : pass());
  return () => (proxy.intercept = null);
}

export const answerWith = (status, type, body) => (response) => response.writeHead(status, { "content-type": type }).end(body);
export const refusal = (status, error) => answerWith(status, "application/json", JSON.stringify({ error }));
export const isRoute = (route) => (url) => url.pathname === `/api/${route}`;
export const isSearch = (name, value) => (url) => isRoute("search")(url) && url.searchParams.get(name) === value;
