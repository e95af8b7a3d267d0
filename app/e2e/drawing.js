// Drives the workbench's pictures as a person does: by the words that are written on them.

import { assert, eventually } from "./harness.js";

/** Makes every canvas remember the texts of its last frame. Call it before the first visit. */
export const readPictures = (page) =>
  page.addInitScript(() => {
    const context = CanvasRenderingContext2D.prototype;
    const { scale, fillText } = context;
    context.scale = function (...factors) {
      this.canvas.texts = []; // each frame begins by setting its scale
      scale.apply(this, factors);
    };
    context.fillText = function (text, x, y) {
      const { width, actualBoundingBoxAscent: height } = this.measureText(text);
      const middle = { left: width / 2, center: 0, right: -width / 2 }[this.textAlign] ?? width / 2;
      this.canvas.texts?.push({ text, ...this.getTransform().transformPoint({ x: x + middle, y: y - height / 2 }).toJSON() });
      fillText.call(this, text, x, y);
    };
  });

export const drawingArea = (page) => page.getByRole("application");
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tab = (page, name) => page.getByRole("tab", { name, exact: true });
export const inspector = (page) => page.getByRole("region", { name: "Selection" });

/** Waits until the page has drawn what the last action changed. */
export const rendered = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** The texts on the picture, with their places in the window, once two frames have passed. */
export const written = (page) =>
  drawingArea(page)
    .locator("canvas")
    .evaluate(async (canvas) => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const box = canvas.getBoundingClientRect();
      const scale = box.width / canvas.width;
      return (canvas.texts ?? []).map(({ text, x, y }) => ({ text, x: box.left + x * scale, y: box.top + y * scale }));
    });

/** Waits until a text is on the picture, and returns its place. A locator gives its own. */
export async function where(page, what) {
  if (typeof what !== "string") {
    const { x, y, width, height } = await what.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }
  return eventually(async () => {
    const texts = await written(page);
    const found = texts.find(({ text }) => text === what);
    assert.ok(found, `"${what}" is not among ${texts.map(({ text }) => text)}`);
    return found;
  });
}

export async function click(page, what, options) {
  const { x, y } = await where(page, what);
  await page.mouse.click(x, y, options);
}

export async function drag(page, what, onto) {
  const [from, to] = [await where(page, what), await where(page, onto)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/** The scenario, as the Text tab shows it. */
export async function scenarioOf(page) {
  await rendered(page); // a tab that was just clicked is not yet selected
  const before = await page.getByRole("tab", { selected: true }).first().textContent();
  await tab(page, "Text").click();
  const scenario = await eventually(async () => JSON.parse(await page.getByLabel("Scenario as JSON").inputValue()));
  await tab(page, before).click();
  return scenario;
}
