// Measures the solvers of joint assignment in Chromium, through the browser module, at 16,000 blocks and at
// ten times that. Build first, then: node bench/placement.js
//
// A time covers drawing and sorting the degrees, the bound and the solver. It is the least of three.

import { benchmark } from "../app/e2e/harness.js";

// Servers are for each 1,000 blocks. The slowest problems for best are those whose bound it cannot reach.
const problems = [
  { solver: "selection", generator: "even", slots: 4, servers: 334 },
  { solver: "rounds", generator: "even", slots: 3, servers: 334 },
  { solver: "greedy", generator: "even", slots: 3, servers: 334 },
  { solver: "round-robin", generator: "even", slots: 160_000, servers: 0 },
  { solver: "best", generator: "even", slots: 3, servers: 334 },
  { solver: "best", generator: "even", slots: 4, servers: 250 },
  { solver: "best", generator: "even", slots: 2, servers: 502 },
  { solver: "best", generator: "zipf", slots: 4, servers: 260 },
];

async function measure({ url, solver, joint }) {
  const { assign } = await import(`${url}locality.js`);
  let seconds = Infinity;
  let answer;
  for (let repeat = 0; repeat < 3; repeat++) {
    answer = await assign({ version: 1, joint }, { solver, time: true });
    seconds = Math.min(seconds, answer.elapsed);
  }
  return { ms: Math.round(seconds * 1000), above: answer.makespan / answer.lowerBound - 1 };
}

benchmark("joint assignment in the browser", async ({ page, site }) => {
  await page.goto(`${site.url}empty.html`);
  const rows = [];
  for (const { solver, generator, slots, servers } of problems) {
    const at = (blocks) => {
      const joint = { servers: Math.max(4, (servers * blocks) / 1000), slots, recipe: { generator, blocks } };
      return page.evaluate(measure, { url: site.url, solver, joint });
    };
    const [small, large] = [await at(16_000), await at(160_000)];
    const above = `${(100 * small.above).toFixed(2)}%`;
    rows.push({
      solver, degrees: generator, slots, "16,000: ms": small.ms, "above the bound": above, "160,000: ms": large.ms,
    });
  }
  console.table(rows);
});
