import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PHONE, accessible, assert, downloaded, eventually, finished, locality, screenshot, test } from "./harness.js";
import { putRecords } from "./storage.js";

const small = {
  name: "Small",
  sweep: [{ parameter: "workload.intensity", values: [0.25, 1] }],
  schedulers: ["sil", "rr"],
  seeds: 3,
  scenario: { topology: { generator: "grid", sites: 3 }, workload: { generator: "disjointed", tasks: 48 } },
};

const reaches = (page, status) => page.locator(`[data-study="${status}"]`).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function open(page, study) {
  const buffer = Buffer.from(JSON.stringify(study, null, 1));
  await page.getByLabel("Open a study file").setInputFiles({ name: "study.json", mimeType: "application/json", buffer });
}

async function opened({ page, visit }, study) {
  await visit({ view: "experiments" });
  await reaches(page, "ready");
  await open(page, study);
  await eventually(async () => assert.equal(await page.getByLabel("Study name").inputValue(), study.name));
  await reaches(page, "ready");
}

const exported = async (page, label) => (await downloaded(page, () => press(page, label))).text;

test("a researcher's heuristic gets a figure, and the command line gives the same numbers", async ({ page, visit }) => {
  await visit({ view: "experiments", example: "grid-disjointed" });
  await reaches(page, "ready");
  await press(page, "New study");
  await page.getByLabel("Along the axis").selectOption("workload.intensity");
  await page.getByLabel("Values of data intensity").fill("0.2, 1, 4");
  await page.getByLabel("Number of seeds").fill("4");
  await page.getByText("Changes in every run").click();
  for (const [parameter, value] of [["hosts.slots", "2"], ["work.scale", "0.5"]]) {
    await page.getByLabel("Parameter", { exact: true }).selectOption(parameter);
    await page.getByLabel("New value").fill(value);
    await press(page, "Add the change");
  }
  await press(page, "Remove hosts.slots=2");
  await press(page, "Add a script");
  await page.getByLabel("Script", { exact: true }).fill(`def pick(host, view):
    if view.waiting:
        return min(view.waiting, key=lambda t: view.missing(t, host) / 1e8 - math.log(t.estimate) + view.random())
`);
  await press(page, "Reference");
  await page.getByText("view.affinity(task, host)").waitFor();
  await screenshot(page, "experiments script");
  await accessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Done" }).click();
  await press(page, "Run");
  await reaches(page, "done");
  await page.getByText("132 of 132 runs").waitFor();
  await page.getByLabel("Figure", { exact: true }).selectOption("Paired differences");
  await screenshot(page, "experiments own");
  await accessible(page);

  const folder = await mkdtemp(join(tmpdir(), "study-"));
  const path = (name) => join(folder, name);
  await writeFile(path("study.json"), await exported(page, "Study file"));
  assert.deepEqual(JSON.parse(await readFile(path("study.json"))).set, { "work.scale": "0.5" });
  locality(["study", path("study.json"), "--allow-scripts", "--csv", path("csv"), "--svg", path("svg"), "--latex", path("latex")]);
  for (const [label, name] of [["Runs (CSV)", "csv"], ["Figure (SVG)", "svg"], ["Table (LaTeX)", "latex"]]) {
    const text = await exported(page, label);
    assert.match(text, /mine/);
    assert.equal(text, await readFile(path(name), "utf8"));
  }

  // The run that opens is one of those behind the mean.
  await page.getByRole("row", { name: /^1 mine/ }).getByRole("button").click();
  await eventually(async () => assert.match(await page.getByLabel("Scenario name").inputValue(), /^mine, data intensity 1, seed [1-4] \(Study of /));
  await finished(page);
});

test("a study is cancelled, and resumes after a reload with the runs that it had", async ({ page, visit }) => {
  // The script idles, so that the study is still running when it is cancelled.
  const idler = { label: "idler", script: "for i in range(150000): pass\ndef pick(host, view): return view.random_waiting()" };
  const study = { ...small, schedulers: ["sil", idler], seeds: 2000 };
  await opened({ page, visit }, study);
  await page.getByText("This study came with scripts").waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).dblclick();
  await page.getByText(/^[1-9]\d+ of 8,000 runs/).waitFor();
  await press(page, "Cancel");
  await reaches(page, "paused");
  const made = await page.getByText(/ of 8,000 runs/).textContent();
  await exported(page, "Study file"); // by now the runs are saved too

  await page.reload();
  await reaches(page, "paused");
  assert.equal(await page.getByText(/ of 8,000 runs/).textContent(), made);
  const seeds = Math.ceil(parseInt(made.replace(",", "")) / 4) + 2;
  await page.getByLabel("Number of seeds").fill(String(seeds));
  await page.keyboard.press("Enter");
  await press(page, "Resume");
  await reaches(page, "done");
  assert.equal(await exported(page, "Runs (CSV)"), locality(["study", "-", "--allow-scripts", "--csv", "-"], { ...study, seeds }));
});

test("failed runs are listed and open at their line, and a click on a point opens its run", async ({ page, visit }) => {
  const flaky = "def pick(host, view):\n  if view.now == 0 and view.waiting[0].inputs[0].size > 5e9:\n    fail('too big')\n  return view.random_waiting()";
  await opened({ page, visit }, { ...small, sweep: [{ parameter: "size", values: ["1GB", "20GB"] }], schedulers: ["sil", { label: "flaky", script: flaky }] });
  await press(page, "Run");
  await reaches(page, "done");
  await page.getByText("3 runs failed").waitFor();
  await page.getByRole("row", { name: /20GB flaky 0, and 3 failed/ }).waitFor();
  await screenshot(page, "experiments failures");

  // sil's line ends at the top right.
  const canvas = page.locator(".experiments-results canvas");
  await canvas.scrollIntoViewIfNeeded();
  const box = await canvas.boundingBox();
  const tip = page.getByText(/^sil, 20GB: /);
  for (let y = 30; y < box.height && !(await tip.isVisible()); y += 6) {
    await page.mouse.move(box.x + box.width - 14 - 0.037 * (box.width - 90), box.y + y);
  }
  await page.mouse.down();
  await page.mouse.up();
  await eventually(async () => assert.match(await page.getByLabel("Scenario name").inputValue(), /^sil, object size 20GB, seed/));

  await press(page, "Back to Experiments");
  await page.getByRole("row", { name: /flaky 2 flaky:3:9: fail: too big/ }).getByRole("button").click();
  await page.locator(".editor").getByText("script · line 3").waitFor();

  // A script that is fixed in the copy goes back to the study in one step, also after a reload.
  const offer = page.getByRole("button", { name: "Use this script in the study" });
  await page.getByText(/a copy of the run “flaky, .*” of the study “Small”/).waitFor();
  assert.equal(await offer.count(), 0);
  await page.getByRole("textbox", { name: "Script" }).fill(flaky.replace("5e9", "5e19"));
  await offer.waitFor();
  await page.reload();
  await offer.waitFor();
  await screenshot(page, "experiments copy");
  await offer.click();
  await page.getByText("6 of 12 runs").waitFor();
  await page.getByRole("button", { name: /^Undo/ }).click();
  await page.getByText("3 runs failed").waitFor();
});

test("a faulty file changes nothing, and another study replaces no saved one", { viewport: PHONE, colorScheme: "dark" }, async ({ page, visit }) => {
  await opened({ page, visit }, small);
  await open(page, { ...small, schedulers: ["sil", "rrr"] });
  await page.getByRole("alert").getByText('Did you mean "rr"?').waitFor();
  await press(page, "Run");
  await reaches(page, "done");
  await screenshot(page, "experiments phone", { fullPage: true });
  await accessible(page);

  const picker = page.getByLabel("Study", { exact: true });
  await picker.selectOption({ label: "Locality against delay" });
  await page.getByText("480 runs").waitFor();
  await picker.selectOption({ label: "Joint assignment with NVM" });
  await page.getByRole("button", { name: "Run the paper's experiment" }).waitFor();
  await picker.selectOption({ label: "Saved: Small" });
  await page.getByText("12 of 12 runs").waitFor();

  await press(page, "Delete this study");
  await page.getByText("900 runs").waitFor();
  assert.equal(await picker.getByText("Saved:").count(), 0);
  await page.keyboard.press("Control+z");
  await page.getByText("12 of 12 runs").waitFor();
});

test("every edit is undone, a script is saved as it is typed, and the address and a link follow", async ({ page, visit }) => {
  const source = "def pick(host, view): return view.random_waiting()";
  await opened({ page, visit }, { ...small, schedulers: ["sil", { label: "mine", script: source }] });
  await press(page, "Run");
  await reaches(page, "done");
  await press(page, "Use the workbench's scenario");
  await page.getByText("12 of 12 runs").waitFor({ state: "hidden" });
  await page.keyboard.press("Control+z");
  await page.getByText("12 of 12 runs").waitFor();

  await press(page, "Edit the script mine");
  const [dialog, script] = [page.getByRole("dialog"), page.getByLabel("Script", { exact: true })];
  const holds = (text) => eventually(async () => assert.equal(await script.inputValue(), text));
  for (const i of [1, 2]) {
    const before = await script.inputValue();
    await dialog.getByRole("button", { name: /Template/ }).click();
    await dialog.locator(".menu-list").getByRole("button").nth(i).click();
    await eventually(async () => assert.notEqual(await script.inputValue(), before));
  }
  await dialog.getByRole("button", { name: "Undo", exact: true }).last().click();
  await dialog.getByRole("button", { name: "Undo", exact: true }).last().click();
  await holds(source);
  await script.fill(`${source} # typed`);
  await page.reload();
  await page.getByText("6 of 12 runs").waitFor();

  await page.getByLabel("Study", { exact: true }).selectOption({ label: "Locality against delay" });
  await page.getByText("480 runs").waitFor();
  assert.match(page.url(), /study=delay/);
  await page.reload();
  await page.getByText("480 runs").waitFor();
  await page.goBack();
  await page.getByText("6 of 12 runs").waitFor();

  await press(page, "Share");
  const field = dialog.getByRole("textbox").first();
  await eventually(async () => assert.match(await field.inputValue(), /study=link:/));
  const link = await field.inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await page.getByText("This study came with scripts").waitFor();
  await reaches(page, "ready");
  await press(page, "Edit the script mine");
  await holds(`${source} # typed`);
});

test("a study of version 1 opens with its runs, marked with their release", async ({ page, visit }) => {
  const { records } = JSON.parse(await readFile(new URL("testdata/studies-1.json", import.meta.url)));
  await visit({ view: "experiments" });
  await reaches(page, "ready");
  await putRecords(page, records);
  await visit({ view: "experiments", study: "saved:grid" });
  const notice = page.getByText("These runs were made by release 0123456789ab");
  await notice.waitFor();
  await page.getByText("12 of 12 runs").waitFor();
  await screenshot(page, "experiments release");
  await press(page, "Run again");
  await notice.waitFor({ state: "hidden" });
  await reaches(page, "done");
  await page.keyboard.press("Control+z");
  await notice.waitFor();
});

test("the module's study equals the command line's", async ({ page, visit, site }) => {
  const study = { ...small, schedulers: ["sa", { script: "def pick(host, view): return view.random_waiting()" }] };
  await visit();
  const [refusal, result] = await page.evaluate(async ([url, file]) => {
    const { study } = await import(`${url}locality.js`);
    return [await study(file).catch((error) => error.message), await study(file, { scripts: true })];
  }, [site.url, study]);
  assert.match(refusal, /only when asked/);
  assert.deepEqual(result, JSON.parse(locality(["study", "-", "--allow-scripts", "--json"], study)));
});

test("a script that is cleared is saved at once", async ({ page, visit }) => {
  await opened({ page, visit }, { ...small, schedulers: ["sil", { label: "mine", script: "def pick(host, view): pass" }] });
  const script = page.getByLabel("Script", { exact: true });
  await press(page, "Edit the script mine");
  await eventually(async () => assert.match(await script.inputValue(), /pick/));
  await script.fill("");
  await page.reload();
  await press(page, "Edit the script mine");
  await page.getByRole("dialog").getByRole("button", { name: /Template/ }).waitFor();
  assert.equal(await script.inputValue(), "");
});
