// Trunk's post_build hook: swaps the staged release module for a split one. See docs/size.md.
import { transformSync } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { env } from "node:process";
import { encode, parse, stripped } from "./binary";
import { type Modules, run, split } from "./split";

/** Releases of wasm-split differ in how they name placeholders. scripts/tools.sh installs this one. */
const BINARYEN = 121;
const SCRIPT = /data-module="[^"]*?([^"/]+)" data-wasm="[^"]*?([^"/]+)"/;
/** The loader adds imports and needs the instance before `main` runs, which the bindings' own `init` does not allow. */
const STEPS = "export { __wbg_get_imports as getImports, __wbg_load as load, __wbg_finalize_init as start };";

function splitSite(staging: string): void {
  const page = readFileSync(`${staging}/index.html`, "utf8");
  const [attributes, script, wasm] = SCRIPT.exec(page) ?? [];
  if (!attributes || !script || !wasm) throw new Error("index.html has no loader script");

  let modules: Modules, bindings: string;
  try {
    const version = run("wasm-split", "--version").trim();
    if (!version.includes(`version ${BINARYEN}`)) throw new Error(`found ${version}`);
    bindings = transformSync(`${readFileSync(`${staging}/${script}`, "utf8")}\n${STEPS}`, { minify: true, format: "esm", logLevel: "silent" }).code;
    const { target_directory: target } = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1")) as { target_directory: string };
    const linked = parse(readFileSync(`${target}/wasm32-unknown-unknown/site/wavepool.wasm`));
    modules = split(linked, parse(readFileSync(`${staging}/${wasm}`)), `${target}/split`);
  } catch (error) {
    console.warn(`warning: the site works, but it is neither split nor optimised, so a first visit loads more. That takes binaryen ${BINARYEN} on PATH.\n${String(error)}`);
    writeFileSync(`${staging}/${wasm}`, encode(stripped(parse(readFileSync(`${staging}/${wasm}`)))));
    return;
  }

  const publish = (stem: string, extension: string, content: Uint8Array | string): string => {
    const name = `${stem}-${createHash("sha256").update(content).digest("hex").slice(0, 16)}.${extension}`;
    writeFileSync(`${staging}/${name}`, content);
    return name;
  };
  const chunks = [...modules.chunks].map(([name, content]) => `${name}=${publish(`part-${name}`, "wasm", content)}`);
  const splitPage = page
    .replace(attributes, `${attributes} data-parts="${chunks.join(" ")}"`)
    .replaceAll(script, publish("wavepool", "js", bindings))
    .replaceAll(wasm, publish("wavepool", "wasm", modules.main));
  writeFileSync(`${staging}/index.html`, splitPage);
  for (const replaced of [script, wasm]) rmSync(`${staging}/${replaced}`);
}

if (env.TRUNK_STAGING_DIR) splitSite(env.TRUNK_STAGING_DIR);
