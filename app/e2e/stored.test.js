// The files in testdata are what users have stored and shared. They are never edited.

import { readFile } from "node:fs/promises";
import { assert, makespan, test } from "./harness.js";
import { openLibrary, records, rename, savedNames } from "./storage.js";

const fixture = (name) => readFile(new URL(`testdata/${name}`, import.meta.url));
const { links, journal, records: stored } = JSON.parse(await fixture("records-2.json"));

/** Goes to an address without loading the program again. */
const follow = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);

const studyID = (name) => {
  const isIt = ([key, { text }]) => key.startsWith("study/heading/") && JSON.parse(text).plan.name === name;
  return Object.entries(stored).find(isIt)[0].split("/").pop();
};

test("a stored backup is restored whole, and each kind of record in it opens", async ({ page, visit }) => {
  await visit();
  const library = await openLibrary(page);
  const buffer = await fixture("backup-1.zip");
  await library.getByLabel("Restore").setInputFiles({ name: "backup.zip", mimeType: "application/zip", buffer });
  await page.getByText("Restored 2 scenarios, 2 studies, 1 lesson and 3 answers").waitFor();
  const restored = await records(page);
  for (const [key, record] of Object.entries(stored)) assert.deepEqual(restored[key], record, key);

  await library.getByRole("button", { name: "Drafts and stages", exact: true }).click();
  await makespan(page, "11 s"); // 4 s of work, 50 MB at 10 MB/s to the second stage, and 2 s of work
  await rename(page, "Renamed");
  const drafts = (all) => JSON.parse(all["drafts/00000000000000a3"].text);
  assert.deepEqual(drafts(await records(page)), drafts(stored));

  await (await openLibrary(page)).getByRole("button", { name: "Typed degrees", exact: true }).click();
  await page.getByText(/many" is not a number of jobs/).waitFor();

  await follow(page, `view=experiments&study=saved:${studyID("Every key of a study")}`);
  await page.getByText("12 of 12 runs").waitFor();
  await page.getByText("4 runs failed").waitFor();
  await page.getByRole("row", { name: /^x2 by hand 2 16.50 2.50/ }).waitFor();

  await follow(page, links.lesson);
  const question = (number) => page.getByRole("region", { name: `Question ${number}` });
  await question(1).getByRole("radio", { name: /nph/, checked: true }).waitFor();
  assert.equal(await question(2).getByLabel("Your answer").inputValue(), "5");
  assert.ok(await page.getByRole("radio", { name: "greedy" }).isChecked());
  await page.getByRole("button", { name: "All lessons" }).click();
  await page.getByRole("button", { name: "A stored lesson", exact: true }).waitFor();
});

test("stored links to comparisons and to a study open, and a stored journal is saved", async ({ page, site }) => {
  await page.addInitScript((text) => localStorage.setItem("locality-lab/journal/left", text), journal);
  await page.goto(site.url + links.againstItself);
  const after = (name) => page.getByRole("region", { name: "Before and after" }).getByRole("row", { name }).waitFor();
  await after(/^After .* 16.5 s -4.5 s/);
  assert.deepEqual(await savedNames(page), ["One fetch"]);
  await follow(page, links.againstAnother);
  await after(/^After Slower, hosts.bandwidth=x2 11.5 s/);
  await follow(page, links.againstExample);
  await after(/^After Check it by hand 15 s/);

  await follow(page, links.study);
  await page.getByText("This study came with scripts").waitFor();
  await page.getByText("Changes in every run work.scale=2").waitFor();
  assert.equal(await page.getByLabel("Study name").inputValue(), "Every key of a study");
});
