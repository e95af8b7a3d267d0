import { accessible, assert, screenshot, test } from "./harness.js";

test("a new name is one step to undo and redo", async ({ page, visit }) => {
  await visit();
  const name = page.getByLabel("Scenario name");
  assert.equal(await name.inputValue(), "Three racks");
  await name.press("End");
  await name.pressSequentially(" again");
  await page.getByRole("button", { name: "Undo" }).click();
  await page.waitForFunction(() => document.querySelector(".document input").value === "Three racks");
  await page.keyboard.press("Control+Shift+Z");
  await page.waitForFunction(() => document.querySelector(".document input").value === "Three racks again");
  await accessible(page);
  await screenshot(page, "shell");
});
