// Playwright drives only its own build of Firefox, so here a page does the checking and reports by a request.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { locality } from "./harness.js";
import { findProgram } from "./launch.js";
import { example } from "./scenarios.js";
import { serve } from "./server.js";

async function inFirefox(scenario) {
  const frame = document.querySelector("iframe");
  const find = async (selector) => {
    while (!frame.contentDocument?.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 50));
    return frame.contentDocument.querySelector(selector);
  };
  await find('main[data-run="done"] canvas');
  const text = (await find("main")).innerText;

  const name = await find(".document input");
  name.value = "Saved in Firefox";
  name.dispatchEvent(new Event("input"));
  while (!frame.contentWindow.history.state) await new Promise((resolve) => setTimeout(resolve, 50));
  await new Promise((resolve) => {
    frame.onload = resolve;
    frame.contentWindow.location.reload();
  });

  const { run } = await import("./locality.js");
  return { shown: /Makespan\s*\d/.test(text), name: (await find(".document input")).value, result: await run(scenario) };
}

test("Firefox shows a run, keeps work over a reload, and gives the command line's result", async (t) => {
  const scenario = example("grid-random");
  const site = await serve();
  t.after(site.stop);
  site.files["smoke.html"] = `<!doctype html><iframe src="./" width="1300" height="800"></iframe><script type="module">
    const seen = await (${inFirefox})(${JSON.stringify(scenario)}).catch(String);
    fetch("report?" + encodeURIComponent(JSON.stringify(seen)));</script>`;
  site.files.report = "thank you";

  const profile = await mkdtemp(join(tmpdir(), "locality-firefox-"));
  await writeFile(join(profile, "user.js"), 'user_pref("network.dns.disabled", true);\n'); // it looks up no other host
  const flags = ["--headless", "--offline", "--no-remote", "--profile", profile, `${site.url}smoke.html`];
  const firefox = spawn(findProgram("firefox-esr", "firefox"), flags, { stdio: "ignore", env: { ...process.env, HOME: profile } });
  const ended = once(firefox, "exit");
  t.after(async () => {
    firefox.kill();
    await ended;
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  });

  const report = () => site.sent.find(({ path }) => path === "report");
  for (let waited = 0; !report() && waited < 120_000; waited += 100) await pause(100);
  assert.ok(report(), `Firefox reported nothing after ${site.sent.map(({ path }) => path)}`);
  assert.deepEqual(JSON.parse(decodeURIComponent(report().query)), {
    shown: true,
    name: "Saved in Firefox",
    result: JSON.parse(locality(["run", "-", "--json"], scenario)),
  });
});
