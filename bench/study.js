// Measures a study in Chromium: 900 runs of 1,000 tasks under rr, sa and sil. Build first, then: node bench/study.js

import { benchmark } from "../app/e2e/harness.js";
import { browserTime, ms, processorTime, watchPauses } from "./measure.js";

benchmark("900 runs of 1,000 tasks", async ({ page, visit, t }) => {
  await visit({ view: "experiments" });
  await page.getByText("900 runs").waitFor();
  const [processor, own, longestPause] = [await browserTime(page), await processorTime(page), await watchPauses(page)];
  const [began, used, usedByPage] = [performance.now(), await processor(), await own()];
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.locator('[data-study="done"]').waitFor({ timeout: 600_000 });
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  t.diagnostic(`${ms(performance.now() - began)} on ${cores} cores, for a target of 30 s on two`);
  const total = (await processor()) - used;
  t.diagnostic(`${ms(total)} of processor time, ${ms((await own()) - usedByPage)} of it the page's`);
  t.diagnostic(`the page's longest pause was ${ms(await longestPause())}`);
});
