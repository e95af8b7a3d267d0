import { accessible, assert, downloaded, finished, locality, makespan, PHONE, screenshot, test } from "./harness.js";

// One host fetches 80 bytes for each of two tasks over 10 B/s, and computes for 2 s: 20 s in all.
const scenario = {
  name: "Far data",
  scheduler: "fixed",
  nodes: [{ id: "r", kind: "rack", bandwidth: 10 }, { id: "a", kind: "host", parent: "r" }, { id: "b", kind: "host" }],
  data: [{ id: "x", size: 80, at: ["b"] }],
  tasks: ["t", "u"].map((id) => ({ id, work: 2, inputs: ["x"], host: "a" })),
};
const LAPTOP = { viewport: { width: 1366, height: 700 } };

async function change(page, parameter, value) {
  const form = page.getByRole("form", { name: "Change a parameter" });
  await form.getByLabel("Parameter").selectOption({ label: parameter });
  await form.getByLabel("New value").fill(value);
  await form.getByLabel("New value").press("Enter");
}

test("levers are ranked and open as copies, and a change is one step to undo", LAPTOP, async ({ page, visit }) => {
  await visit({ scenario });
  await page.getByRole("button", { name: "What would help most?" }).click();
  const levers = page.getByRole("region", { name: "What would help most?" });
  await levers.getByText("Each change is tried alone").waitFor();
  const ranked = JSON.parse(locality(["what-if", "-", "--json"], scenario)).after.map((lever) => lever.name);
  assert.deepEqual(await levers.getByRole("button").allTextContents(), ranked);
  await levers.getByRole("row", { name: "Twice the racks' uplinks 12 s 40%" }).getByRole("button").click();
  await makespan(page, "12 s");
  await page.goBack();
  await makespan(page, "20 s");
  await levers.getByText("Each change is tried alone").waitFor();
  assert.ok(await page.getByRole("button", { name: /^Undo/ }).isDisabled());

  await page.getByRole("heading", { name: "Change", exact: true }).click();
  await change(page, "Disk of each host", "x2");
  await page.getByText("No disk has a limit").waitFor();
  await change(page, "Links of racks", "x4");
  await makespan(page, "8 s");
  await page.getByRole("button", { name: "What would help most?" }).waitFor();
  await accessible(page);
  await page.getByRole("button", { name: /^Undo/ }).click();
  await makespan(page, "20 s");

  // The next scenario is not searched unasked.
  await page.getByRole("button", { name: "What would help most?" }).click();
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByText("Three racks").click();
  await makespan(page, "23 s");
  await page.getByRole("button", { name: "What would help most?" }).waitFor();
});

test("before and after are in the address", { viewport: PHONE, colorScheme: "dark" }, async ({ page, visit }) => {
  await visit({ scenario });
  await page.getByRole("heading", { name: "Change", exact: true }).click();
  await change(page, "Scale of work", "2"); // which puts it in the library
  await makespan(page, "24 s");
  await visit({ scenario, view: "compare" });
  await page.getByRole("radio", { name: "Scenarios" }).click();
  await change(page, "Links of racks", "x2");
  const row = (name) => page.getByRole("region", { name: "Before and after" }).getByRole("row", { name });
  await row(/^After racks.bandwidth=x2 12 s 8 s 40%/).waitFor();
  await page.getByRole("group", { name: "Run of After" }).getByRole("heading", { name: "After 12 s" }).waitFor();
  await accessible(page);
  await screenshot(page, "before-and-after-phone", { fullPage: true });
  await page.getByRole("button", { name: "Export Makespan" }).click();
  const saved = await downloaded(page, () => page.getByRole("button", { name: "Picture (SVG)" }).click());
  assert.match(saved.text.replace(/<[^>]*>|\s/g, ""), /Before:.*Seed.*After:.*Changed:racks\.bandwidth=x2/);

  await page.getByLabel("Compare with").selectOption({ label: "Library: Far data" });
  await row(/^After Far data 24 s -4 s/).waitFor();
  await change(page, "Hosts in all", "1");
  await page.waitForURL(/against=packed:.*set=hosts.count/);
  await page.reload();
  await finished(page);
  await row(/^After Far data, hosts.count=1 8 s 12 s 60%/).waitFor();
});
