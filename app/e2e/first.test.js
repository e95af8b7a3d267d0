// The seconds before the program has arrived.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { readPictures } from "./drawing.js";
import { address, assert, eventually, finished, PHONE, screenshot, test } from "./harness.js";
import { dist, serve } from "./server.js";
import { openID, records, rename, showsName } from "./storage.js";

const STRETCH = 0.05;
const cover = (page) => page.locator(".first-screen");

/** A site whose program stops halfway, from stall() until the function that it returns is called. */
async function slowSite(page, t) {
  const site = await serve();
  t.after(site.stop);
  await page.addInitScript(() => {
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function () {
      return (window.firstScreen = attachShadow.call(this, { mode: "closed" }));
    };
  });
  site.stall = () => {
    let resume;
    site.stalled["public/page.wasm"] = new Promise((resolve) => (resume = resolve));
    return resume;
  };
  return site;
}

const percentage = (page) => page.locator(".splash progress").evaluate((bar) => Math.round(100 * bar.position));
const halfArrived = (page) => eventually(async () => assert.equal(await percentage(page), 50));

/** In the page: the elements of the first screen or of the interface, and the words on its pictures. */
function survey(first) {
  const shell = (first ? window.firstScreen : document).querySelector(".shell");
  const elements = [...shell.querySelectorAll("*")].filter((element) => element.getClientRects().length > 0);
  const wordsOn = (canvas) => {
    const box = canvas.getBoundingClientRect();
    if (!first) return canvas.texts.map(({ text, x, y }) => ({ text, x: x / canvas.width, y: y / canvas.height }));
    const source = decodeURIComponent(canvas.style.backgroundImage.match(/,(.*)"/)[1]);
    const svg = document.body.appendChild(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
    svg.style.cssText = `position: fixed; inset: 0; width: ${box.width}px; height: ${box.height}px`;
    const words = [...svg.querySelectorAll("text")].map((text) => {
      const { x, y, width, height } = text.getBoundingClientRect();
      return { text: text.textContent, x: (x + width / 2) / box.width, y: (y + height / 2) / box.height };
    });
    svg.remove();
    return words;
  };
  return {
    looks: elements.map((element) => {
      const { color, backgroundColor } = getComputedStyle(element);
      const content = element.value || element.children.length || element.textContent;
      return [element.localName, content, color, backgroundColor].join("|");
    }),
    boxes: elements.map((element) => ({
      ...element.getBoundingClientRect().toJSON(),
      drawn: element.matches("canvas, :has(canvas)"),
    })),
    pictures: [...shell.querySelectorAll("canvas")].map(wordsOn),
  };
}

for (const [name, options] of Object.entries({
  "light laptop": { viewport: { width: 1366, height: 700 } },
  "dark phone": { viewport: PHONE, colorScheme: "dark", hasTouch: true },
})) {
  test(`on a ${name}, a first screen shows early, and nothing moves after`, options, async ({ page, t }) => {
    const site = await slowSite(page, t);
    await readPictures(page);
    const resume = site.stall();
    await page.goto(site.url);
    await cover(page).waitFor();
    await halfArrived(page);
    const shown = await page.evaluate(() => window.firstScreen.querySelector(".first-progress progress").position);
    assert.equal(shown.toFixed(2), "0.50");
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => window.firstScreen.activeElement), null, "its controls are inert");
    await screenshot(page, `first screen ${name}`);
    await page.evaluate(() => scrollTo(0, 200));
    const before = await page.evaluate(survey, true);

    resume();
    await cover(page).waitFor({ state: "detached" });
    const after = await page.evaluate(survey, false);
    assert.deepEqual(before.looks, after.looks);
    assert.match(after.looks.join(), /Makespan/);
    // A picture is stretched from the nearest size that was drawn, so its foot and its parts may shift a little.
    const slack = (box, side) => (box.drawn && side === "height" ? STRETCH * box.height : 1);
    for (const [i, box] of before.boxes.entries()) {
      for (const side of ["x", "y", "width", "height"]) {
        const change = after.boxes[i][side] - box[side];
        assert.ok(Math.abs(change) <= slack(box, side), `the ${side} of ${before.looks[i]} changed by ${change}`);
      }
    }
    assert.ok(after.pictures.length > 0);
    for (const [i, words] of after.pictures.entries()) {
      for (const host of ["h1", "h6"]) {
        const [from, to] = [before.pictures[i], words].map((list) => list.find(({ text }) => text === host));
        assert.ok(Math.hypot(from.x - to.x, from.y - to.y) < STRETCH, JSON.stringify({ from, to }));
      }
    }
  });
}

test("a link, an embed and a visitor with stored work see only the progress", async ({ page, t }) => {
  const site = await slowSite(page, t);
  const showsOnlyProgress = async (fragment) => {
    await page.goto("about:blank");
    await page.goto(address(site.url, fragment));
    await halfArrived(page);
    await page.evaluate(() => indexedDB.databases()); // the page asked first
    assert.equal(await page.evaluate(() => "firstScreen" in window), false);
  };
  let resume = site.stall();
  await showsOnlyProgress({ embed: 1 });
  await showsOnlyProgress({ example: "rack-loss" });
  resume();
  await rename(page, "Mine");
  // Which scenario is open is written after the scenario itself.
  await eventually(async () => assert.equal((await records(page))["setting/open"]?.text, await openID(page)));

  resume = site.stall();
  await showsOnlyProgress({});
  resume();
  await showsName(page, "Mine");
});

test("without the first screen's pictures, the page still starts", async ({ page, site, problems }) => {
  await page.route("**/public/first/*", (route) => route.abort());
  await page.goto(site.url);
  await finished(page);
  await cover(page).waitFor({ state: "detached" });
  assert.deepEqual(problems.splice(0).filter((problem) => !problem.includes("ERR_FAILED")), []);
});

test("a browser that is too old, or has no WebAssembly, is told so and downloads no program", async ({ page, t }) => {
  const site = await slowSite(page, t);
  const styles = await readFile(join(dist, "public/styles.css"), "utf8");
  site.files["public/styles.css"] = styles.replaceAll("1lh", "1unknown");
  await page.goto(site.url);
  await page.getByRole("alert").getByText(/too old.*Safari 16\.4/).waitFor();
  assert.equal(await page.getByText("Loading Locality Lab").isVisible(), false);

  delete site.files["public/styles.css"];
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await page.getByRole("alert").getByText("It needs WebAssembly").waitFor();
  assert.deepEqual(site.sent.filter(({ path }) => path.endsWith(".wasm")), []);
});
