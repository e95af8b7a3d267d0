// Looking never edits, and the address is what is on screen.

import { gunzipSync } from "node:zlib";
import { button, tab } from "./drawing.js";
import { accessible, address, assert, drop, eventually, finished, screenshot, test } from "./harness.js";
import { example } from "./scenarios.js";
import { nameField, openLibrary, rename, savedNames, showsName } from "./storage.js";
import { answer, degrees, goTo, holds, ranking, sharedLink, showsView } from "./views.js";

const impatient = { ...example("by-hand"), name: "Mine", scheduler: "delay", options: { nodeWait: 0, rackWait: 0 } };
const clock = (page) => page.getByRole("group", { name: "Clock" }).first().locator(".clock-reading");
const reads = (locator, text) => eventually(async () => assert.equal(await locator.textContent(), text));

test("a run opened from Compare is a copy, and options outlast it and placing by hand", async ({ page, visit }) => {
  await visit({ view: "compare", scenario: impatient });
  const row = ranking(page).getByRole("row", { name: /delay.*nodeWait=0.*rackWait=0.*15 s/ });
  await row.waitFor();
  await page.getByLabel("First run").waitFor(); // the rows move until all have come
  await button(ranking(page), "hadoop").dblclick();
  await page.getByText("This is a copy of “Mine” under hadoop").waitFor();
  await page.reload();
  await finished(page);
  await showsName(page, "Mine (hadoop)");
  await accessible(page);
  await screenshot(page, "a copy");
  await page.goBack();
  await row.waitFor();
  assert.deepEqual(await savedNames(page), []);

  await goTo(page, "Workbench");
  await button(page, "Place by hand").click();
  await page.getByRole("region", { name: "You and the schedulers" }).getByRole("row", { name: /delay.*15 s/ }).waitFor();
  await page.reload();
  await page.getByText("Drag 3 tasks onto hosts").waitFor();
  await button(page, "Place by hand").click();
  await holds(page.getByLabel("Scheduler", { exact: true }), "delay");
  await eventually(async () => assert.match(await page.getByLabel("Wait for a rack").inputValue(), /^0/));

  await page.getByLabel("Wait for a rack").fill("7"); // with no Enter
  await page.reload();
  await eventually(async () => assert.match(await page.getByLabel("Wait for a rack").inputValue(), /^7/));
});

test("links hold the decision, Compare's pair and Placement's step", async ({ page, context, visit }) => {
  const other = await context.newPage();
  await visit({ example: "by-hand", scheduler: "workqueue" });
  await finished(page);
  for (let i = 0; i < 2; i++) await button(page, "Next decision").click();
  await page.getByText("Decision 2 of").waitFor();
  await other.goto(await sharedLink(page));
  await other.getByText("Decision 2 of").waitFor();

  await goTo(page, "Compare");
  await page.getByLabel("First run").waitFor();
  await page.getByRole("checkbox", { name: "rr", exact: true }).check();
  await page.getByLabel("Second run").selectOption("rr");
  await eventually(() => page.getByRole("slider", { name: "Time" }).fill("3", { timeout: 500 }));
  await reads(clock(page), "3 s");
  await other.goto(await sharedLink(page));
  await holds(other.getByLabel("Second run"), "rr");
  await reads(clock(other), "3 s");

  await goTo(page, "Placement");
  await degrees(page).fill("5, 1, 9, 3");
  await page.getByRole("radio", { name: "selection" }).click();
  await page.getByText("Servers under selection").first().waitFor();
  await button(page, "To the start").click();
  await button(page, "Next step").click();
  await page.getByText("Step 1 of").waitFor();
  await other.goto(await sharedLink(page));
  await other.getByText("Step 1 of").waitFor();

  await page.goBack();
  await holds(page.getByLabel("Second run"), "rr");
  await page.goBack();
  await page.getByText("Decision 2 of").waitFor();
});

test("Placement keeps its problem, its draft and the experiment", async ({ page, visit }) => {
  await visit({ view: "placement", tab: "experiment" });
  await degrees(page).fill("8, 6, 2");
  await button(page, "Run the paper's experiment").click();
  await button(page, "Results as CSV").waitFor();
  await tab(page, "On the engine").click();
  await button(page, "best from NVM").click();
  await showsView(page, "Workbench");
  await goTo(page, "Placement");
  await holds(degrees(page), "8, 6, 2");
  await tab(page, "The paper's experiment").click();
  await button(page, "Results as CSV").waitFor();
  await degrees(page).fill("8, 6, many");
  await page.reload();
  await holds(degrees(page), "8, 6, many");
  await page.getByText('"many" is not').waitFor();
});

test("a lesson keeps its answers, shares itself, and opens a figure at its moment", async ({ page, visit }) => {
  await visit({ view: "learn" });
  await page.getByRole("link", { name: "Racks and replicas" }).click();
  await answer(page).fill("41");
  await page.keyboard.press("Enter");
  await page.reload();
  await holds(answer(page), "41");
  await page.getByText("Not quite").waitFor();
  assert.match(await sharedLink(page), /#lesson=racks&view=learn$/);

  const figure = page.getByRole("figure", { name: "Rack r1 fails" });
  await eventually(() => figure.getByRole("slider", { name: "Time" }).fill("3", { timeout: 500 }));
  await button(figure, "Open in the workbench").click();
  await showsName(page, "Rack r1 fails");
  await reads(clock(page), "3 s");
  await page.goBack();
  await answer(page).fill("42");
  await button(page, "Undo").click();
  await holds(answer(page), "41");
  await page.goBack();
  await page.getByRole("link", { name: "Racks and replicas" }).waitFor();
});

test("an embed resets to its moment, and adds nothing to its host's history", async ({ page, site }) => {
  const source = address(site.url, { embed: 1, example: "by-hand", t: 3 });
  site.files["host.html"] = `<!doctype html><link rel="icon" href="data:,"><iframe width="900" height="800" src="${source}"></iframe>`;
  await page.goto(`${site.url}host.html`);
  const embed = page.frameLocator("iframe");
  const length = await page.evaluate(() => history.length);
  await embed.getByLabel("Scheduler", { exact: true }).selectOption("workqueue");
  await button(embed, "Go to the start").click();
  await button(embed, "Reset").click();
  await holds(embed.getByLabel("Scheduler", { exact: true }), "hadoop");
  await reads(clock(embed), "3 s");
  await eventually(async () => assert.match(await embed.getByRole("link", { name: /^Open/ }).getAttribute("href"), /#t=3&scenario=/));
  assert.equal(await page.evaluate(() => history.length), length);
});

test("an open Share dialog never offers the link of the document before", async ({ page, visit }) => {
  await visit({ scenario: { ...example("by-hand"), name: "Secret" } });
  await button(page, "Share").click();
  const link = page.getByRole("dialog").getByRole("textbox", { name: "Link" });
  const linked = async () => JSON.parse(gunzipSync(Buffer.from((await link.inputValue()).split("scenario=")[1], "base64url"))).name;
  assert.equal(await linked(), "Secret");
  await drop(page, { name: "public.json", text: JSON.stringify({ ...example("by-hand"), name: "Public" }) });
  await page.getByRole("dialog", { name: "Share “Public”" }).waitFor();
  assert.equal(await linked(), "Public");
});

test("a deleted scenario stays deleted, and a second click on Undo does no harm", async ({ page, visit }) => {
  await visit({ example: "by-hand" });
  await rename(page, "Doomed");
  const remove = async () => {
    const library = await openLibrary(page);
    await button(library, "Actions for Doomed").click();
    await button(library, "Delete").click();
    await showsName(page, "Three racks");
    return library;
  };
  await button(await remove(), "Undo").evaluate((undo) => [undo.click(), undo.click()]);
  await showsName(page, "Doomed");
  await page.keyboard.press("Escape");
  await remove();
  await page.keyboard.press("Escape");
  await nameField(page).fill("Another");
  await eventually(async () => assert.deepEqual(await savedNames(page), ["Another"]));
});
