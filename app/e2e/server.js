// A static host like GitHub Pages: it serves under a sub-path, and lets any origin read.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const dist = join(root, "dist");

const PREFIX = "/course/lab/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves dist/ and empty.html. What is put in `files` is served in place of it, and `sent` lists each path and its bytes.
 * A path in `stalled` stops halfway until its promise resolves. With `asPages`, files are gzipped and may be kept for
 * ten minutes.
 */
export async function serve({ asPages = false } = {}) {
  const site = { files: { "empty.html": '<!doctype html><link rel="icon" href="data:,">' }, sent: [], stalled: {} };
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, "http://localhost");
    const path = pathname.slice(PREFIX.length).replace(/(^|\/)$/, "$1index.html");
    try {
      if (!pathname.startsWith(PREFIX)) throw new Error("outside the site");
      const body = site.files[path] ?? (await (asPages ? gzipped(path) : readFile(join(dist, path))));
      site.sent.push({ path, query: search.slice(1), bytes: body.length });
      response.writeHead(200, {
        "Content-Type": TYPES[extname(path)] ?? "text/plain",
        "Access-Control-Allow-Origin": "*",
        ...(asPages && !site.files[path] ? { "Cache-Control": "max-age=600", "Content-Encoding": "gzip" } : { "Cache-Control": "no-store" }),
      });
      if (!site.stalled[path]) return response.end(body);
      response.write(body.subarray(0, body.length >> 1));
      await site.stalled[path];
      response.end(body.subarray(body.length >> 1));
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${PREFIX}`, stop });
}

const packed = {};
const gzipped = (path) => (packed[path] ??= readFile(join(dist, path)).then(promisify(gzip)));
