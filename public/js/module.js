// The browser module: Locality Lab's core for any web page. Its types are in locality.d.ts.

import { Core, loadProgram } from "./workers.js";

/** @param {string} path */
const fetchFile = (path) => fetch(new URL(`public/${path}?v=${RELEASE.version}`, import.meta.url));

/** @type {ReturnType<typeof loadProgram> | undefined} */
let program;
const core = new Core(() => {
  program ??= loadProgram(fetchFile("worker.wasm"), fetchFile("worker.js"));
  program.catch(() => (program = undefined)); // a later call tries again
  return program;
});

/** @param {import("./locality.d.ts").Source} source */
function fileOf(source) {
  if (source instanceof Blob) return { name: source instanceof File ? source.name : "", content: source };
  return { name: "", content: new TextEncoder().encode(typeof source === "string" ? source : JSON.stringify(source)) };
}

/**
 * @param {string} op
 * @returns {(input?: import("./locality.d.ts").Input, options?: import("./locality.d.ts").Common) => Promise<any>}
 */
const command =
  (op) =>
  async (input = [], { signal, onProgress, ...options } = {}) => {
    const sources = [input].flat().map(fileOf);
    const files = sources.map(({ name, content }, i) => ({ name, [content instanceof Blob ? "blob" : "text"]: i }));
    const json = new TextEncoder().encode(JSON.stringify({ ...options, files }));
    const parts = sources.map(({ content }) => content);
    const answer = await core.ask(`module.${op}`, { json, parts }, { signal, onProgress });
    return JSON.parse(new TextDecoder().decode(/** @type {Uint8Array} */ (answer.parts[0])));
  };

export const run = command("run");
export const compare = command("compare");
export const assign = command("assign");
export const inspect = command("inspect");
export const risk = command("risk");
export const study = command("study");
export const load = command("load");
export const schedulers = command("schedulers");

/** Ends the worker and frees its memory. The next call starts another. */
export const close = () => core.close();
