import { readFile, writeFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { accessible, address, assert, downloaded, eventually, finished, makespan, root, screenshot, test } from "./harness.js";
import { example, large } from "./scenarios.js";
import { rename, savedNames, showsName } from "./storage.js";
import { sharedLink } from "./views.js";

async function openShare(page, tab) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const dialog = page.getByRole("dialog", { name: "Share" });
  await dialog.getByRole("tab", { name: tab }).click();
  return dialog;
}

test("a link carries the scenario, the scheduler and the moment, and opens as a copy", async ({ page, context, visit }) => {
  await visit({ example: "by-hand", scheduler: "workqueue", t: 2.5 });
  await rename(page, "Original");
  const dialog = await openShare(page, "Link");
  const link = await dialog.getByRole("textbox", { name: "Link" }).inputValue();
  assert.match(link, /#t=2\.5&scenario=[\w-]+$/);
  const warning = dialog.getByText("This works on your computer only");
  await warning.waitFor();
  await screenshot(page, "share link");
  await dialog.getByLabel("Where others open Locality Lab").fill("example.org/lab/");
  await page.keyboard.press("Enter");
  await warning.waitFor({ state: "detached" });
  const published = await dialog.getByRole("textbox", { name: "Link" }).inputValue();
  assert.equal(published, `https://example.org/lab/${new URL(link).hash}`);

  const other = await context.newPage();
  await other.goto(link);
  await finished(other);
  await eventually(async () => assert.equal(await other.getByLabel("Scheduler", { exact: true }).inputValue(), "workqueue"));
  await other.getByRole("group", { name: "Clock" }).getByText(/^2\.5/).waitFor();
  await rename(other, "Copy");
  assert.deepEqual(await savedNames(other), ["Copy", "Original"]);
  assert.ok(!other.url().includes("scenario="), "the address no longer describes what is open");
  assert.match(await sharedLink(other), /^https:\/\/example\.org\/lab\/#/, "the published copy is remembered");
});

test("a link of version 1 opens; one that is cut off or unpacks to too much says so", async ({ page, site }) => {
  const fragment = (await readFile(new URL("testdata/link-1.txt", import.meta.url), "utf8")).trim();
  await page.goto(`${site.url}${fragment.slice(0, -9)}%2`);
  await page.getByText("The link was cut off").waitFor();
  const file = { name: "sent.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(example("by-hand"))) };
  await page.getByLabel("Open a scenario file").setInputFiles(file);
  await showsName(page, example("by-hand").name);

  await page.goto(address(site.url, { scenario: gzipSync(" ".repeat(17 << 20)).toString("base64url") }));
  await page.getByText("the limit is 16MiB").waitFor();
  await showsName(page, example("by-hand").name);

  await page.goto(site.url + fragment);
  await makespan(page, "12 s");
});

test("a scenario that is too long for a link is offered as a file", async ({ page, visit }) => {
  await visit({ scenario: large(4500) });
  const dialog = await openShare(page, "Link");
  await dialog.getByText("too long for a link").waitFor();
  const file = await downloaded(page, () => dialog.getByRole("button", { name: "Download the scenario" }).click());
  assert.equal(JSON.parse(file.text).tasks.length, 4500);
});

test("Embed gives a plain frame with the chosen panels, and a preview", async ({ page, visit }) => {
  await visit({ scenario: { ...example("three-racks"), name: '"><script>x</script>' } });
  const dialog = await openShare(page, "Embed");
  const preview = dialog.frameLocator("iframe");
  await finished(preview);
  await accessible(page);
  await screenshot(page, "share");
  await dialog.getByLabel("Choose the scheduler").uncheck();
  await dialog.getByLabel("Topology").uncheck();
  const snippet = dialog.getByLabel("HTML for your page");
  const chosen = /#embed=1&amp;controls=clock&amp;panels=metrics,timeline,why&amp;scenario=/;
  await eventually(async () => assert.match(await snippet.inputValue(), chosen));
  await finished(preview);
  assert.equal(await preview.getByLabel("Scheduler", { exact: true }).count(), 0);
  assert.match(await snippet.inputValue(), /^<iframe [^<>]+><\/iframe>$/);
});

test("the page saves itself as one file with the scenario inside, which runs from a disk", async ({ page, visit }) => {
  await visit({ scenario: { ...example("by-hand"), name: "</script>Lecture 3" } });
  const dialog = await openShare(page, "File");
  const saved = await downloaded(page, () => dialog.getByRole("button", { name: "Download the page" }).click());
  const path = join(root, ".tools/saved/lecture.html");
  await mkdir(join(path, ".."), { recursive: true });
  await writeFile(path, saved.content);
  await page.goto(pathToFileURL(path).href);
  await finished(page);
  await showsName(page, "</script>Lecture 3");

  // It can do the same in its turn.
  await rename(page, "Lecture 4");
  await page.goto("about:blank");
  await page.goto(pathToFileURL(path).href);
  await showsName(page, "Lecture 4");
  await page.getByText("This is your edited version").waitFor();
  await page.getByRole("button", { name: "Open the original" }).click();
  await showsName(page, "</script>Lecture 3");
  await page.goBack();
  await showsName(page, "Lecture 4");
  const again = await openShare(page, "File");
  await writeFile(path, (await downloaded(page, () => again.getByRole("button", { name: "Download the page" }).click())).content);
  await page.goto("about:blank");
  await page.goto(pathToFileURL(path).href);
  await finished(page);
  await showsName(page, "Lecture 4");
});
