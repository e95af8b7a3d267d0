import { accessible, assert, downloaded, eventually, finished, locality, PHONE, screenshot, test } from "./harness.js";

const problem = (joint, more = {}) => ({ version: 1, name: "A problem", joint, ...more });
const figure = (page, name) => page.locator(".placement-figures div", { has: page.getByText(name, { exact: true }) }).locator("dd");
const shows = (page, name, value) => eventually(async () => assert.equal(await figure(page, name).textContent(), value));
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the sliders cross the three cases, and the example is saved as a scenario", async ({ page, visit }) => {
  await visit({ view: "placement" });
  await page.getByText("Easy case (opt)").waitFor();
  await shows(page, "Makespan", "20"); // 80 jobs on 4 servers
  await accessible(page);
  await screenshot(page, "placement");

  const servers = page.getByRole("slider", { name: "Servers (N)" });
  const borders = page.getByRole("list", { name: "Cases by number of servers" }).getByRole("listitem");
  assert.deepEqual(await borders.allTextContents(), ["inf 1–2", "nph at 3", "opt from 4"]);
  await servers.press("ArrowLeft");
  await page.getByText("Hard case (nph)").waitFor();
  await shows(page, "Makespan", "27");
  assert.equal(await page.getByLabel("Scenario name").inputValue(), "Blocks in NVM");

  await page.getByRole("radio", { name: "selection" }).click();
  await page.getByText("covered by best, rounds, greedy").waitFor();
  await servers.press("ArrowLeft");
  await page.getByText("No assignment exists", { exact: true }).waitFor();
  await button(page, "Use 5 slots").click();
  await shows(page, "Makespan", "40");

  await button(page, "Library").click();
  await page.getByRole("dialog").getByText("Blocks in NVM").first().waitFor();
  await page.reload();
  await shows(page, "Makespan", "40");
});

test("selection can be stepped through on a phone", { viewport: PHONE, colorScheme: "dark" }, async ({ page, visit }) => {
  await visit({ view: "placement", scenario: problem({ servers: 3, slots: 2, degrees: [5, 1, 9, 3] }, { scheduler: "selection" }) });
  await button(page, "To the start").press("Enter");
  await button(page, "Next step").press("Enter");
  await page.getByText("Step 1 of 3: Condition 2").waitFor();
  await page.getByText("(1 + 9 = 10). Split b2 and put 4 jobs back in order.").waitFor();
  await screenshot(page, "placement phone", { fullPage: true });
  await button(page, "Table of Servers under selection").click();
  await page.getByRole("row", { name: "s0 6 b1: 1, b2: 5" }).waitFor();
  await accessible(page);
});

test("degrees can be pasted, generated or taken from tasks", async ({ page, visit }) => {
  await visit({ view: "placement", example: "by-hand" });
  await button(page, "Use “Check it by hand”").click();
  const degrees = page.getByRole("textbox", { name: "Degrees" });
  await eventually(async () => assert.equal(await degrees.inputValue(), "1, 1, 1"));

  await degrees.fill("block\tdegree\n0\t12\n1\tmany\n");
  await page.getByText('"many" is not a number of jobs').waitFor();
  await degrees.blur();
  assert.match(await degrees.inputValue(), /many/);
  await degrees.fill("block\tdegree\n0\t12\n1\t5\n");
  await shows(page, "Makespan", "6"); // three servers of one slot: 6, 6 and 5

  await page.getByRole("radio", { name: "Zipf" }).click();
  await shows(page, "Makespan", "667"); // 1,333 and 667
  await page.getByRole("radio", { name: "Typed" }).click();
  await eventually(async () => assert.match(await degrees.inputValue(), /^(1333, 667|667, 1333)$/));

  await degrees.fill("2 ".repeat(30_000));
  await button(page, "Use 10,000 slots").click();
  await shows(page, "Makespan", "20,000");
});

test("at the paper's size the page gives the command line's assignment", async ({ page, visit }) => {
  const scenario = problem({ servers: 5334, slots: 3, recipe: { generator: "even", blocks: 16000 } });
  await visit({ view: "placement", scenario });
  const csv = await downloaded(page, () => button(page, "Assignment as CSV").click());
  const { servers } = JSON.parse(locality(["assign", "-", "--json"], scenario));
  const rows = servers.flatMap((shares, server) => shares.map(({ block, jobs }) => `${server},${block},${jobs}`));
  assert.deepEqual(csv.text.match(/^\d+,\d+,\d+/gm), rows);
  assert.match(csv.text, /Degrees: even, blocks=16000\. Seed \d+\./);
  await screenshot(page, "placement large");
});

test("solvers side by side, on the engine and in the paper's experiment", async ({ page, visit }) => {
  await visit({ view: "placement", example: "nvm", tab: "solvers" });
  await page.getByRole("row", { name: "best 159 optimal" }).waitFor();
  await page.getByRole("row", { name: "greedy 607" }).waitFor();
  await screenshot(page, "placement solvers");

  await page.getByRole("tab", { name: "The paper's experiment" }).click();
  await button(page, "Run the paper's experiment").click();
  const csv = await downloaded(page, () => button(page, "Results as CSV").click());
  assert.equal(csv.text.trim().split("\n").length, 1 + 3 * 16 * 3);
  await screenshot(page, "placement experiment");

  await page.getByRole("tab", { name: "On the engine" }).click();
  await page.getByRole("row", { name: "best from NVM 164.1 s 100% 0 B" }).waitFor(); // 159 × (1 s + 64 MB ÷ 2 GB/s)
  await accessible(page);
  await screenshot(page, "placement engine");
  await button(page, "best from NVM").click();
  await finished(page);
  assert.equal(await page.getByLabel("Scenario name").inputValue(), "best from NVM");
});

test("the map of the cases is the command line's, and a click on it changes the problem", async ({ page, visit }) => {
  await visit({ view: "placement", tab: "cases" });
  await button(page, "Examples").click();
  await page.getByText("Why the hard case is hard").click();
  await page.getByText("equal-size subset-sum").waitFor();
  const { easy, hard } = JSON.parse(locality(["assign", "public/examples/nvm-hard.json", "--cases", "--json"]));
  await page.getByText(`${easy} of the ${easy + hard} pairs`).waitFor();
  await accessible(page);
  await button(page, "Export The three cases for K = 6 blocks").click();
  const { text } = await downloaded(page, () => button(page, "Picture (SVG)").click());
  assert.match(text, /This problem: N = 2, M = 3/);

  // The last of the small discs is the least easy M of six servers.
  const [, x, y] = [...text.matchAll(/<circle cx="([\d.]+)" cy="([\d.]+)" r="3"/g)].at(-1).map(Number);
  const map = page.getByRole("img", { name: "The three cases" });
  const heading = 24; // pixels, which only the file has
  await map.click({ position: { x, y: y - heading } });
  await page.getByText("Easy case (opt)").waitFor();
  assert.equal(await page.getByLabel("Number of servers", { exact: true }).inputValue(), "6");
});
