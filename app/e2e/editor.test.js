import { PHONE, accessible, assert, eventually, finished, makespan, screenshot, test } from "./harness.js";

// In listed order the long task starts last, and the run takes 3 s; longest first takes 2 s.
const scenario = (script) => ({
  nodes: [{ id: "h1", kind: "host" }, { id: "h2", kind: "host" }],
  tasks: [{ id: "a", work: 1 }, { id: "b", work: 1 }, { id: "c", work: 2 }],
  ...(script && { scheduler: "script", script }),
});

const sheet = (page) => page.getByRole("textbox", { name: "Script", exact: true });

test("a scheduler is typed, prints, fails at its line and is saved", async ({ page, visit }) => {
  await visit({ scenario: scenario() });
  await finished(page);
  await page.getByLabel("Scheduler", { exact: true }).selectOption("script");
  await eventually(async () => assert.match(await sheet(page).inputValue(), /def decide/));
  await makespan(page, "2 s");
  await screenshot(page, "editor starter");
  await page.getByLabel("Urgency").fill("0");
  await page.getByLabel("Urgency").press("Enter");
  await makespan(page, "3 s");

  // The value of Urgency goes with its parameter, or it would stop the run.
  await sheet(page).fill("def pick(host, view):");
  await page.keyboard.type("\nprint(host, view.waiting)\nreturn max(view.waiting, key=lambda t: t.estimat)");
  const editor = page.locator(".editor");
  await editor.getByText("script · line 3").waitFor();
  await editor.getByText("did you mean .estimate?").waitFor();
  await page.getByLabel("Printed").getByText("h1 [a, b, c]").waitFor();
  await page.getByRole("button", { name: "Reference" }).click();
  await screenshot(page, "editor fault");
  await accessible(page);

  await page.getByRole("button", { name: "Go there" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("e)");
  await makespan(page, "2 s");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await sheet(page).evaluate((area) => area === document.activeElement), false);

  const typed = await sheet(page).inputValue();
  await page.getByRole("button", { name: "Templates" }).click();
  await page.getByRole("button", { name: "Storage Affinity" }).click();
  await eventually(async () => assert.match(await sheet(page).inputValue(), /start_by_affinity/));
  await page.getByRole("button", { name: "Put the old one back" }).evaluate((button) => [button.click(), button.click()]);
  await eventually(async () => assert.equal(await sheet(page).inputValue(), typed));
  await eventually(async () => {
    await page.reload();
    assert.equal(await sheet(page).inputValue(), typed);
  });
});

test("a script in a link waits for a click, and an endless one is stopped", { viewport: PHONE, colorScheme: "dark" }, async ({ page, visit }) => {
  const endless = { ...scenario("def pick(host, view):\n  while True:\n    pass"), options: { steps: 500000 } };
  await visit({ scenario: endless, view: "compare" });
  await page.locator('main[data-run="held"]').waitFor();
  await page.getByRole("region", { name: "Ranking" }).waitFor();
  await page.getByRole("button", { name: "Run the script" }).click();
  await page.getByText("Left out, script").waitFor();
  await page.getByRole("button", { name: "Workbench" }).click();
  await page.getByRole("tab", { name: "Script" }).click();
  await page.locator(".editor").getByText("passed the limit of 500,000 steps").waitFor();
  await screenshot(page, "editor phone", { fullPage: true });
  await accessible(page);
});

test("a script that eats all memory costs only its worker", async ({ page, visit, problems }) => {
  // This is just under 4 GiB, so the worker dies on asking for it, without first filling the machine.
  const glutton = "hoard = [0] * 268000000\ndef pick(host, view):\n  pass";
  await visit({ scenario: { ...scenario(glutton), options: { steps: 1e12 } }, tab: "script" });
  await page.getByRole("button", { name: "Run the script" }).click();
  await page.getByText("ran out of memory").first().waitFor();
  await sheet(page).fill("def pick(host, view):\n  return view.random_waiting()");
  await finished(page);

  await visit({ view: "experiments" });
  const study = { seeds: 1, scenario: scenario(), schedulers: [{ script: glutton, options: { steps: 1e12 } }, "workqueue"] };
  const buffer = Buffer.from(JSON.stringify(study));
  await page.getByText("900 runs").waitFor();
  await page.getByLabel("Open a study file").setInputFiles({ name: "study.json", mimeType: "application/json", buffer });
  await page.getByText("2 runs").waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("row", { name: /ran out of memory/ }).waitFor();
  await page.getByRole("row", { name: /^workqueue 1 3.000/ }).waitFor();
  problems.length = 0; // the workers' last words
});

test("Tab and Shift+Tab shift the selected lines, and the browser's undo takes that back", async ({ page, visit }) => {
  const text = "a = '😀'\nb = 2\nc = 3\n";
  const held = () => sheet(page).evaluate((area) => [area.value, area.value.slice(area.selectionStart, area.selectionEnd)]);
  await visit({ scenario: scenario(text), tab: "script" });
  await eventually(async () => assert.equal(await sheet(page).inputValue(), text));
  await sheet(page).focus();
  await sheet(page).evaluate((area) => area.setSelectionRange(4, 10));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  assert.deepEqual(await held(), ["        a = '😀'\n        b = 2\nc = 3\n", "'😀'\n        b"]);
  await page.keyboard.press("Shift+Tab");
  assert.deepEqual(await held(), ["    a = '😀'\n    b = 2\nc = 3\n", "'😀'\n    b"]);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  assert.equal(await sheet(page).inputValue(), text);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+Tab");
  assert.equal(await sheet(page).evaluate((area) => area === document.activeElement), false);
});

test("a script survives a reload straight after it is typed", async ({ page, visit }) => {
  await visit({ scenario: scenario("def pick(host, view):\n    pass"), tab: "script" });
  await eventually(async () => assert.match(await sheet(page).inputValue(), /pass/));
  await sheet(page).fill("def pick(host, view):\n    return (");
  await page.reload();
  await eventually(async () => assert.equal(await sheet(page).inputValue(), "def pick(host, view):\n    return ("));
  await page.locator(".editor").getByText("script · line 2").waitFor();
});

test("a script's parameters are fields before it may run, and its metric is shown as text", async ({ page, visit }) => {
  const script = `longest = parameter(False, "Longest <i>first</i>")
picks = metric("<b>Picks</b>")
def pick(host, view):
    if view.waiting:
        picks.add(1)
        return max(view.waiting, key=lambda t: t.estimate if longest else 0)
`;
  await visit({ scenario: { ...scenario(script), options: { patience: 3 } }, tab: "script" });
  await page.getByText("not declared in the script: patience").waitFor();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await page.getByLabel("Longest <i>first</i>").check();
  await page.locator('main[data-run="held"]').waitFor();
  await page.getByRole("button", { name: "Run the script" }).click();
  await makespan(page, "2 s");
  await page.getByText("<b>Picks</b>", { exact: true }).waitFor({ state: "attached" });
  await screenshot(page, "editor parameters");

  await sheet(page).fill("def pick(host, view):\n  return view.waiting[0] if view.waiting else None");
  await makespan(page, "3 s");

  await visit({ view: "experiments" });
  const sweep = [{ parameter: "longest", values: [false, true] }];
  const weighted = `weight = parameter(1.0)\n${script}`;
  const schedulers = [{ label: "mine", script: weighted }];
  const study = { seeds: 1, metric: "script.picks", sweep, scenario: scenario(), schedulers };
  const buffer = Buffer.from(JSON.stringify(study));
  await page.getByText("900 runs").waitFor();
  const file = { name: "study.json", mimeType: "application/json", buffer };
  await page.getByLabel("Open a study file").setInputFiles(file);
  await page.getByText("2 runs").waitFor();
  await page.locator(".experiments-contenders summary").click();
  await page.getByLabel("Weight").waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("columnheader", { name: "<b>Picks</b>" }).first().waitFor();
  await screenshot(page, "study parameters");
});
