// Measures the Gantt chart in Chromium at 2,000 hosts and 100,000 tasks. Build first, then: node bench/timeline.js
//
// A worker lays the chart out, so a smooth page proves nothing: a frame is timed from the gesture until
// the chart has been painted anew. Scrubbing paints nothing, and is timed from one frame to the next.

import { benchmark, finished } from "../app/e2e/harness.js";
import { browserTime, large, ms, processorTime, quantile, watchPauses } from "./measure.js";

const FRAMES = 120;

/** Makes a gesture one way and back, a step at a time, and returns how long each step took to show. */
function gesture(canvas, { wheel, frames }) {
  const box = canvas.getBoundingClientRect();
  const at = { clientX: box.left + box.width / 2, clientY: box.top + 80, cancelable: true };
  const clock = document.querySelector('input[aria-label="Time"]');
  const context = canvas.getContext("2d");
  const painted = () =>
    new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("the gesture changed nothing")), 20_000);
      context.restore = () => resolve(CanvasRenderingContext2D.prototype.restore.call(context));
    });
  const step = (frame) => {
    if (!wheel) {
      clock.value = (clock.max * frame) / frames;
      clock.dispatchEvent(new Event("input"));
      return new Promise(requestAnimationFrame);
    }
    const way = frame < frames / 2 ? 1 : -1;
    const deltas = { deltaX: way * (wheel.deltaX ?? 0), deltaY: way * (wheel.deltaY ?? 0) };
    canvas.dispatchEvent(new WheelEvent("wheel", { ...at, ...wheel, ...deltas }));
    return painted();
  };
  return (async () => {
    const times = [];
    for (let frame = 0; frame < frames; frame++) {
      const start = performance.now();
      await step(frame);
      times.push(performance.now() - start);
      if (wheel) await new Promise(requestAnimationFrame);
    }
    return times;
  })();
}

for (const scheduler of ["hadoop", "workqueue"]) {
  // Under hadoop nearly every map is local; under workqueue nearly every one has a transfer.
  benchmark(`2,000 hosts and 100,000 tasks under ${scheduler}`, async ({ page, context, visit }) => {
    context.setDefaultTimeout(600_000);
    await visit({ scenario: { ...large, scheduler } });
    const longestPause = await watchPauses(page);
    await finished(page);
    await page.getByText("What held it back").waitFor();
    const chart = page.getByRole("img", { name: /^Gantt chart/ });
    const press = async (name, times) => {
      for (let i = 0; i < times; i++) await page.getByRole("button", { name }).click();
    };
    const clocks = [await processorTime(page), await browserTime(page)];
    const measure = async (name, wheel) => {
      const before = await Promise.all(clocks.map((read) => read()));
      const times = await chart.evaluate(gesture, { wheel, frames: FRAMES });
      const [own, all] = await Promise.all(clocks.map(async (read, i) => ((await read()) - before[i]) / FRAMES));
      const frameTimes = `median ${ms(quantile(times, 0.5))}, 95% ${ms(quantile(times, 0.95))}`;
      console.log(`${name.padEnd(24)} ${frameTimes}; cpu: page ${ms(own)}, browser ${ms(all)}`);
    };

    await measure("scrub", null);
    await measure("zoom, all hosts", { ctrlKey: true, deltaY: -3 });
    await measure("zoom in on hosts", { ctrlKey: true, shiftKey: true, deltaY: -10 });
    await page.getByRole("slider", { name: "Time" }).fill("20");
    await press("Zoom in on time", 1);
    await measure("pan, all hosts", { deltaX: 2 });
    await press("Show fewer hosts", 4);
    await measure("pan, 50 slots", { deltaX: 2, deltaY: 20 });
    await press("Show fewer hosts", 1);
    await measure("pan, 16 slots", { deltaX: 2, deltaY: 20 });
    console.log(`longest pause, from loading on: ${ms(await longestPause())}`);
  });
}
