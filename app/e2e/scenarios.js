// Scenarios that several specs use.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./server.js";

export const example = (name) => JSON.parse(readFileSync(join(root, "public/examples", `${name}.json`), "utf8"));

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A listed cluster with a map for each block. Above 5,000 tasks the interface holds it as a Blob. */
export const large = (tasks, hosts = 20) => ({
  version: 1,
  name: "Large",
  seed: 1,
  nodes: times(hosts, (i) => ({ id: `h${i}`, kind: "host", bandwidth: "1Gbps" })),
  data: times(tasks, (i) => ({ id: `b${i}`, size: "1MB", at: [`h${i % hosts}`] })),
  tasks: times(tasks, (i) => ({ id: `m${i}`, work: 1 + (i % 7), inputs: [`b${i}`] })),
  scheduler: "hadoop",
});

/** A recipe whose run takes seconds, yet is quick to prepare. */
export const slow = (() => {
  const { topology, workload } = example("grid-random");
  return { version: 1, name: "Slow", topology: { ...topology, sites: 40 }, workload: { ...workload, tasks: 60_000, objects: 20_000 }, scheduler: "sa" };
})();
