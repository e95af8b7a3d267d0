import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assert, locality, root, test } from "./harness.js";
import { example, slow } from "./scenarios.js";

/** Opens an empty page that has the module as `lab`, and that keeps each answer's text as `printed`. */
async function openModule({ page, site }) {
  await page.goto(`${site.url}empty.html`);
  await page.evaluate(async () => {
    const { parse } = JSON;
    JSON.parse = (text) => parse((window.printed = text));
    window.lab = await import("./locality.js");
  });
}

const hosts = "host;rack;slots\nh1;r1;2\nh2;r2;1\n";

test("the module gives the command line's bytes", async ({ page, site }) => {
  await openModule({ page, site });
  const cases = [
    ["compare", example("grid-random"), { trace: true, seed: 7 }, "--trace --seed 7"],
    ["compare", example("rack-loss"), { trace: true }, "--trace"],
    ["run", { ...example("grid-one-many"), load: { period: 30, min: 0.2 }, estimateError: 0.3 }, { scheduler: "sa", trace: true }, "--scheduler sa --trace"],
    ["run", example("rack-loss"), { scheduler: "hadoop", options: { slowStart: 0.5 } }, "--scheduler hadoop --option slowStart=0.5"],
    ["run", hosts, {}, ""],
    ["assign", example("nvm"), { steps: true }, "--steps"],
    ["study", { ...JSON.parse(readFileSync(join(root, "public/studies/patterns.json"))), seeds: 2, sweep: [] }, {}, ""],
    ["inspect", example("grid-disjointed"), {}, ""],
    ["risk", example("three-racks"), { lose: ["r1"], replication: 3 }, "--lose r1 --replication 3"],
  ];
  for (const [command, input, options, flags] of cases) {
    const printed = await page.evaluate(
      async ([command, input, options]) => (await window.lab[command](input, options)) && window.printed,
      [command, input, options],
    );
    const expected = locality([command, "-", "--json", ...flags.split(" ").filter(Boolean)], input);
    assert.ok(printed === expected.trimEnd(), `${command} ${flags}`);
  }

  const declared = readFileSync(join(root, "public/js/locality.d.ts"), "utf8").matchAll(/^export function (\w+)/gm);
  assert.deepEqual(await page.evaluate(() => Object.keys(window.lab)), [...declared].map(([, name]) => name).sort());
});

test("the module reads files, and says where a fault is", async ({ page, site }) => {
  await openModule({ page, site });
  const seen = await page.evaluate(async (hosts) => {
    const { inspect, load, run } = window.lab;
    const failure = (promise) => promise.catch(({ message, fault }) => ({ message, ...fault }));
    const { scenario } = await load(new File([hosts], "hosts.csv"));
    return {
      hosts: (await inspect(scenario)).hosts,
      broken: await failure(run('{"version": 1,\n"nodes": [{"id": "h", "kind": "host", "slotts": 2}]}')),
      option: await failure(run(scenario, { schedular: "sa" })),
    };
  }, hosts);
  assert.equal(seen.hosts, 2);
  assert.equal(seen.broken.line, 2);
  assert.match(seen.broken.mend, /slots/);
  assert.match(seen.option.message, /unknown option "schedular"/);
});

test("long work takes turns with short work, and a cancel stops it without costing the worker", async ({ page, site }) => {
  await openModule({ page, site });
  let workers = 0;
  page.on("worker", () => workers++);
  const seen = await page.evaluate(
    async ([slow, quick]) => {
      const controller = new AbortController();
      const { promise: underWay, resolve: onProgress } = Promise.withResolvers();
      const long = window.lab.compare(slow, { signal: controller.signal, onProgress }).catch((error) => error.name);
      await Promise.race([underWay, long]);
      const meanwhile = await window.lab.run(quick);
      controller.abort();
      const ending = await long;
      await window.lab.run(quick);
      return { ending, complete: meanwhile.complete };
    },
    [slow, example("by-hand")],
  );
  assert.deepEqual(seen, { ending: "AbortError", complete: true });
  await page.waitForTimeout(1200); // past the time after which a worker that heeds no cancel is replaced
  assert.equal(page.workers().length, 1);
  assert.equal(workers, 1);
});

test("an idle worker warms, and stands still while a question is open", async ({ page, site }) => {
  await openModule({ page, site });
  await page.evaluate(() => window.lab.schedulers());
  const [worker] = page.workers();
  // The warming is held after one of its turns, and asks for the next once a question has paused.
  await worker.evaluate(async () => {
    const host = self.localityHost;
    const { whenIdle, pause, reply } = host;
    const resume = await new Promise((resolve) => (host.whenIdle = resolve));
    self.order = [];
    self.warmed = new Promise((resolve) => {
      host.pause = (...args) => {
        Object.assign(host, { whenIdle, pause });
        whenIdle(() => resolve(self.order.push("warming")));
        pause(...args);
      };
    }).then(resume);
    host.reply = (...args) => self.order.push("answer") && reply(...args);
  });
  await page.evaluate(async (slow) => {
    const control = new AbortController();
    let steps = 0;
    const onProgress = () => ++steps === 3 && control.abort();
    await window.lab.compare(slow, { signal: control.signal, onProgress }).catch(() => {});
  }, slow);
  assert.deepEqual(await worker.evaluate(() => self.warmed.then(() => self.order)), ["answer", "warming"]);
  assert.ok(await page.evaluate(async (quick) => (await window.lab.run(quick)).complete, example("by-hand")));
});

test("a worker that dies fails the question that killed it, and another answers the rest", async ({ page, site }) => {
  await openModule({ page, site });
  await page.evaluate(() => window.lab.schedulers());
  // Go ends its program when memory runs out; this ends it at the next pause.
  await page.workers()[0].evaluate(() => {
    self.localityHost.pause = () => {
      self.dispatchEvent(new Event("error"));
    };
  });
  const [long, short] = await page.evaluate(
    ([slow, quick]) => Promise.all([window.lab.compare(slow).catch((error) => error.message), window.lab.run(quick)]),
    [slow, example("by-hand")],
  );
  assert.match(long, /ran out of memory/);
  assert.ok(short.complete);
});

test("work that heeds no cancel loses its worker, and questions cancelled behind it are never sent", async ({ page, site }) => {
  await openModule({ page, site });
  await page.evaluate(() => window.lab.schedulers());
  await page.workers()[0].evaluate(() => {
    const channel = new BroadcastChannel("stuck");
    self.localityHost.read = () => {
      channel.postMessage(null);
      for (const end = Date.now() + 60_000; Date.now() < end; );
    };
  });
  const seen = await page.evaluate(async (quick) => {
    const { run } = window.lab;
    const stuck = new Promise((resolve) => (new BroadcastChannel("stuck").onmessage = resolve));
    const [hung, dropped] = [new AbortController(), new AbortController()];
    const endings = [run(new Blob(["x"]), { signal: hung.signal }).catch((error) => error.name)];
    await stuck;
    await new Promise((resolve) => setTimeout(resolve, 100));
    let sent = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.op) sent++;
      postMessage.call(this, message);
    };
    endings.push(run(quick, { signal: dropped.signal }).catch((error) => error.name));
    dropped.abort();
    hung.abort();
    return { endings: await Promise.all(endings), complete: (await run(quick)).complete, sent };
  }, example("by-hand"));
  assert.deepEqual(seen, { endings: ["AbortError", "AbortError"], complete: true, sent: 1 });
});
