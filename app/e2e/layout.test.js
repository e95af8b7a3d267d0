// What must be in sight on a laptop, a projector and a phone.

import { button, click, readPictures, where } from "./drawing.js";
import { accessible, assert, eventually, finished, makespan, PHONE, screenshot, test } from "./harness.js";

const LAPTOP = { width: 1366, height: 700 };
const TOUCH = { viewport: PHONE, hasTouch: true };

/** Waits until all of an element is in the window, with nothing over it. */
const inSight = async (locator) => {
  await locator.waitFor();
  await eventually(async () => {
    const fault = await locator.evaluate((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const seen = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
      return seen(top + 2) && seen(bottom - 2) ? "" : element.outerHTML.slice(0, 120);
    });
    assert.equal(fault, "");
  });
};

test("a laptop shows the choices, and can fill its window", { viewport: LAPTOP }, async ({ page, visit }) => {
  await readPictures(page);
  await visit({ example: "grid-one-many" });
  await finished(page);
  for (const label of ["Topology from", "Workload from", "Scheduler"]) {
    await inSight(page.getByLabel(label, { exact: true }));
  }
  for (const host of ["s1h1", "s4h4"]) await where(page, host);

  await button(page, "Fill the window").click();
  await page.keyboard.press("PageUp");
  await inSight(page.locator('[data-answered="true"] .explanation-sentence'));
  await inSight(button(page, "Play"));
  const picture = await page.getByRole("application").boundingBox();
  assert.ok(picture.width === LAPTOP.width && picture.height > 0.6 * LAPTOP.height, JSON.stringify(picture));
  await screenshot(page, "layout projector");
  await page.keyboard.press("Escape");
  await button(page, "Fill the window").waitFor();

  await click(page, "s4h4");
  await page.keyboard.press("Delete");
  const [message, chart] = [await page.locator(".toast").boundingBox(), await page.locator(".gantt").boundingBox()];
  assert.ok(message.x >= chart.x + chart.width);
  await screenshot(page, "layout laptop");
  await button(page, "New scenario").click();
  await page.getByText("An empty canvas").waitFor();
  assert.equal(await page.locator(".toast").count(), 0);
});

test("a phone shows a step's reason, and that an embed has more", TOUCH, async ({ page, visit }) => {
  const reason = page.locator('[data-answered="true"] .explanation-sentence');
  const back = page.getByRole("button", { name: /^Previous/ });
  await readPictures(page);
  await visit();
  await finished(page);
  await inSight(back);
  const before = await back.boundingBox();
  await back.click();
  await inSight(reason);
  assert.deepEqual([await back.boundingBox(), await page.evaluate(() => scrollY)], [before, 0]);
  const host = await where(page, "h1");
  assert.ok(host.y < (await reason.boundingBox()).y, "the picture is in sight too");
  await screenshot(page, "layout phone");
  await accessible(page);
  const brand = await page.locator(".header .brand").boundingBox();
  assert.ok((await button(page, "Share").boundingBox()).y < brand.y + brand.height, "the tools are beside the name");
  await inSight(button(page, "About"));
  await button(page, "About").click();
  await inSight(page.getByRole("dialog").getByText(/^Fourteen maps on six hosts/));
  await screenshot(page, "layout phone about");
  await button(page.getByRole("dialog"), "Close").click();
  await inSight(reason);
  await button(page, "Close the reason").click();
  await reason.waitFor({ state: "detached" });

  await page.setViewportSize({ ...PHONE, height: 640 });
  await visit({ embed: 1, controls: "clock,scheduler,fail" });
  await finished(page);
  await page.locator(".gantt canvas").waitFor();
  await page.addStyleTag({ content: ".frame::after, .toast { pointer-events: auto }" }); // to find them at a point
  const atFoot = () => page.evaluate(() => document.elementFromPoint(4, innerHeight - 8).className);
  assert.equal(await atFoot(), "frame");
  assert.match(await page.locator(".frame").evaluate((frame) => getComputedStyle(frame, "::after").content), /more/);
  await inSight(back);
  await back.click();
  await inSight(reason);
  await screenshot(page, "layout embed step");

  // A double tap fails a rack once, and the message about it stays off the chart.
  await button(page, "Fail a node").tap();
  await page.locator('[data-failing="true"]').waitFor();
  const { x, y } = await where(page, "r2");
  const session = await page.context().newCDPSession(page);
  const timestamp = Date.now() / 1000; // the same for both taps, however busy the machine is
  for (const touchPoints of [[{ x, y }], [], [{ x, y }], []]) {
    const type = touchPoints.length ? "touchStart" : "touchEnd";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  }
  await makespan(page, "32 s");
  assert.deepEqual(await page.locator(".toast > span").allTextContents(), ["Failed r2 at 15 s."]);
  await inSight(page.locator(".toast"));
  await page.locator(".gantt").evaluate((chart) => scrollBy(0, chart.getBoundingClientRect().top - 20));
  await inSight(page.locator(".gantt"));
  await eventually(async () => {
    await page.mouse.wheel(0, 2000);
    assert.equal(await atFoot(), "frame-foot");
  });
});
