import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { accessible, assert, downloaded, drop, eventually, finished, locality, PHONE, root, sample, screenshot, test } from "./harness.js";
import { nameField, savedNames } from "./storage.js";

const folder = join(root, "algo/scenario/formats/testdata");
const fixture = (name) => ({ name, text: readFileSync(join(folder, name), "utf8") });
const card = (page) => page.getByRole("region", { name: "Last import" });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const named = (page, name) => eventually(async () => assert.equal(await nameField(page).inputValue(), name));
const rows = async (scope, name) =>
  (await scope.getByRole("table", { name }).locator("tbody tr").allInnerTexts()).map((row) => row.trim().split(/\s*\t\s*/));

/** Waits for the page to show the makespan that the command line gives for some files. */
async function showsMakespanOf(page, ...args) {
  const [, makespan] = locality(["run", ...args]).match(/Makespan\s+(.+)/);
  await finished(page);
  await page.locator("main").getByText(makespan).first().waitFor();
}

const blast = sample("wfformat/v1.5-blast-chameleon-small-001.json");

for (const [kind, path, summary] of [
  ["small", join(folder, "workflow.json"), "2 inputs of 560 MB"],
  ["real", blast, "5 inputs of 5.11 GB"],
  ["DAX", join(folder, "mosaic.xml"), "1 input of 90 MB"],
]) {
  test(`a ${kind} workflow is dropped in, run whole, saved and there after a reload`, { skip: !path }, async ({ page, visit }) => {
    await visit();
    await drop(page, { name: "workflow.json", text: readFileSync(path, "utf8") });
    await card(page).getByText(summary).waitFor();
    await showsMakespanOf(page, path);
    const name = await nameField(page).inputValue();
    await eventually(async () => assert.deepEqual(await savedNames(page), [name]));
    await page.reload();
    await named(page, name);
    await showsMakespanOf(page, path);
  });
}

test("a workflow opens as a copy, takes another stage and a platform, and survives a broken file", async ({ page, visit }) => {
  const workflow = fixture("workflow.json");
  await visit();
  await drop(page, workflow);
  await named(page, "survey");
  await showsMakespanOf(page, join(folder, "workflow.json"));
  await screenshot(page, "import card");
  await button(page, "Learn").click();
  await card(page).waitFor({ state: "detached" });
  await button(page, "Workbench").click();

  await button(card(page), "Report and settings").click();
  const report = page.getByRole("dialog", { name: "Import report" });
  await report.getByText("No topology was given").waitFor();
  await report.getByLabel("Stage").selectOption("2");
  await named(page, "survey, stage 2");
  await report.getByLabel("Stage").selectOption({ label: "The whole workflow" });
  await named(page, "survey");
  await report.getByLabel("Stage").selectOption("3");
  await named(page, "survey, stage 3");
  await report.getByLabel("Add files").setInputFiles(join(folder, "platform.xml"));
  await report.getByText("6 hosts in 2 racks").waitFor();
  await report.getByLabel("Replace names and paths").check();
  await named(page, "Anonymous scenario");
  await report.getByLabel("Replace names and paths").uncheck();
  await named(page, "survey, stage 3");
  await accessible(page);
  await screenshot(page, "import report");
  await button(report, "Done").click();

  await drop(page, { name: "broken.json", text: workflow.text.replace("7.5", "7,5") });
  await card(page).getByRole("alert").getByText("broken.json · line 17").waitFor();
  await screenshot(page, "import error");
  await eventually(async () => assert.deepEqual(await savedNames(page), ["survey, stage 3"]));
  await page.reload();
  await named(page, "survey, stage 3");
  await showsMakespanOf(page, join(folder, "workflow.json"), join(folder, "platform.xml"), "--import", "stage=3");
});

test("a script that is added to an import does not run unasked", async ({ page, visit }) => {
  await visit();
  await drop(page, fixture("workflow.json"));
  await button(card(page), "Report and settings").click();
  await drop(page, { name: "theirs.json", text: JSON.stringify({ version: 1, name: "Theirs", scheduler: "script", script: "fail()" }) });
  await named(page, "Theirs");
  await page.locator('main[data-run="held"]').waitFor();
});

test("a long import can be cancelled, and a large one outlasts a reload", async ({ page, visit }) => {
  const dropDump = (blocks) =>
    page.evaluate((length) => {
      const block = (_, i) => `/f${i} 9 bytes, 1 block(s):  OK\n0. blk_${i}_1 len=9 repl=2 [/a/h${i % 7}:1, /${i % 10 ? "b/x" : "a/y"}:1]\n`;
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Array.from({ length }, block).join("")], "fsck.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, blocks);
  await visit({ tab: "risk" });
  await dropDump(600_000);
  await card(page).getByText("Reading fsck.txt").waitFor();
  await button(card(page), "Cancel").click();
  await card(page).waitFor({ state: "detached" });

  await dropDump(5000);
  const answer = page.getByText("The worst rack to lose is /a. That leaves 500 of 5,000 objects");
  await answer.waitFor();
  await eventually(async () => assert.deepEqual(await savedNames(page), ["HDFS cluster"]));
  await page.reload();
  await answer.waitFor();
});

test("tables are downloaded as templates, pasted, combined and anonymised", { viewport: PHONE, colorScheme: "dark" }, async ({ page, visit }) => {
  await visit();
  await button(page, "Import").click();
  const dialog = page.getByRole("dialog", { name: "Import", exact: true });
  const template = await downloaded(page, () => button(dialog, "data.csv").click());
  await accessible(page);
  await screenshot(page, "import dialog phone");
  await dialog.getByLabel("Or paste").fill(template.text.replaceAll(",", "\t"));
  await button(dialog, "Import pasted text").click();
  await card(page).getByText("3 data objects of 320 MB").waitFor();

  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "Host;Rack;Speed\nh1;left;1,5\nh2;left;1\nh3;right;1\nh4;right;1\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await card(page).getByText("4 hosts in 2 racks").waitFor();
  await screenshot(page, "import card phone");
  await button(card(page), "Open separately").click();
  await card(page).getByRole("button", { name: "Combine with" }).click();
  await card(page).getByRole("button", { name: "Combine with" }).waitFor({ state: "detached" });
  await button(card(page), "Dismiss").click();
  await page.getByRole("tab", { name: "Risk" }).click();
  await page.getByText("The worst rack to lose is left. That leaves 1 of 3 objects").waitFor();
  await accessible(page);
  await screenshot(page, "risk phone", { fullPage: true });

  await button(page, "Import").click();
  await button(dialog, "Report of the last import").click();
  await page.getByRole("dialog", { name: "Import report" }).getByText("3 data objects of 320 MB").waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Import").click();
  await dialog.getByRole("button", { name: "without its names" }).click();
  await page.getByText("The worst rack to lose is rack1. That leaves 1 of 3 objects").waitFor();
});

test("an operator finds the worst rack and tries replication 2", async ({ page, visit }) => {
  const files = ["fsck.txt", "topology.txt"].map((name) => join(folder, name));
  await visit();
  await button(page, "Import").click();
  await page.getByText("HDFS fsck dump").waitFor();
  await screenshot(page, "import dialog");
  await page.getByLabel("Choose files").setInputFiles(files);
  await button(card(page), "See the risk").click();
  await page.getByText("The worst rack to lose is /dc1/r2").waitFor();
  assert.deepEqual((await rows(page, "Each rack"))[0], ["/dc1/r2", "2", "1", "1", "25 MB", "1", "250 MB"]);

  await page.getByRole("checkbox", { name: "/dc1/r2" }).check();
  await page.getByText("Losing /dc1/r2 leaves 1 of 3 objects").waitFor();
  assert.deepEqual((await rows(page, "By directory"))[0], ["/tmp", "1", "1", "1", "25 MB", "0"]);
  const byName = page.getByLabel("Lose a rack or a host by name");
  await byName.fill("10.0.1.7");
  await byName.press("Enter");
  await page.getByRole("alert").getByText("Unknown node").waitFor();
  await byName.fill("10.0.1.1");
  await byName.press("Enter");
  await page.getByText("Losing /dc1/r2, 10.0.1.1:9866 leaves 2 of 3 objects").waitFor();
  await button(page, "Restore 10.0.1.1:9866").click();

  await page.getByLabel("Replication factor").selectOption("2");
  await eventually(async () => assert.deepEqual((await rows(page, "Before and after"))[0], ["Storage", "500 MB", "350 MB"]));
  await accessible(page);
  await screenshot(page, "risk");
  const csv = await downloaded(page, () => button(page, "CSV: Before and after").click());
  assert.equal(csv.text, locality(["risk", ...files, "--lose", "/dc1/r2", "--replication", "2", "--csv", "replication"]));

  await button(page, "Open this placement as a copy").click();
  await named(page, "HDFS cluster, replication 2");
  await eventually(async () => assert.deepEqual(await savedNames(page), ["HDFS cluster", "HDFS cluster, replication 2"]));
});

const tables = [
  { name: "hosts.csv", text: "host,rack\nh1,left\nh2,left\nh3,right\n" },
  { name: "data.csv", text: "data,size,at\nb1,900MB,h1\nb2,2GB,h1 h2\nb3,1GB,\n" },
  { name: "tasks.csv", text: "task,work,inputs\nm1,10,b1\nm2,3,b2 b3\nm3,7,b1\n" },
];

async function openReport(page) {
  await button(page, "Import").click();
  await button(page, "Report of the last import").click();
  const report = page.getByRole("dialog", { name: "Import report" });
  await report.waitFor();
  return report;
}

const notesOf = (report) => report.locator(".import-notes").allInnerTexts();

for (const order of [[2, 1, 0], [1, 0, 2]]) {
  const files = order.map((i) => tables[i]);
  test(`${files.map((file) => file.name).join(", ")} dropped one at a time give what they give together`, async ({ page, visit }) => {
    await visit();
    await button(page, "Import").click();
    await page.getByLabel("Choose files").setInputFiles(tables.map(({ name, text }) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) })));
    await button(card(page), "Report and settings").click();
    const together = await notesOf(page.getByRole("dialog", { name: "Import report" }));
    await button(page, "Done").click();
    await nameField(page).fill("Together");
    await nameField(page).press("Enter");

    await drop(page, files[0]); // the open import has it, so it begins another
    await named(page, "Imported tables");
    await drop(page, files[1]);
    await card(page).getByText("Added to the open import").waitFor();
    await eventually(async () => assert.deepEqual((await savedNames(page)).toSorted(), ["Imported tables", "Together"]));
    await page.reload();
    await named(page, "Imported tables");
    await drop(page, files[2]);
    await card(page).getByText("Added to the open import").waitFor();
    await screenshot(page, "import joined");
    await finished(page);
    await page.reload();
    assert.deepEqual(await notesOf(await openReport(page)), together);
    await button(page, "Done").click();
    await finished(page);
    const [, makespan] = locality(["run", "-"], tables.map((table) => table.text).join("\n")).match(/Makespan\s+(.+)/);
    await page.locator("main").getByText(makespan).first().waitFor();
  });
}

test("a listing ends the warning about racks, and a setting keeps a rename", async ({ page, visit }) => {
  await visit();
  await drop(page, fixture("fsck.txt"));
  await card(page).getByText("Opened as a copy").waitFor();
  await nameField(page).fill("Ours");
  await nameField(page).press("Enter");
  await button(card(page), "Report and settings").click();
  let report = page.getByRole("dialog", { name: "Import report" });
  await report.getByText("The racks are not known").waitFor();
  await report.getByLabel("Slots a host").fill("5");
  await report.getByLabel("Slots a host").press("Enter");
  await report.getByText("5 slots on a host").waitFor();
  await button(report, "Done").click();
  await named(page, "Ours");

  await drop(page, fixture("topology.txt"));
  await card(page).getByText("5 hosts in 3 racks").waitFor();
  await finished(page);
  await page.reload();
  await named(page, "Ours");
  assert.deepEqual(await savedNames(page), ["Ours"]);
  report = await openReport(page);
  await report.getByText("totals agree").waitFor();
  await report.getByText("5 slots on a host").waitFor();
  assert.equal(await page.getByText("racks are not known").count(), 0);

  await report.getByLabel("Replace names and paths").check();
  await named(page, "Anonymous scenario");
  await eventually(async () => assert.deepEqual((await savedNames(page)).toSorted(), ["Anonymous scenario", "Ours"]));
  await page.reload();
  report = await openReport(page);
  await report.getByText("totals agree").waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /10\.0\.|dc1|w1\.|fsck\.txt/);
});

test("a table that does not fit the open import changes nothing, and opens separately", async ({ page, visit }) => {
  await visit();
  await drop(page, tables[0]);
  await card(page).getByText("3 hosts in 2 racks").waitFor();
  await drop(page, { name: "data.csv", text: "data,size,at\nb1,1MB,elsewhere\n" });
  await card(page).getByRole("alert").getByText('There is no host "elsewhere"').waitFor();
  await button(card(page), "Open separately").click();
  await card(page).getByText("1 data object of 1 MB").waitFor();
  await eventually(async () => assert.equal((await savedNames(page)).length, 2));
});

test("the card follows Undo and Redo", async ({ page, visit }) => {
  await visit();
  await drop(page, fixture("fsck.txt"));
  await card(page).getByText("Opened as a copy").waitFor();
  const before = await card(page).innerText();
  await drop(page, fixture("topology.txt"));
  await card(page).getByText("Added to the open import").waitFor();
  await button(page, "Undo").click();
  await card(page).getByText("Opened as a copy").waitFor();
  assert.equal(await card(page).innerText(), before);
  await button(page, "Redo").click();
  await card(page).getByText("Added to the open import").waitFor();
  await card(page).getByText("5 hosts in 3 racks").waitFor();
});

test("a SWIM trace past the limit asks for a part, which the report can change", async ({ page, visit }) => {
  const trace = fixture("jobs.tsv");
  await visit();
  await drop(page, { name: trace.name, text: `${trace.text}job4\t7200\t3600\t1000000000000000\t0\t0\n` });
  await card(page).getByText("the limit is 4,000,000 tasks").waitFor();
  await card(page).getByLabel("Until").fill("2h");
  await screenshot(page, "import part");
  await button(card(page), "Import this part").click();
  await card(page).getByText("4 jobs over").waitFor();
  await showsMakespanOf(page, join(folder, trace.name));

  await button(card(page), "Report and settings").click();
  const report = page.getByRole("dialog", { name: "Import report" });
  await report.getByLabel("Until").fill("1h");
  await report.getByLabel("Until").press("Enter");
  await report.getByText("2 jobs outside the window").waitFor();
  await screenshot(page, "import trace report");
  await button(report, "Done").click();
  await showsMakespanOf(page, join(folder, trace.name), "--import", "until=1h");

  // A trace that is too long for the page to hold takes another topology too, as it would from a file.
  const long = join(root, ".tools/long.tsv");
  const racks = join(root, ".tools/racks.json");
  writeFileSync(long, "job0\t0\t0\t500000000000\t0\t0\njob1\t9\t9\t1000000\t0\t0\n");
  await visit({ example: "by-hand" });
  await drop(page, { name: "long.tsv", text: readFileSync(long, "utf8") });
  await page.getByText("too large to edit here").waitFor();
  for (const count of ["12", "7"]) {
    await page.getByRole("textbox", { name: "Racks", exact: true }).fill(count);
    await page.keyboard.press("Enter");
    await page.getByText(`${count} racks, `).waitFor();
  }
  locality(["generate", "cluster", "racks=7", "-o", racks]);
  await showsMakespanOf(page, racks, long);
  await page.getByLabel("Topology from").selectOption("grid");
  await page.getByText(/^\d+ sites, /).waitFor();
});
