// Decides which functions and data leave the main module, and for which chunk.
import { AND } from "../../web/part-format";
import type { Code, Data, Graph, Item } from "./graph";
import { GATES, PARTS } from "./parts";

/** LLVM merges identical functions under one name, so a small one may stand in for code that any page runs. */
const SMALLEST_ENTRY = 200;
/** Fewer bytes are not worth a request. */
const SMALLEST_CHUNK = 3000;

export interface Chunk {
  name: string;
  code: Code[];
  data: Data[];
}

export interface Plan {
  chunks: Chunk[];
  keptData: Data[];
  /** The functions through which the main module enters a part, and that part. */
  entries: [Code, string][];
}

/** `movable` has the names that wasm-split will find. */
export function plan(graph: Graph, movable: Set<string>): Plan {
  const [entries, gates] = [new Map<Item, string>(), new Set<Item>()];
  for (const [part, paths] of Object.entries(PARTS)) {
    const [gate, prefixes] = [mangle(`${GATES}::${part}::enter`), paths.map(mangle)];
    for (const code of graph.code.filter(({ name }) => movable.has(name))) {
      const path = code.name.replace(/^_ZN|^_R.*?Cs[0-9a-zA-Z]*_/, "");
      if (path.startsWith(gate)) gates.add(code);
      if (path.startsWith(gate) || (code.size >= SMALLEST_ENTRY && prefixes.some((prefix) => path.startsWith(prefix)))) entries.set(code, part);
    }
  }
  const main = reach([...graph.roots].filter((root) => !entries.has(root)), (item) => entries.has(item));
  const usedByMain = new Set([...graph.roots, ...[...main].flatMap((item) => [...item.uses])]);
  const used = graph.code.flatMap((code): [Code, string][] => (entries.has(code) && (usedByMain.has(code) || gates.has(code)) ? [[code, entries.get(code) ?? ""]] : []));

  // A part holds all that it can reach, other parts' code too, so that once it is loaded it waits only at a gate.
  const owners = new Map<Item, string>();
  for (const part of Object.keys(PARTS)) {
    const starts = used.filter(([, owner]) => owner === part).map(([code]) => code);
    for (const item of reach(starts, (item) => main.has(item) || gates.has(item))) owners.set(item, owners.has(item) ? owners.get(item) + AND + part : part);
  }

  const sizes = new Map<string, number>();
  for (const [{ size }, name] of owners) sizes.set(name, (sizes.get(name) ?? 0) + size);
  for (const [item, name] of owners) if ((sizes.get(name) ?? 0) < SMALLEST_CHUNK) owners.delete(item);

  // A missing function loads itself, but missing data would be read as zeros: keep all that staying code can see.
  const functions = new Set<Item>(graph.code);
  const staying = graph.code.filter((code) => !owners.has(code) || !movable.has(code.name));
  for (const item of reach(staying, (item) => functions.has(item))) owners.delete(item);

  return {
    chunks: [...new Set(owners.values())].map((name) => ({
      name,
      code: graph.code.filter((code) => owners.get(code) === name),
      data: graph.data.filter((data) => owners.get(data) === name),
    })),
    keptData: graph.data.filter((data) => !owners.has(data)),
    entries: used,
  };
}

function reach(starts: Item[], stopsAt: (item: Item) => boolean): Set<Item> {
  const reached = new Set(starts);
  for (const item of reached) for (const used of item.uses) if (!stopsAt(used)) reached.add(used);
  return reached;
}

/** Both of rustc's manglings spell `wavepool::shell` as `8wavepool5shell`, after a prefix. */
const mangle = (path: string): string => path.replace(/(\w+)(::)?/g, (_, word: string) => `${word.length}${word}`);
