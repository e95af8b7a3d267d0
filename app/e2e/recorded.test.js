import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assert, drop, eventually, finished, PHONE, root, screenshot, test } from "./harness.js";

const log = readFileSync(join(root, "algo/scenario/formats/testdata/spark-events.json"), "utf8").split(/(?<=\n)/);

test("a rolled Spark log is shown beside its replay, after a reload and in Compare", async ({ page, visit }) => {
  await visit();
  const piece = (number, lines) => ({ name: `events_${number}_app`, text: lines.join("") });
  await drop(page, piece(2, log.slice(9)), piece(1, log.slice(0, 9)));
  const verdict = page.getByText("The real run took 12 s, and its replay takes 12 s (0%)");
  await verdict.waitFor();
  await finished(page);
  const card = page.getByRole("region", { name: "Last import" });
  const { y, height } = await card.boundingBox();
  assert.ok(y + height <= (await page.locator("main").boundingBox()).y, "the import's card covers nothing");

  await card.getByRole("button", { name: "Combine with “Three racks”" }).click();
  await page.getByText("This run takes").waitFor();
  assert.equal(await page.getByText("Fourteen maps").count(), 0);
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByText("This run takes").waitFor({ state: "detached" });
  await card.getByRole("button", { name: "Dismiss" }).click();
  await card.waitFor({ state: "detached" });
  const spare = (area) => Math.abs(area.clientHeight - area.querySelector("canvas").clientHeight);
  await eventually(async () => assert.ok((await page.getByRole("application").evaluate(spare)) <= 1));
  await page.reload();
  await verdict.waitFor();
  const table = page.getByRole("table", { name: "Recorded and simulated" });
  assert.match(await table.innerText(), /Recorded\s+12 s\s+5 s\s+33.3%\s+Replay\s+12 s/);
  await screenshot(page, "recorded");
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await page.getByRole("region", { name: "Recorded and simulated" }).getByText("workqueue").waitFor();
  await page.setViewportSize(PHONE);
  await table.scrollIntoViewIfNeeded();
  await screenshot(page, "recorded on a phone");
});
