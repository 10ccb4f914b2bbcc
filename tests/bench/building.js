// How long a contributor waits: for the first page from a clean clone, and for a change to a view.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atMost } from "./figures.js";

const PORT = "8139";
const VIEW = "src/ui/home.rs";

/** The name of the wasm module that is being served, which holds its hash. */
async function servedModule() {
  const page = await fetch(`http://127.0.0.1:${PORT}/`).then(
    (response) => response.text(),
    () => "",
  );
  return /data-wasm="([^"]+)"/.exec(page)?.[1];
}

async function secondsUntilNewModule(server) {
  const start = performance.now();
  const old = await servedModule();
  while ([old, undefined].includes(await servedModule())) {
    if (server.exitCode !== null) throw new Error("scripts/serve has failed. Run it to see why.");
    await sleep(250);
  }
  return (performance.now() - start) / 1000;
}

async function building() {
  const folder = mkdtempSync(join(tmpdir(), "wavepool-"));
  const clone = join(folder, "clone");
  execFileSync("git", ["clone", "--quiet", ".", clone]);
  // The tools that scripts/bench has installed are on the PATH, and must not be found.
  const PATH = process.env.PATH.split(":")
    .filter((path) => !path.startsWith(process.env.WAVEPOOL_CACHE))
    .join(":");
  const env = { ...process.env, PATH, WAVEPOOL_CACHE: join(folder, "cache") };
  const server = spawn("scripts/serve", ["--port", PORT], { cwd: clone, env, stdio: "ignore" });
  try {
    const first = await secondsUntilNewModule(server);
    const view = join(clone, VIEW);
    writeFileSync(view, readFileSync(view, "utf8").replace("Open the playground", "Go to the playground"));
    const again = await secondsUntilNewModule(server);
    return [
      atMost("scripts/serve, from nothing", first, 360, "s"),
      atMost("one line of a view, to the page", again, 45, "s"),
    ];
  } finally {
    if (server.kill()) await once(server, "exit");
    rmSync(folder, { recursive: true, force: true });
  }
}

export const benchmarks = { building };
