// The page that checks a bibliography: it takes the text or the file, and asks the server.

import { MAX_BIBLIOGRAPHY_BYTES, messageOf, postBibliography } from "./api.js";
import { button, element, fill, ignoreRepeatedClicks } from "./dom.js";
import { renderReport, summaryOf } from "./verify-report.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
const chooser = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
const published = /** @type {HTMLInputElement} */ (form.querySelector("#published"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const output = /** @type {HTMLElement} */ (document.querySelector("#report"));

/** @type {File | null} What the box shows, until it is edited. The box would lose its BOM and line ends. */
let file = null;
let controller = new AbortController();

/** Drops the report, and any that is on its way. */
function reset() {
  controller.abort();
  controller = new AbortController();
  fill(status);
  fill(output);
}

/** @param {import("./dom.js").Child[]} children */
function showError(...children) {
  fill(status, element("span", { class: "error" }, ...children));
}

/** @param {Blob} bibliography */
function refuseIfTooLarge({ size }) {
  const isTooLarge = size > MAX_BIBLIOGRAPHY_BYTES;
  if (isTooLarge) showError("This page checks up to 1 MiB. Split the bibliography, or run pubdex verify on it.");
  return isTooLarge;
}

async function check() {
  reset();
  const { signal } = controller;
  const bibliography = file ?? new Blob([box.value]);
  if (refuseIfTooLarge(bibliography)) return;
  fill(status, "Checking…");
  try {
    const params = { file: file?.name ?? "", fix: 1, published: Number(published.checked) };
    const report = await postBibliography(bibliography, params, signal);
    if (signal.aborted) return;
    fill(status, summaryOf(report));
    fill(output, ...renderReport(report, file?.name));
  } catch (error) {
    const retry = () => {
      status.focus();
      check();
    };
    if (!signal.aborted) showError(messageOf(error), " ", button({ class: "link" }, retry, "Try again"));
  }
}

/** @param {File | undefined} chosen */
async function take(chosen) {
  if (!chosen) return;
  reset();
  if (refuseIfTooLarge(chosen)) return;
  try {
    // A copy, since a browser refuses to read a file again once it has been edited.
    file = new File([await chosen.arrayBuffer()], chosen.name);
  } catch {
    showError(`${chosen.name} could not be read.`);
    return;
  }
  box.value = await file.text();
  await check();
}

/** @param {DragEvent} event */
function carriesFiles(event) {
  return Boolean(event.dataTransfer?.types.includes("Files"));
}

ignoreRepeatedClicks(output);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
box.addEventListener("input", (event) => {
  file = null;
  reset();
  if (/^insertFrom(Paste|Drop)$/.test(/** @type {InputEvent} */ (event).inputType) && box.value.trim()) check();
});
published.addEventListener("change", () => {
  if (box.value.trim()) check();
});
chooser.addEventListener("change", async () => {
  await take(chooser.files?.[0]);
  // Or choosing the same file again, after editing it, would be no change.
  chooser.value = "";
});
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  box.classList.add("awaiting-drop");
});
addEventListener("dragleave", () => box.classList.remove("awaiting-drop"));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  box.classList.remove("awaiting-drop");
  take(event.dataTransfer?.files[0]);
});
