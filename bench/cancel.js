// Measures how long cancelled work goes on in the browser module's worker. Build first, then: node bench/cancel.js
//
// A cancelled call fails at once, which proves nothing. What is timed is from the cancellation until the
// worker answers another question, and then the processor time that the browser uses in the next half second.

import { benchmark } from "../app/e2e/harness.js";
import { browserTime, large, ms, quantile } from "./measure.js";

const grid = (tasks) => ({
  topology: { generator: "grid", sites: 20, hosts: 10 },
  workload: { generator: "random", tasks },
});
const cases = [
  ["hadoop", large],
  ["sil", grid(200_000)],
  ["xsufferage", grid(10_000)],
  ["planner", grid(20_000)],
];

benchmark("cancelling", async ({ page, site, t }) => {
  await page.goto(`${site.url}empty.html`);
  const processor = await browserTime(page);
  for (const [scheduler, scenario] of cases) {
    const waits = [];
    for (const after of [50, 100, 150, 200, 300, 450]) {
      const wait = await page.evaluate(
        async ({ scheduler, scenario, after }) => {
          const lab = await import("./locality.js");
          await lab.schedulers();
          await lab.run(scenario, { scheduler, signal: AbortSignal.timeout(after) }).catch(() => {});
          const cancelled = performance.now();
          await lab.schedulers();
          return performance.now() - cancelled;
        },
        { scheduler, scenario, after },
      );
      waits.push(wait);
    }
    const before = await processor();
    await page.waitForTimeout(500);
    const waited = `median ${ms(quantile(waits, 0.5))}, worst ${ms(quantile(waits, 1))}`;
    t.diagnostic(`${scheduler}: ${waited}; then busy for ${ms((await processor()) - before)}`);
  }
});
