// The page that checks a bibliography.

import assert from "node:assert/strict";

import { answerWith, browserTest, eventually, isRoute, spoil } from "./harness.js";

const BIBTEX = `% My references
@inproceedings{zebras, author = {Boris Thorn}, title = {Gradient Descent for Zebras}, booktitle = {WOW}, year = {2015}}
@inproceedings{islands, author = {T. Filler}, title = {Small Islands and Their Birds}, booktitle = {TMP}, year = {2003}}
@article{invented, author = {No Body}, title = {Quantum <b>Teapots</b> at Scale}, journal = {J. Odd Things}, year = {2020}}
`;
const SUMMARY = "3 entries: 1 differs, 1 not found, 1 verified";

const box = (ui) => ui.page.getByRole("textbox", { name: "Bibliography" });
const entries = (ui, status) => ui.page.locator(`[data-status="${status}"]`);

const check = (ui, text) => ui.paste(box(ui), text);

function drop(ui, name, text) {
  return box(ui).evaluate(
    (node, file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      node.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, text },
  );
}

browserTest("checks pasted BibTeX, shows what differs, and downloads the mended file", async (ui) => {
  await ui.open();
  await ui.page.getByRole("link", { name: "Check references" }).click();
  await ui.page.waitForURL("**/verify.html");
  await check(ui, BIBTEX);
  await ui.hasTotal(SUMMARY);
  assert.match(await entries(ui, "differs").textContent(), /^Differs zebras line 2/);
  assert.deepEqual(await entries(ui, "differs").locator("tbody :is(th, td)").allTextContents(), ["Year", "2015", "2019"]);
  assert.match(await entries(ui, "not-found").textContent(), /Teapots/);
  assert.equal(await ui.page.locator("main b").count(), 0);
  assert.equal(await entries(ui, "verified").isVisible(), false);
  const mended = await ui.download(ui.button("Download the mended file"));
  assert.deepEqual(mended, { name: "references-mended.bib", text: BIBTEX.replace("2015", "2019") });

  await box(ui).press("x");
  await eventually(() => entries(ui, "differs").count(), 0);
  await ui.button("Check").click();
  await ui.hasTotal(SUMMARY);
});

browserTest("a dropped or chosen file is checked, and keeps its BOM and line ends", async (ui) => {
  const saved = `\ufeff${BIBTEX.replaceAll("\n", "\r\n")}`;
  const choose = () => ui.page.getByLabel("Choose a file").setInputFiles({ name: "my.bib", mimeType: "text/plain", buffer: Buffer.from(saved) });
  for (const give of [() => drop(ui, "my.bib", saved), choose]) {
    await ui.open("verify.html");
    await give();
    await ui.hasTotal(SUMMARY);
    const mended = await ui.download(ui.button("Download the mended file"));
    assert.deepEqual(mended, { name: "my-mended.bib", text: saved.replace("2015", "2019") });
  }
});

browserTest("names a preprint's published version, and puts it in the file on request", async (ui) => {
  await ui.open("verify.html");
  await check(ui, "@article{h, author = {Hanna Port}, title = {Harbour Timetables by Annealing}, journal = {CoRR}, year = 2022}");
  await ui.page.getByText(/^Published as: .*Sea Lett\. 2023$/).waitFor();
  await ui.page.getByLabel("Replace preprints by their published versions").check();
  assert.match((await ui.download(ui.button("Download the mended file"))).text, /Sea Lett/);
});

browserTest("checks a plain list, which cannot be mended", async (ui) => {
  await ui.open("verify.html");
  await check(ui, "[1] B. Thorn. Gradient descent for zebras. In WOW, 2019.\n[2] T. Filler. Paxos for small islands. In ISLE, 2001.");
  await ui.hasTotal("2 entries: 2 verified");
  await ui.page.getByText("Only BibTeX and CSL-JSON can be mended.").waitFor();
});

browserTest("says why a bibliography could not be checked", async (ui) => {
  await ui.openProxied("verify.html");
  await drop(ui, "huge.bib", "%".repeat(2 ** 20 + 1));
  await ui.page.getByText("This page checks up to 1 MiB.").waitFor();
  await ui.page.getByLabel("Choose a file").setInputFiles({ name: "old.bib", mimeType: "text/plain", buffer: Buffer.from(`${BIBTEX}% é`, "utf16le") });
  await ui.page.getByRole("status").getByText(/UTF-16/).waitFor();

  const mend = spoil(ui, isRoute("verify"), answerWith(200, "text/html", "<h1>Please log in</h1>"));
  await check(ui, BIBTEX);
  await ui.hasTotal("Something other than the search server answered. Try again");
  mend();
  await ui.button("Try again").click();
  await ui.hasTotal(SUMMARY);
});
