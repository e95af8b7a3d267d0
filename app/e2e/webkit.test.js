// The main tasks in WebKit, the engine of Safari. The tests share one browser, and each goes on from the one before.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { assert, eventually, finished, locality, root } from "./harness.js";
import { example } from "./scenarios.js";
import { serve } from "./server.js";
import { rename, savedNames, showsName } from "./storage.js";
import { ESCAPE, startWebKit } from "./webkit.js";

let page, site;
after(async () => {
  site?.stop();
  await page?.stop();
});

async function screenshot(name) {
  const folder = join(root, ".tools/screenshots");
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `webkit-${name}.png`), await page.screenshot());
}

/** Waits for the page to show the makespan that the command line gives. */
async function showsMakespanOf(args, input) {
  const [, makespan] = locality(["run", ...args], input).match(/Makespan\s+(.+)/);
  await finished(page);
  const wanted = new RegExp(`Makespan\\s*${makespan}`);
  await eventually(async () => assert.match(await page.locator("main").innerText(), wanted));
}

const first = example("three-racks");
const edited = { ...first, scheduler: "workqueue" };

test("WebKit shows the first screen, and then the interface with its pictures and result", async () => {
  site = await serve();
  page = await startWebKit();
  let resume;
  site.stalled["public/page.wasm"] = new Promise((resolve) => (resume = resolve));
  await page.goto(site.url);
  await page.locator('.first-screen[style=""]').waitFor();
  await screenshot("first-screen");
  resume();
  await showsMakespanOf(["-"], first);
  await page.locator("body:not(:has(.first-screen))").waitFor();
  const colours = await page.evaluate(() =>
    [...document.querySelectorAll("canvas")].map((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    }),
  );
  assert.ok(colours.length > 0 && colours.every((count) => count > 10), `the pictures have ${colours} colours`);
  await screenshot("interface");
});

test("in WebKit, a menu opens and closes, and changes the theme", async () => {
  await page.button("Theme").click();
  await page.button("Dark").waitFor();
  await page.locator(":focus").type(ESCAPE);
  await page.locator('[aria-label="Theme"][aria-expanded="false"]').waitFor();
  await page.button("Theme").click();
  await page.button("Dark").click();
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await eventually(async () => assert.equal(await background(), "rgb(16, 19, 24)"));
});

test("in WebKit, an edit gives its result, is saved, and is there after a reload", async () => {
  await page.locator('option[value="workqueue"]').click();
  await showsMakespanOf(["-"], edited);
  await rename(page, "Saved in WebKit");
  await page.reload();
  await showsName(page, "Saved in WebKit");
  await showsMakespanOf(["-"], edited);
});

test("in WebKit, a share link opens as a copy", async () => {
  await page.button("Share").click();
  const link = await eventually(async () => (await page.getByLabel("Link").inputValue()).match(/.*scenario=.+/)[0]);
  await page.goto("about:blank");
  await page.goto(link);
  await showsMakespanOf(["-"], edited);
  await rename(page, "Copy");
  assert.deepEqual(await savedNames(page), ["Copy", "Saved in WebKit"]);
});

test("in WebKit, a workflow is imported", async () => {
  const path = join(root, "algo/scenario/formats/testdata/workflow.json");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "workflow.json"));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("main").dispatchEvent(drop);
  }, await readFile(path, "utf8"));
  await showsName(page, "survey");
  await showsMakespanOf([path]);
});

test("in WebKit, a worker's run equals the command line's", async () => {
  const scenario = example("grid-random");
  const result = await page.evaluate(
    async ([module, text]) => JSON.stringify(await (await import(module)).run(text)),
    [`${site.url}locality.js`, JSON.stringify(scenario)],
  );
  assert.deepEqual(JSON.parse(result), JSON.parse(locality(["run", "-", "--json"], scenario)));
});
