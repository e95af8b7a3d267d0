// The files of public/, which come from the server or, in the single file, from the page itself.

/** @param {string} path */
const inlined = (path) => document.querySelector(`script[data-file="${CSS.escape(path)}"]`)?.textContent;

/** Whether this page is the whole product in one file. */
export const isSingleFile = Boolean(inlined("page.wasm"));

/**
 * @param {string} path  Below public/.
 * @param {RequestCache} [cache]
 * @returns {Promise<Response>}
 */
export async function fetchFile(path, cache) {
  if (isSingleFile) {
    const packed = await fetch(`data:;base64,${inlined(path)}`);
    // The type is for WebAssembly.compileStreaming; nothing else reads it.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")), { headers });
  }
  const response = await fetch(`public/${path}?v=${RELEASE.version}`, { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}`);
  return response;
}

/** The scenario that was saved inside this single file, packed as for a link, or "". */
export const inlinedScenario = document.querySelector("script[data-scenario]")?.textContent ?? "";

/**
 * Joins the product and a scenario into one file, in the form that cmd/site gives locality-lab.html.
 * @param {string} scenario  Packed as for a link.
 */
export async function singleFile(scenario) {
  const elements = Object.keys(RELEASE.files).map(
    async (path) => `<script type="text/plain" data-file="${path}">${inlined(path) ?? (await pack(path))}</script>\n`,
  );
  const page = await (await fetchFile("single.html")).blob();
  const saved = `<script type="text/plain" data-scenario>${scenario}</script>\n`;
  return new Blob([page, saved, ...(await Promise.all(elements))]);
}

/** @param {string} path */
async function pack(path) {
  const { body } = await fetchFile(path);
  const packed = await new Response(body?.pipeThrough(new CompressionStream("gzip"))).blob();
  const reader = new FileReader();
  await new Promise((resolve, reject) => Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(packed));
  return String(reader.result).split(",")[1];
}

/**
 * @param {string} name
 * @param {string} type
 * @param {Blob} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
