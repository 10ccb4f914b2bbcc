// Stamps a built site with its release, and adds the service worker that keeps it. See docs/publishing.md.
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";

const WORKER = "service-worker.js";
const STAMP = /(<meta name="release" content="\w+">)?<\/head>/;
const site = argv[2] ?? "dist";

const hashOf = (content: Uint8Array | string): string => createHash("sha256").update(content).digest("hex");

function pathsUnder(folder: string): string[] {
  const entries = readdirSync(`${site}/${folder}`, { withFileTypes: true }).filter(
    ({ name }) => name !== WORKER && !name.startsWith("."),
  );
  return entries
    .flatMap((entry) => (entry.isDirectory() ? pathsUnder(`${folder}${entry.name}/`) : [folder + entry.name]))
    .sort();
}

function hashesWith(stamp: string): string {
  writeFileSync(`${site}/index.html`, readFileSync(`${site}/index.html`, "utf8").replace(STAMP, `${stamp}</head>`));
  return JSON.stringify(
    Object.fromEntries(pathsUnder("").map((path) => [path, hashOf(readFileSync(`${site}/${path}`))])),
  );
}

const release = hashOf(hashesWith("")).slice(0, 16);
buildSync({
  entryPoints: ["web/worker/service-worker.ts"],
  define: { RELEASE: JSON.stringify(release), FILES: hashesWith(`<meta name="release" content="${release}">`) },
  bundle: true,
  minify: true,
  target: "es2022",
  outfile: `${site}/${WORKER}`,
});
