// Runs tests against dist/ in the system's Chromium. A test fails by itself on an error in the page, a
// crash of the interface, or a request to another origin.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test as nodeTest } from "node:test";
import { gzipSync } from "node:zlib";
import { launch } from "./launch.js";
import { root, serve } from "./server.js";

export { assert, root };

export const WIDE = { width: 1440, height: 900 };
export const PHONE = { width: 375, height: 740 };

// A test's page is gone before optimising its code would pay, and that is a third of the cost of loading it.
// Pages of one process share compiled code.
let flags = ["--js-flags=--wasm-tiering-budget=400000000", "--process-per-site"];

let browser, common;
const sites = [];

after(async () => {
  await (await browser)?.close();
  for (const site of sites) site.stop();
});

/** A server on a port that no earlier test had, so that its origin has nothing stored. */
async function newSite() {
  sites.push(await serve());
  return sites.at(-1);
}

async function newContext(options) {
  browser ??= launch(...flags);
  const context = await (await browser).newContext({ viewport: WIDE, serviceWorkers: "block", ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30) * 1000);
  const problems = watch(context);
  return { context, problems, release: () => context.close() };
}

/** The context of tests without options. Its first page holds the compiled program, which saves a third of each load. */
async function commonContext() {
  const { context, problems } = await newContext();
  const [site, holder] = [await newSite(), await context.newPage()];
  await holder.goto(`${site.url}empty.html`);
  await holder.evaluate(async () => void (window.program = await WebAssembly.compileStreaming(fetch("public/page.wasm"))));
  return { context, problems, release: () => Promise.all(context.pages().slice(1).map((page) => page.close())) };
}

/**
 * test(name, [options], async ({page, context, site, visit, problems, t}) => …), with an empty library each time.
 * The options are Playwright's for a context, `skip` and `timeout`. visit(fragment, page) loads the page and waits
 * until it shows something; the fragment is an object such as {view: "compare", scenario: {…}}.
 */
export function test(name, ...rest) {
  const body = rest.pop();
  const { skip, timeout = 240_000, ...options } = rest[0] ?? {};
  nodeTest(name, { skip, timeout }, async (t) => {
    const { context, problems, release } = await (Object.keys(options).length ? newContext(options) : (common ??= commonContext()));
    const [site, page] = [await newSite(), await context.newPage()];
    problems.length = 0;
    const visit = async (fragment = {}, tab = page) => {
      await tab.goto("about:blank");
      await tab.goto(address(site.url, fragment));
      await tab.locator("main").waitFor();
    };
    try {
      await body({ page, context, site, visit, problems, t });
    } catch (error) {
      await capture(page, `failed ${name}`).catch(() => {});
      for (const problem of problems) t.diagnostic(problem);
      throw error;
    } finally {
      await release();
    }
    assert.deepEqual(problems, []);
  });
}

/** Like test, in a browser that is set up as a user's is. */
export function benchmark(name, body) {
  flags = [];
  test(name, { viewport: WIDE }, body);
}

function watch(context) {
  const problems = [];
  context.on("weberror", (event) => problems.push(String(event.error())));
  context.on("console", (message) => {
    const text = message.text();
    if (message.type() === "error" || /^(panic:|fatal error:|localitylab\/)/.test(text)) problems.push(text);
  });
  context.on("request", (request) => {
    const from = request.serviceWorker() || request.isNavigationRequest() ? request.url() : request.frame().url();
    const { origin, protocol, hostname } = new URL(request.url());
    const foreign = origin !== new URL(from).origin || !["127.0.0.1", "localhost"].includes(hostname);
    if (protocol.startsWith("http") && foreign) problems.push(`a request to ${request.url()}`);
  });
  return problems;
}

/** The page's address with a fragment. A scenario that is given as an object is packed as in a link. */
export function address(url, fragment = {}) {
  const pairs = new URLSearchParams(fragment);
  if (typeof fragment.scenario === "object") {
    pairs.set("scenario", gzipSync(JSON.stringify(fragment.scenario)).toString("base64url"));
  }
  return pairs.size ? `${url}#${pairs}` : url;
}

/** Waits until a page or a frame shows the run of its present scenario. */
export const finished = (page) => page.locator('main[data-run="done"]').waitFor();

/** Waits until the word Makespan is shown before a value, such as "12 s". */
export const makespan = (page, value) => page.getByText(new RegExp(`^Makespan\\s*${value}`)).first().waitFor();

/** Repeats a check until it passes, for what no locator can wait for. */
export async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 400) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

/** Fails on a serious or critical finding of axe-core, a page that scrolls sideways, or a dialog that does not fit. */
export async function accessible(page) {
  await page.evaluate(await readFile(join(root, "node_modules/axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], iframes: false }));
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
  const tooWide = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("main, dialog[open]")]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => `${element.localName} scrolls sideways`),
  );
  const tooTall = await page.evaluate(() =>
    [...document.querySelectorAll("dialog[open]")]
      .filter((dialog) => dialog.getBoundingClientRect().bottom > innerHeight)
      .map((dialog) => `${dialog.ariaLabel} runs off the screen`),
  );
  assert.deepEqual([...findings, ...tooWide, ...tooTall], []);
}

const capture = (page, name, options) =>
  page.screenshot({ path: join(root, ".tools/screenshots", `${name.replace(/\W+/g, "-")}.png`), ...options });

/** Saves .tools/screenshots/NAME.png for a person to look at, under ./build.sh e2e. */
export const screenshot = async (...args) => process.env.SCREENSHOTS && capture(...args);

/** Does something that downloads a file, and returns {name, content, text}. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const content = await readFile(await download.path());
  return { name: download.suggestedFilename(), content, text: content.toString() };
}

/** Drops files, each {name, text}, on the page. */
export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const { name, text } of files) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

/** The path of a real file written by others, or undefined where they are not beside the checkout. */
export const sample = (name) => [join(root, "../shared/samples", name)].find(existsSync);

let program;

/** Runs the command line and returns what it prints. An input that is an object is given as JSON. */
export function locality(args, input) {
  if (!program) {
    program = join(root, ".tools/locality");
    execFileSync("go", ["build", "-o", program, "./cmd/locality"], { cwd: root });
  }
  const text = typeof input === "object" ? JSON.stringify(input) : input;
  return execFileSync(program, args, { cwd: root, input: text, encoding: "utf8", maxBuffer: Infinity });
}
