// Starts the browser that PUBDEX_BROWSER names, chromium by default, as it is installed on PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

export const BROWSER = process.env.PUBDEX_BROWSER || "chromium";

function findProgram(...names) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find(existsSync);
  return found ?? assert.fail(`The browser tests need ${names[0]} on PATH.`);
}

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    }),
  // This channel drives an unpatched Firefox, through WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("firefox-esr", "firefox"),
      firefoxUserPrefs: {
        "app.normandy.enabled": false,
        "datareporting.healthreport.uploadEnabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "toolkit.telemetry.enabled": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        // What else it would fetch in the background, it cannot look up.
        "network.dns.disabled": true,
        // Chromium's tests ask for this as a permission, which Firefox does not have.
        "dom.events.testing.asyncClipboard": true,
      },
    }),
};

export function launchBrowser() {
  assert.ok(Object.hasOwn(LAUNCHERS, BROWSER), "PUBDEX_BROWSER must be chromium or firefox.");
  return LAUNCHERS[BROWSER]();
}
