// The browser that PUBDEX_BROWSER names, chromium by default, as it is installed on PATH, and what
// Playwright does differently in each.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium, firefox } from "playwright-core";

export const PATIENCE_MS = 15_000;

const downloads = mkdtempSync(join(tmpdir(), "pubdex-downloads-"));
process.on("exit", () => rmSync(downloads, { recursive: true, force: true }));

function findProgram(...names) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find(existsSync);
  return found ?? assert.fail(`The browser tests need ${names[0]} on PATH.`);
}

const chromiumDriver = {
  phone: { hasTouch: true, isMobile: true },
  clipboard: { permissions: ["clipboard-read", "clipboard-write"] },
  launch: () =>
    chromium.launch({
      executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    }),
  tap: (locator) => locator.tap(),
  // Slow enough for a reply to come between the clicks.
  doubleClick: (locator) => locator.dblclick({ delay: 60 }),
  async download(locator) {
    const [download] = await Promise.all([locator.page().waitForEvent("download"), locator.click()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  },
};

// An unpatched Firefox is driven through WebDriver BiDi, where Playwright has no touch, permissions or
// media emulation, makes every click a first one, and does not report the download of a blob.
const firefoxDriver = {
  phone: {},
  clipboard: {},
  needsLaunchForDark: true,
  // Its notes on requests that fail arrive as if they were errors in a script.
  isNetworkNote: (message) => /The Same Origin Policy disallows|^Loading module from/.test(message),
  launch: (isDark = false) =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("firefox-esr", "firefox"),
      downloadsPath: downloads,
      firefoxUserPrefs: {
        "ui.systemUsesDarkTheme": Number(isDark),
        "dom.events.testing.asyncClipboard": true,
        "app.normandy.enabled": false,
        "datareporting.healthreport.uploadEnabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "toolkit.telemetry.enabled": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        // What else it would fetch in the background, it cannot look up.
        "network.dns.disabled": true,
      },
    }),
  tap: (locator) => locator.click(),
  async doubleClick(locator) {
    await locator.evaluate((node) => {
      const clickAgain = ({ clientX, clientY }) => {
        const event = new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true });
        setTimeout(() => root.elementFromPoint(clientX, clientY).dispatchEvent(event));
      };
      const root = node.getRootNode();
      root.addEventListener("click", clickAgain, { once: true });
    });
    await locator.click();
  },
  async download(locator) {
    await locator.click();
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
      // The file is empty until its ".part" twin replaces it.
      const name = readdirSync(downloads).find((file) => !file.endsWith(".part"));
      if (!name || !statSync(join(downloads, name), { throwIfNoEntry: false })?.size) continue;
      const text = readFileSync(join(downloads, name), "utf8");
      rmSync(join(downloads, name));
      return { name, text };
    }
    assert.fail("Nothing was downloaded.");
  },
};

export const driver =
  { chromium: chromiumDriver, firefox: firefoxDriver }[process.env.PUBDEX_BROWSER || "chromium"] ??
  assert.fail("PUBDEX_BROWSER must be chromium or firefox.");
