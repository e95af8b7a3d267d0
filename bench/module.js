// The command line's equivalent in Chromium: it passes files to dist/locality.js, in a new browser, and prints
// the result. Build the site first.
//
//   node bench/module.js run|compare|assign|inspect|risk|study FILE... [--scheduler NAME] [--trace] [--time]
//
// --warm makes the call twice and prints the second result. Otherwise the worker has only its idle time to warm in.
// --wall prints instead the seconds from the call to its result, once the worker has started. With --time, a run's
// are divided into simulating and the rest: reading, building, bounds and the answer.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { launch } from "../app/e2e/launch.js";
import { serve } from "../app/e2e/server.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    scheduler: { type: "string" },
    script: { type: "string" },
    trace: { type: "boolean" },
    time: { type: "boolean" },
    json: { type: "boolean" },
    warm: { type: "boolean" },
    wall: { type: "boolean" },
  },
});
const [command, ...files] = positionals;
const { scheduler, script, trace, time, warm, wall } = values;
const options = { trace, time, script: script && readFileSync(script, "utf8") };
Object.assign(options, command === "compare" ? { schedulers: scheduler?.split(",") } : { scheduler });

const [browser, site] = await Promise.all([launch(), serve()]);
try {
  Object.assign(site.files, {
    "empty.html": '<!doctype html><link rel="icon" href="data:,">',
    ...Object.fromEntries(files.map((file, i) => [`input${i}`, readFileSync(file)])),
  });
  const page = await browser.newPage();
  await page.goto(`${site.url}empty.html`);
  const printed = await page.evaluate(
    async ({ url, count, command, options, warm, wall }) => {
      const lab = await import(`${url}locality.js`);
      const blobs = await Promise.all(Array.from({ length: count }, async (_, i) => (await fetch(`input${i}`)).blob()));
      const input = count === 1 ? blobs[0] : blobs;
      await lab.schedulers();
      if (warm) await lab[command](input, JSON.parse(options));
      // A new browser is busy with itself, and a worker warms once it has been idle for two seconds.
      await new Promise((resolve) => setTimeout(resolve, warm ? 1000 : 4000));
      const began = performance.now();
      const result = await lab[command](input, JSON.parse(options));
      const seconds = (performance.now() - began) / 1000;
      if (!wall) return JSON.stringify(result);
      const { elapsed } = result;
      return JSON.stringify(elapsed === undefined ? seconds : { simulating: elapsed, rest: seconds - elapsed });
    },
    { url: site.url, count: files.length, command, options: JSON.stringify(options), warm, wall },
  );
  console.log(printed);
} finally {
  await browser.close();
  site.stop();
}
