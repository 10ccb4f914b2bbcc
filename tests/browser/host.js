// Serves a folder under a sub-path, as a static host would: no fallback page and no headers of our own.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const BASE = "/some/sub-path/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export async function serve(folder, port) {
  const server = createServer(async (request, response) => {
    const path = normalize(request.url.split("?")[0]);
    const file = path.slice(BASE.length) || "index.html";
    const body = path.startsWith(BASE) && (await readFile(join(folder, file)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "text/plain" });
    response.end(body || "Not found");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}${BASE}`,
    stop: () => server.close().closeAllConnections(),
  };
}
