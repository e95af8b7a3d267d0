import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The first of some programs that is on PATH. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH; ./build.sh test says how to install it`);
  return found;
}

/**
 * Starts the system's Chromium, or the one that $CHROMIUM names. The headless shell is the same engine without the
 * browser's own windows, which take about half of the processor time of a short test.
 */
export const launch = (...flags) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram("chromium-headless-shell"),
    args: ["--disable-gpu", "--disable-quic", ...flags],
  });
