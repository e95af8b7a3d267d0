// Runs the manual's HTML and JavaScript. docs/docs_test.go runs its commands.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assert, locality, root, test } from "./harness.js";

function blocks(name, language, url) {
  const text = readFileSync(join(root, "docs", name), "utf8").replaceAll("https://OWNER.github.io/REPOSITORY/", url);
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code).join("\n");
}

test("the manual's module and embed examples work", async ({ page, site }) => {
  const printed = [];
  const expected = (...flags) =>
    JSON.parse(locality(["run", "-", "--json", ...flags], { version: 1, workload: { generator: "disjointed", tasks: 200 } })).makespan;
  // The embed's example uses the module's scenario. Its listener must be there before the frame is ready.
  site.files["manual.html"] = `<!doctype html><link rel="icon" href="data:,">
    <script type="module">
      ${blocks("module.md", "js", site.url)}
      console.log("module", makespan);
      document.body.innerHTML = ${JSON.stringify(blocks("embedding.md", "html", site.url))};
      ${blocks("embedding.md", "js", site.url)}
    </script><body>`;
  page.on("console", (message) => printed.push(message.text()));
  const bySA = String(expected("--scheduler", "sa"));
  await Promise.all([page.waitForEvent("console", (message) => message.text() === bySA), page.goto(`${site.url}manual.html`)]);
  assert.ok(printed.includes(`module ${expected("--scheduler", "sil", "--seed", "2")}`), printed.join("\n"));
});
