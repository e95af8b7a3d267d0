// Measures the workbench in Chromium: panning, zooming and scrubbing at 2,000 hosts and 100,000 tasks, and
// how soon an edit to an example shows. Build first, then: node bench/workbench.js
//
// "cpu" is the page's own processor time, which other work on the machine hardly affects.

import { button, drawingArea, tab } from "../app/e2e/drawing.js";
import { benchmark, finished } from "../app/e2e/harness.js";
import { large, ms, processorTime, quantile, watchPauses } from "./measure.js";

const FRAMES = 120;

/** Sends one event a frame, and returns the time between frames. */
const animate = (page, { zoom = 0, pan = 0, scrub = false }) =>
  drawingArea(page)
    .locator("canvas")
    .evaluate(
      async (canvas, { zoom, pan, scrub, frames }) => {
        const box = canvas.getBoundingClientRect();
        const at = { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2, cancelable: true };
        const clock = document.querySelector('input[aria-label="Time"]');
        const gaps = [];
        let last = await new Promise(requestAnimationFrame);
        for (let frame = 0; frame < frames; frame++) {
          const way = frame < frames / 2 ? 1 : -1;
          if (zoom) canvas.dispatchEvent(new WheelEvent("wheel", { ...at, ctrlKey: true, deltaY: -zoom * way }));
          if (pan) canvas.dispatchEvent(new WheelEvent("wheel", { ...at, deltaX: pan * way, deltaY: (pan * way) / 3 }));
          if (scrub) {
            clock.value = (clock.max * frame) / frames;
            clock.dispatchEvent(new Event("input", { bubbles: true }));
          }
          const now = await new Promise(requestAnimationFrame);
          gaps.push(now - last);
          last = now;
        }
        return gaps;
      },
      { zoom, pan, scrub, frames: FRAMES },
    );

benchmark("2,000 hosts and 100,000 tasks", async ({ page, context, visit }) => {
  context.setDefaultTimeout(300_000);
  await visit({ scenario: large });
  const longestPause = await watchPauses(page);
  await finished(page);
  await page.getByRole("slider", { name: "Time" }).fill("20");
  await page.getByText("What held it back").waitFor();
  const cpu = await processorTime(page);
  const measure = async (name, gesture) => {
    const before = await cpu();
    const gaps = await animate(page, gesture);
    const each = ((await cpu()) - before) / FRAMES;
    const frameTimes = `median ${ms(quantile(gaps, 0.5))}, 95% ${ms(quantile(gaps, 0.95))}`;
    console.log(`${name.padEnd(22)} frame: ${frameTimes}; cpu ${ms(each)}`);
  };
  await measure("zoom in and out", { zoom: 8 });
  for (const [level, presses] of [["racks", 1], ["hosts", 4], ["names", 4]]) {
    for (let press = 0; press < presses; press++) await drawingArea(page).press("+");
    await measure(`pan among ${level}`, { pan: 9 });
    await measure(`scrub among ${level}`, { scrub: true });
    await page.getByRole("slider", { name: "Time" }).fill("20");
  }
  await button(page, "Add host").click();
  await tab(page, "Workload").click();
  await finished(page);
  console.log(`longest pause, from loading to an edit's result: ${ms(await longestPause())}`);
});

for (const example of ["three-racks", "rack-loss", "small-jobs", "grid-disjointed"]) {
  benchmark(`an edit to ${example}`, async ({ page, visit }) => {
    await visit({ example });
    await finished(page);
    const times = [];
    for (let edits = 0; edits < 9; edits++) {
      await page.waitForTimeout(300);
      const shown = (add) =>
        new Promise((resolve) => {
          const start = performance.now();
          const figures = document.querySelector(".workbench-result");
          const before = figures.textContent;
          const ran = () => figures.textContent !== before && document.querySelector('main[data-run="done"]');
          new MutationObserver(() => ran() && resolve(performance.now() - start))
            .observe(document.body, { subtree: true, characterData: true, attributes: true });
          add.click();
        });
      times.push(await button(page, "Add host").evaluate(shown));
    }
    const waited = `median ${ms(quantile(times, 0.5))}, worst ${ms(quantile(times, 1))}`;
    console.log(`${example.padEnd(22)} edit to result: ${waited}`);
  });
}
