// A static host like GitHub Pages: it serves under a sub-path, and lets any origin read.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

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

/** Serves dist/. What is put in `files` is served in place of it; `requests` lists the paths that were sent. */
export async function serve(files = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(PREFIX.length).replace(/(^|\/)$/, "$1index.html");
    try {
      if (!pathname.startsWith(PREFIX)) throw new Error("outside the site");
      const body = files[path] ?? (await readFile(join(dist, path)));
      requests.push(path);
      response.writeHead(200, {
        "Content-Type": TYPES[extname(path)] ?? "text/plain",
        "Cache-Control": "max-age=600",
        "Access-Control-Allow-Origin": "*",
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${PREFIX}`, files, requests, stop };
}
