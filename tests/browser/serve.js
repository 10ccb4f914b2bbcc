// Serves dist/ under a sub-path, as a static host would: no fallback page and no headers of our own.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import process from "node:process";

const BASE = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

createServer(async (request, response) => {
  const path = normalize(request.url.split("?")[0]);
  const file = path.slice(BASE.length) || "index.html";
  const body = path.startsWith(BASE) && (await readFile(join("dist", file)).catch(() => null));
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "text/plain" });
  response.end(body || "Not found");
}).listen(Number(process.argv[2]), "127.0.0.1");
