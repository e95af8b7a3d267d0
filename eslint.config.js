import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", ".tools/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["public/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.worker, Go: "readonly", RELEASE: "readonly" } },
  },
  {
    // Tests and benchmarks run in Node, and pass functions to the page.
    ignores: ["public/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
