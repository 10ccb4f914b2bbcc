// Runs binaryen to turn one module into a main one and its chunks.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { MAIN, PLACEHOLDERS } from "../../web/part-format";
import { encode, functionNames, nameSection, open, parse, SECTION, type Section, stripped } from "./binary";
import { takeData } from "./data";
import { readGraph } from "./graph";
import { bySimilarity } from "./order";
import { plan } from "./plan";

// Inlining and merging more than this saves bytes, but gzip loses more than that.
const OPTIMISE = ["-Oz", "--one-caller-inline-max-function-size=30", "--skip-pass=merge-similar-functions"];

export const run = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });

export interface Modules {
  main: Uint8Array;
  chunks: Map<string, Uint8Array>;
}

/** `linked` is the linker's output and `bound` is what wasm-bindgen made of it. `work` is a folder for the steps. */
export function split(linked: Section[], bound: Section[], work: string): Modules {
  const graph = readGraph(linked);
  const names = functionNames(bound);
  // wasm-split names its exports after the functions, so the names have to be short.
  const shortNames = new Map([...names.keys()].map((index) => [index, shortName(index)]));
  const indices = new Map([...names].map(([index, name]) => [name, index]));
  const inBound = unique([...names.values()]);
  const planned = plan(graph, new Set([...unique(graph.code.map(({ name }) => name))].filter((name) => inBound.has(name))));
  const data = takeData(bound, planned);

  mkdirSync(work, { recursive: true });
  writeFileSync(`${work}/entries.txt`, planned.entries.map(([{ name }, part]) => `${part} ${name}\n`).join(""));
  const main = `${work}/main.wasm`;
  writeFileSync(main, encode([...stripped(bound), nameSection(shortNames)]));

  const chunks = new Map<string, Uint8Array>();
  // One pass a chunk, as --multi-split makes no placeholders.
  for (const [pass, { name, code }] of planned.chunks.entries()) {
    const [list, chunk] = [`${work}/${name}.txt`, `${work}/${name}.wasm`];
    writeFileSync(list, code.map(({ name }) => shortNames.get(indices.get(name) ?? -1)).join("\n"));
    const naming = [`--import-namespace=${MAIN}`, `--placeholder-namespace=${PLACEHOLDERS}${name}`, `--export-prefix=${pass}`];
    if (code.length > 0) run("wasm-split", main, "-g", `--split-funcs=@${list}`, ...naming, "-o1", main, "-o2", chunk);
    const section = data.get(name);
    chunks.set(name, encode([...(code.length > 0 ? optimise(chunk) : []), ...(section ? [section] : [])]));
  }
  return { main: encode(optimise(main)), chunks };
}

function optimise(file: string): Section[] {
  const result = `${file}.opt`;
  run("wasm-opt", file, ...OPTIMISE, "-o", result);
  const optimised = parse(readFileSync(result));
  const code = open(optimised, SECTION.code);
  const bodies = code.list(() => code.sized());
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(result))).filter(({ kind }) => kind === "function").length;
  const ranks = new Map(bySimilarity(bodies).map((at, rank) => [imported + at, shortName(rank)]));
  writeFileSync(result, encode([...stripped(optimised), nameSection(ranks)]));
  run("wasm-opt", result, "--reorder-functions-by-name", "-o", result);
  return stripped(parse(readFileSync(result)));
}

function unique(names: string[]): Set<string> {
  const [once, seen] = [new Set<string>(), new Set<string>()];
  for (const name of names) {
    if (seen.has(name)) once.delete(name);
    else once.add(name);
    seen.add(name);
  }
  return once;
}

/** Names that sort as their numbers do. */
const shortName = (number: number): string => `f${number.toString(36).padStart(3, "0")}`;
