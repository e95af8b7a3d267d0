import { accessible, address, assert, eventually, finished, locality, screenshot, test } from "./harness.js";
import { example } from "./scenarios.js";
import { rename, savedNames } from "./storage.js";

/** Opens a page on another site that holds frames, and records what they post. */
async function host({ page, site }, frames) {
  site.files["host.html"] = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
    <script>
      const posts = [];
      const frameAt = (i) => document.querySelectorAll("iframe")[i].contentWindow;
      addEventListener("message", (e) => posts.push({ from: [...Array(frames.length).keys()].find((i) => frameAt(i) === e.source), ...e.data }));
    </script><input autofocus>${frames}`;
  await page.goto(`${site.url.replace("127.0.0.1", "localhost")}host.html`);
  const posts = (from, ...types) =>
    page.evaluate("posts").then((all) => all.filter((post) => post.from === from && types.includes(post.type)));
  const send = (to, message) => page.evaluate(`frameAt(${to}).postMessage(${JSON.stringify(message)}, "*")`);
  return { posts, send, frame: (i) => page.frameLocator("iframe").nth(i) };
}

const iframe = (site, fragment, more = "") =>
  `<iframe src="${address(site.url, { embed: 1, ...fragment })}" width="900" height="700" ${more}></iframe>`;

test("cross-site and sandboxed embeds answer with the command line's result", async ({ page, site }) => {
  const { posts, send, frame } = await host({ page, site }, iframe(site, {}) + iframe(site, {}, 'sandbox="allow-scripts"'));
  const scenario = example("grid-disjointed");
  for (const [i, scheduler] of ["sa", "rr"].entries()) {
    await eventually(async () => assert.equal((await posts(i, "ready")).length, 1));
    await send(i, { type: "run", scenario: { version: 1, nodez: [] } });
    await send(i, { type: "run", scenario, scheduler, id: "second" });
    const expected = JSON.parse(locality(["run", "-", "--json", "--scheduler", scheduler], scenario));
    await eventually(async () => assert.equal((await posts(i, "error", "result")).length, 2));
    const [error, result] = await posts(i, "error", "result");
    assert.match(error.message, /nodez/);
    assert.deepEqual(result, { from: i, type: "result", result: expected, id: "second" });
    await frame(i).getByText(scenario.name).waitFor();
    await finished(frame(i));
  }
  assert.equal(await frame(0).getByLabel("Scheduler", { exact: true }).inputValue(), "sa");
  assert.ok((await posts(0, "height")).at(-1).height > 400);
  await assert.rejects(page.frames()[2].evaluate(() => indexedDB.open("any")), /denied/, "the sandbox has no storage");
});

test("five embeds are independent, idle out of sight, and leave the host its keys, scrolling and history", async ({ page, site }) => {
  const gap = '<div style="height:3000px"></div>';
  const small = (name) => iframe(site, { example: name, panels: "timeline,metrics" }).replace('width="900"', 'width="600"');
  const frames = small("three-racks") + small("three-racks") + gap + small("by-hand") + gap + small("rack-loss") + gap + small("grid-random");
  const before = await page.evaluate(() => history.length);
  const { frame } = await host({ page, site }, frames);
  await finished(frame(0));
  await finished(frame(1));
  assert.equal(page.workers().length, 2, "those out of sight have not started");
  assert.equal(await page.evaluate(() => document.activeElement.localName), "input");

  await frame(0).getByLabel("Scheduler", { exact: true }).selectOption("workqueue");
  await frame(0).getByRole("button", { name: "Reset" }).waitFor();
  assert.equal(await frame(1).getByLabel("Scheduler", { exact: true }).inputValue(), "hadoop");

  const reading = (i) => frame(i).getByRole("slider", { name: "Time" }).inputValue();
  await frame(1).locator(".gantt").press("Home");
  await eventually(async () => assert.equal(await reading(1), "0"));
  assert.notEqual(await reading(0), "0");

  await frame(1).getByRole("button", { name: "Play", exact: true }).click();
  await frame(0).locator("canvas").first().hover();
  await page.mouse.wheel(0, 3500);
  await finished(frame(2));
  await frame(1).getByRole("button", { name: "Play", exact: true }).waitFor();
  assert.equal(await page.evaluate(() => scrollY), 3500);
  assert.equal(page.workers().length, 3);
  assert.equal(await page.evaluate(() => history.length), before + 1);
});

test("an embed stores nothing, never shows saved work, and opens what it shows in the full page", async ({ page, context, visit }) => {
  await visit({ embed: 1 });
  await finished(page);
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
  await visit();
  await rename(page, "Private");
  await visit({ embed: 1, controls: "scheduler" });
  await finished(page);
  assert.equal(await page.getByText("Private").count(), 0);
  assert.equal(await page.getByRole("button", { name: /^(Play|Add rack)$/ }).count(), 0);
  const link = page.getByRole("link", { name: "Open in Locality Lab" });
  await eventually(async () => assert.match(await link.getAttribute("href"), /scenario=/));
  const first = await link.getAttribute("href");
  await page.getByLabel("Scheduler", { exact: true }).selectOption("delay");
  await eventually(async () => assert.ok(![first, undefined].includes((await link.getAttribute("href")).match(/.*scenario=.*/)?.[0])));
  const [full] = await Promise.all([context.waitForEvent("page"), link.click()]);
  await finished(full);
  await eventually(async () => assert.equal(await full.getByLabel("Scheduler", { exact: true }).inputValue(), "delay"));
  assert.deepEqual(await savedNames(full), ["Private"]);
});

test("the sample course page uses an embed and the module", async ({ page, site }) => {
  await page.goto(`${site.url}course/`);
  await finished(page.frameLocator("iframe"));
  await page.getByRole("button", { name: "Show delay" }).click();
  await page.getByText("The embed now shows delay.").waitFor();
  await accessible(page);
  await screenshot(page, "course", { fullPage: true });
});
