// Every view and dialog, on a wide light screen and on a dark phone. SWEEP=all adds the other two
// combinations and leaves screenshots in .tools/screenshots.

import { PHONE, WIDE, accessible, assert, finished, screenshot, test } from "./harness.js";

const all = process.env.SWEEP === "all";
const screens = [
  ["wide", WIDE, "light"],
  ["phone", PHONE, "dark"],
  ...(all ? [["wide", WIDE, "dark"], ["phone", PHONE, "light"]] : []),
];

for (const [size, viewport, colorScheme] of screens) {
  test(`no serious finding, no sideways scroll and no motion: ${size}, ${colorScheme}`, { viewport, colorScheme, reducedMotion: "reduce" }, async ({ page, visit }) => {
    const findings = [];
    const check = async (name) => {
      await page.locator(".progress").first().waitFor({ state: "detached" });
      await accessible(page).catch((error) => findings.push(...(error.actual ?? [error]).map((finding) => `${name}: ${finding}`)));
      const moving = await page.evaluate(() => document.getAnimations().filter((a) => a.effect.getTiming().duration > 0).length);
      if (moving) findings.push(`${name}: something moves`);
      if (all) await screenshot(page, `sweep ${name} ${size} ${colorScheme}`, { fullPage: true });
    };
    const header = page.locator("header").first();

    await visit();
    await finished(page);
    for (const view of ["Workbench", "Compare", "Placement", "Experiments", "Learn"]) {
      await header.getByRole("button", { name: view }).click();
      await header.locator("[aria-current]", { hasText: view }).waitFor();
      await page.locator("main h1").first().waitFor({ state: "attached" });
      await check(view);
    }
    for (const dialog of ["Import", "Library", "Share", "Help"]) {
      await header.getByRole("button", { name: dialog, exact: true }).click();
      await page.getByRole("dialog").waitFor();
      await check(dialog);
      await page.keyboard.press("Escape");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
    await visit({ embed: 1, panels: "metrics,topology,workload,timeline,why", controls: "clock,scheduler,fail,edit" });
    await finished(page);
    await check("embed");
    assert.deepEqual(findings, []);
  });
}
