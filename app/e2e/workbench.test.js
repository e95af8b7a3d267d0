import { drawingArea, button, click, drag, inspector, readPictures, rendered, scenarioOf, tab, where, written } from "./drawing.js";
import { accessible, address, assert, downloaded, eventually, finished, locality, PHONE, screenshot, test } from "./harness.js";
import { example } from "./scenarios.js";
import { nameField, rename, showsName } from "./storage.js";

const result = (page) => page.getByRole("complementary", { name: "Result" });
const showsMakespan = (page, seconds) =>
  eventually(async () => assert.match(await result(page).textContent(), new RegExp(`Makespan\\s*${seconds} s`)));
const paths = ({ nodes }) => nodes.map(({ id, parent = "" }) => `${parent}/${id}`).join(" ");

// Both ways of drawing make this. t1 runs on h1, beside its 100 MB. t2 runs on h2 and fetches the same
// object over a 10 MB/s link, so it ends at 10 + 10 s.
async function checkDrawingAndReload(page) {
  await showsMakespan(page, 20);
  await rename(page, "Drawn");
  await page.reload();
  await showsMakespan(page, 20);
  assert.equal(await nameField(page).inputValue(), "Drawn");
  const drawn = await scenarioOf(page);
  assert.equal(paths(drawn), "/r1 r1/h1 r2/h2 /r2");
  assert.deepEqual(drawn.data, [{ id: "b1", size: "100MB", at: ["h1"] }]);
  assert.deepEqual(drawn.tasks.map(({ inputs }) => inputs), [["b1"], ["b1"]]);
}

test("two racks and a workload are drawn with the mouse, run, saved and reloaded", async ({ page, visit }) => {
  await readPictures(page);
  await visit();
  await button(page, "New scenario").click();
  await page.getByText("An empty canvas").waitFor();
  for (const half of ["Topology from", "Workload from"]) await page.getByLabel(half).selectOption("None yet");
  await button(page, "Add rack").click();
  await result(page).getByText("One more step").waitFor();
  for (const name of ["Add host", "Add host", "Add rack"]) await button(page, name).click();
  await where(page, "r2");
  const [highest] = (await written(page)).filter(({ text }) => text === "1 Gbps").sort((a, b) => a.y - b.y || a.x - b.x);
  await page.mouse.dblclick(highest.x, highest.y);
  await page.getByLabel("Link of r1").fill("10MB/s");
  await page.keyboard.press("Enter");
  await drag(page, "h2", "r2");

  await tab(page, "Workload").click();
  for (const name of ["Add task", "Add task", "Add object"]) await button(page, name).click();
  await inspector(page).getByLabel("Size").fill("100 MB");
  await drag(page, "t1", "b1");
  await drag(page, "b1", "t2");
  await page.getByText("One-many", { exact: true }).waitFor();
  await checkDrawingAndReload(page);
});

test("the same is drawn with the keyboard alone", async ({ page, visit }) => {
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await rendered(page);
    }
  };
  const tabTo = async (target, key = "Tab") => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 60, `the Tab key never reaches ${target}`);
      await page.keyboard.press(key);
    }
  };
  const type = async (label, text) => {
    await tabTo(inspector(page).getByLabel(label, { exact: true }));
    await page.keyboard.type(`${text}\n`);
  };
  const pick = async (label, name) => {
    const picker = inspector(page).getByRole("group", { name: label, exact: true });
    await tabTo(picker.getByRole("button").first());
    await press("Enter");
    await tabTo(picker.locator(".menu-list").getByRole("button", { name }), "ArrowDown");
    await press("Enter");
  };
  await visit();
  await tabTo(button(page, "New scenario"));
  await press("Enter");
  await page.getByText("An empty canvas").waitFor();
  await tabTo(drawingArea(page));
  await press("r", "h", "h", "r");
  await type("Link", "10MB/s");
  await tabTo(drawingArea(page), "Shift+Tab");
  await press("ArrowLeft", "ArrowDown", "ArrowDown");
  await pick("In", "r2");

  await tabTo(tab(page, "Topology"), "Shift+Tab");
  await press("ArrowRight");
  await tabTo(page.getByRole("application", { name: "Workload" }));
  await press("o");
  await type("Size", "100MB");
  await tabTo(drawingArea(page), "Shift+Tab");
  await press("t");
  await pick("Reads", "b1");
  await tabTo(drawingArea(page), "Shift+Tab");
  await press("Control+d");
  await checkDrawingAndReload(page);
});

test("every edit is undone and redone, and deleting says what becomes of the data", async ({ page, visit }) => {
  await readPictures(page);
  await visit({ example: "by-hand" });
  const original = await scenarioOf(page);
  await drag(page, "b3", "h3");
  await click(page, "r1");
  await page.keyboard.press("Delete");
  await page.getByText("b3 still has a copy elsewhere. The last copies of b1 and b2 moved to h3.").waitFor();
  await click(page, "r2");
  await page.keyboard.press("Control+d");
  await where(page, "h4");
  await click(page, "h3");
  await page.keyboard.down("Shift");
  await click(page, "h4");
  await page.keyboard.up("Shift");
  await inspector(page).getByText("2 nodes").waitFor();
  const slots = inspector(page).getByLabel("Slots");
  await slots.fill("0");
  await slots.press("Enter");
  await page.getByRole("alert").getByText("zero is not allowed").waitFor();
  await slots.fill("3");
  await slots.press("Enter");
  const edited = await scenarioOf(page);
  assert.equal(paths(edited), "/r2 r2/h3 /r3 r3/h4");
  assert.deepEqual(edited.nodes.map((node) => node.slots), [undefined, 3, undefined, 3]);

  for (const [key, expected] of [["Control+z", original], ["Control+Shift+z", edited]]) {
    for (let step = 0; step < 4; step++) await page.keyboard.press(key);
    assert.deepEqual(await scenarioOf(page), expected);
  }
});

test("editing one element turns a recipe into lists, and keeps the result", async ({ page, visit }) => {
  await readPictures(page);
  await visit({ example: "grid-random" });
  await finished(page);
  await click(page, "s1", { clickCount: 2 });
  await page.getByLabel("New name").fill("Sydney");
  await page.keyboard.press("Enter");
  await where(page, "Sydney");
  await page.getByLabel("Workload from").selectOption("Drawn or listed");
  await finished(page);
  const listed = await scenarioOf(page);
  assert.deepEqual([listed.topology, listed.workload], [undefined, undefined]);
  const makespan = (scenario) => JSON.parse(locality(["run", "-", "--json"], scenario)).makespan;
  assert.equal(makespan(listed), makespan(example("grid-random")));

  // Under another seed this recipe has no s1h5.
  const topology = { generator: "grid", sites: 2, hosts: 4, hostsSpread: 0.9 };
  await tab(page, "Text").click();
  await page.getByLabel("Scenario as JSON").fill(JSON.stringify({ version: 1, name: "Seeded", seed: 2, topology, data: [{ id: "b", size: 1, at: ["s1h5"] }] }));
  await eventually(async () => assert.equal(await page.getByLabel("Scenario name").inputValue(), "Seeded"));
  await page.getByRole("heading", { name: "Conditions" }).click();
  await page.getByLabel("Seed", { exact: true }).fill("1");
  await page.keyboard.press("Enter");
  await page.getByText(/^Changed the seed\. .*\bb\b/).first().waitFor();
  await finished(page);
});

test("failing a rack live leaves the past as it was, and a run that cannot finish names blocks and tasks", async ({ page, visit }) => {
  await readPictures(page);
  await visit();
  await finished(page);
  await page.getByRole("slider", { name: "Time" }).fill("9");
  await where(page, "full ↓"); // h5 and h6 both fetch through r3's link
  await click(page, "m10");
  await result(page).getByText(/^m10 ran/).waitFor();
  await button(page, "Fail a node").click();
  await click(page, "r1");
  await where(page, "✕ down");
  await finished(page);
  const failed = await scenarioOf(page);
  assert.deepEqual(failed.failures, [{ node: "r1", at: 9 }]);

  const attempts = (scenario) => JSON.parse(locality(["run", "-", "--json", "--trace"], scenario)).attempts;
  const past = (all) => all.filter(({ start }) => start < 9).map(({ task, host, start }) => [task, host, start]);
  const [before, after] = [attempts(example("three-racks")), attempts(failed)];
  assert.deepEqual(past(after), past(before));
  assert.ok(after.some(({ outcome, end }) => outcome === "failed" && end === 9));

  // A lecturer goes on to print a key for it.
  await button(page, "Learn").click();
  await page.getByRole("link", { name: "Racks and replicas" }).waitFor(); // the list moves the button as it arrives
  await button(page, "Make a lesson of the open scenario").click();
  await button(page, "For lecturers").click();
  const markdown = (await downloaded(page, () => button(page, "The lesson's Markdown").click())).text;
  assert.match(markdown, /"node": "r1"/);
  const key = await downloaded(page, () => button(page, "CSV").click());
  assert.equal(key.text, locality(["lesson", "-", "--variants", "30", "--format", "csv"], markdown));
  await page.keyboard.press("Escape");
  await button(page, "Workbench").click();
  await button(page, "Fail a node").click();

  await click(page, "r2");
  await page.keyboard.press("x");
  await eventually(async () => assert.match(await result(page).textContent(), /b14/));
  assert.match(await result(page).textContent(), /m14/);
  assert.doesNotMatch(await result(page).textContent(), /Makespan\s*\d/);
});

test("a failure that stalls the run is ended from the picture, and a double click fails a node once", async ({ page, visit }) => {
  const nodes = [{ id: "r1", kind: "rack" }, { id: "h1", kind: "host", parent: "r1" }];
  const clock = page.getByRole("slider", { name: "Time" });
  const reads = (text) => eventually(async () => assert.equal(await clock.getAttribute("aria-valuetext"), text));
  await readPictures(page);
  await visit({ scenario: { nodes, tasks: [{ id: "t1", work: 10 }] } });
  await reads("10 s of 10 s");
  await clock.fill("4");
  await button(page, "Fail a node").dblclick();
  await click(page, "r1", { clickCount: 2 });
  await reads("4 s of 8 s");
  await clock.fill("7");
  await reads("7 s of 8 s");
  await click(page, "h1");
  await showsMakespan(page, 17);
  assert.deepEqual((await scenarioOf(page)).failures, [{ node: "r1", at: 4, until: 7 }]);
});

test("a second click acts only on a button that is meant to repeat", async ({ page, visit }) => {
  const nodes = [{ id: "h1", kind: "host" }, { id: "h2", kind: "host" }];
  const failures = [1, 3, 5, 7].map((at) => ({ node: "h1", at, until: at + 1 }));
  const left = async () => (await scenarioOf(page)).failures.map(({ at }) => at);
  await visit({ scenario: { nodes, tasks: [{ id: "t1", work: 10 }], failures } });
  await finished(page);
  const remove = button(page, "Remove the failure of h1").first();
  await remove.dblclick({ delay: 150 }); // the next row has time to take its place
  assert.deepEqual(await left(), [3, 5, 7]);
  await button(page, "Add host").dblclick();
  await eventually(async () => assert.equal((await scenarioOf(page)).nodes.length, 4));

  await button(page, "Export the run").dblclick();
  await button(page, "Attempts (CSV)").waitFor();
});

test("tasks are placed by hand, and the makespan stands beside the schedulers' and the bound", async ({ page, visit }) => {
  await readPictures(page);
  await visit({ example: "by-hand" });
  await page.getByRole("link", { name: "The engine's rules" }).click();
  await page.getByRole("dialog").getByText("Links are shared max-min fairly.").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await where(page, "50 MB/s"); // with the rules and the chips, all that working it on paper needs
  await button(page, "Place by hand").click();
  assert.equal(await button(page, "m3").getAttribute("aria-description"), "10 s, b3");
  const scores = page.getByRole("region", { name: "You and the schedulers" });
  await scores.getByText("Place 3 more").waitFor();
  for (const task of ["m1", "m2", "m3"]) {
    await drag(page, button(page, task), "h1");
    await button(page, task).waitFor({ state: "detached" }); // the others then move up
  }
  await scores.getByRole("row", { name: "You 20 s" }).waitFor(); // 4 + 6 + 10 s on one host
  await scores.getByText(/^You are .* behind/).waitFor();
  await drag(page, "m1", "h3");
  await scores.getByRole("row", { name: "You 16 s" }).waitFor();
  await drag(page, "m2", "h2");
  await scores.getByText("You meet the lower bound").waitFor();
  for (const name of ["You 10 s", "Lower bound 10 s", "hadoop 15 s"]) await scores.getByRole("row", { name }).waitFor();
  await scores.getByRole("button", { name: "Start from where hadoop put them" }).click();
  await scores.getByRole("row", { name: "You 15 s" }).waitFor();
});

test("text takes effect as it is typed, faults are marked in place, and markup in names stays text", async ({ page, visit }) => {
  const markup = '<img src=x onerror="alert(1)">';
  await readPictures(page);
  await visit({ example: "by-hand", tab: "text" });
  const text = page.getByLabel("Scenario as JSON");
  await eventually(async () => assert.match(await text.inputValue(), /"nodes"/));
  const good = await text.inputValue();
  const bad = good.replace('"inputs": ["b2"]', '"inputs": ["b22"]');
  await text.fill(bad);
  const line = bad.split("\n").findIndex((row) => row.includes("b22")) + 1;
  await page.getByRole("alert").getByText(`line ${line}`).waitFor();
  await tab(page, "Topology").click();
  await tab(page, "Text").click();
  await eventually(async () => assert.equal(await text.inputValue(), bad));

  await text.fill(good.replaceAll(/"(h1|b1|m1)"/g, (name) => JSON.stringify(`${markup}${name[1]}`)).replaceAll('"r2"', '"<b>&"'));
  await tab(page, "Topology").click();
  await where(page, "<b>&");
  const picture = async () => {
    await button(page, "Save the picture").click();
    return (await downloaded(page, () => button(page, "Picture (SVG)").click())).text;
  };
  assert.match(await picture(), />&lt;b&gt;&amp;</);
  await tab(page, "Workload").click();
  await where(page, "m2");
  const graph = await picture();
  assert.match(graph, />m2</);
  assert.doesNotMatch(graph, /<img/);
  for (const [name, cell] of [["Topology", `${markup}h`], ["Workload", `${markup}m`]]) {
    await tab(page, name).click();
    await page.locator(".drawing").getByRole("button", { name: "Show as a table" }).click();
    await button(page, cell).click();
    assert.equal(await inspector(page).getByLabel("Name").inputValue(), cell);
  }
  assert.equal(await page.locator("main img, main b").count(), 0);
});

test("text with a fault outlasts a reload, and is merged with what is drawn meanwhile", async ({ page, visit }) => {
  await visit({ scenario: { name: "One", nodes: [{ id: "h1", kind: "host" }], tasks: [{ id: "t1", work: 10 }] }, tab: "text" });
  const text = page.getByLabel("Scenario as JSON");
  const holds = (pattern) => eventually(async () => assert.match(await text.inputValue(), pattern));
  const retype = async (from, to) => {
    await holds(from);
    await text.fill((await text.inputValue()).replace(from, to));
  };
  await retype(/"One",/, '"Two"');
  await page.reload();
  await page.getByRole("alert").getByText(/line \d/).waitFor();
  await tab(page, "Topology").click();
  await button(page, "Add host").click({ clickCount: 3 });
  await tab(page, "Text").click();
  await retype(/"Two"/, '"Two",');
  await holds(/"Two",.*"h1".*"h2".*"h3".*"h4"/s);
  await showsName(page, "Two");

  await retype(/"Two",/, '"Three"');
  await nameField(page).fill("Four");
  await retype(/"Three"/, '"Three",');
  await page.getByText('name is "Three" in the text, and "Four" in the scenario').waitFor();
  await screenshot(page, "text conflict");
  await showsName(page, "Four");
  await button(page, "Keep the text's").click();
  await showsName(page, "Three");

  await retype(/"work": [^}]*/, '"work": 7');
  await page.reload();
  await showsMakespan(page, 7);
  await retype(/"Three",/, '"Three", "scheduler": "delai",');
  await page.getByRole("alert").getByText("line 3").waitFor();
  await showsMakespan(page, 7);
  await button(page, "Discard changes").click();
  await holds(/"Three",\n/);
});

test("a large topology folds into summaries, and opens as it is zoomed", async ({ page, visit }) => {
  await readPictures(page);
  const topology = { generator: "cluster", racks: 20, hosts: 40 };
  await visit({ scenario: { version: 1, topology, workload: { generator: "random", tasks: 600, objects: 5000 } } });
  await where(page, "40 hosts");
  for (let times = 0; !(await written(page)).some(({ text }) => /^r1h\d+$/.test(text)); times++) {
    assert.ok(times < 3);
    await click(page, "r1", { clickCount: 2 });
  }
  await tab(page, "Workload").click();
  await page.locator(".drawing").getByRole("button", { name: "Last page" }).first().click();
  await button(page, "t600").waitFor();
});

test("on a phone a finger places a task and pinches, and otherwise scrolls the page", { viewport: PHONE, hasTouch: true }, async ({ page, visit }) => {
  await readPictures(page);
  await visit({ example: "by-hand" });
  await button(page, "Place by hand").tap();
  await where(page, "drop tasks here");
  await drawingArea(page).evaluate((picture) => picture.scrollIntoView());
  const session = await page.context().newCDPSession(page);
  const swipe = async (...fingers) => {
    for (let step = 0; step <= 5; step++) {
      const touchPoints = fingers.map(([a, b], id) => ({ id, x: a.x + ((b.x - a.x) * step) / 5, y: a.y + ((b.y - a.y) * step) / 5 }));
      await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe([await where(page, button(page, "m1")), await where(page, "h1")]);
  await swipe([await where(page, "m1"), await where(page, "h3")]);
  await eventually(async () => assert.ok((await where(page, "m1")).x > (await where(page, "r2")).x));

  const h1 = await where(page, "h1");
  const scrolled = () => page.evaluate(() => window.scrollY);
  const start = await scrolled();
  await swipe([h1, { x: h1.x, y: h1.y + 60 }]);
  await eventually(async () => assert.ok((await scrolled()) < start));
  // The page glides on after the finger lifts, and would carry the picture away from under the next two.
  await eventually(async () => {
    const from = await scrolled();
    await page.waitForTimeout(200);
    assert.equal(await scrolled(), from);
  });

  const gap = async () => (await where(page, "h2")).y - (await where(page, "h1")).y;
  const [before, { x, y }] = [await gap(), await where(page, "r1")];
  await swipe([{ x: x + 40, y }, { x: x + 20, y }], [{ x: x + 90, y }, { x: x + 110, y }]);
  await eventually(async () => assert.ok((await gap()) > 1.3 * before));
});

for (const [name, options] of [["light and wide", {}], ["dark on a phone", { viewport: PHONE, colorScheme: "dark" }]]) {
  test(`the workbench is accessible, ${name}`, options, async ({ page, visit }) => {
    await visit({ example: "rack-loss" });
    await finished(page);
    await drawingArea(page).press("ArrowDown");
    await inspector(page).waitFor();
    await accessible(page);
    await tab(page, "Workload").click();
    await page.locator(".drawing").getByRole("button", { name: "Show as a table" }).click();
    await page.getByLabel("Job name").waitFor();
    await accessible(page);
  });
}

test("a link opens with the punctuation that mail leaves after it", async ({ page, site }) => {
  const scenario = { nodes: [{ id: "h1", kind: "host" }], tasks: [{ id: "t1", work: 3 }] };
  for (const [link, seconds] of [[`${address(site.url, { scenario })});`, 3], [`${site.url}#example=by-hand”.`, 15]]) {
    await page.goto("about:blank");
    await page.goto(link);
    await showsMakespan(page, seconds);
  }
});
