// What refers to what, from the linker's relocations. Unlike a call graph, it sees closures, vtables and strings.
// The format is Linking.md in WebAssembly/tool-conventions.
import { functionNames, open, SECTION, type Section, segments } from "./binary";

export interface Item {
  /** Where it starts in the code or data section. */
  offset: number;
  size: number;
  uses: Set<Item>;
}

export interface Code extends Item {
  /** Mangled. */
  name: string;
}

export interface Data extends Item {
  address: number;
}

export interface Graph {
  code: Code[];
  data: Data[];
  /** The exports, and whatever is referred to from outside any item. */
  roots: Set<Item>;
}

const SYMBOL_TABLE = 8;
const KIND = { function: 0, data: 1, section: 3 };
const FLAG = { undefined: 0x10, explicitName: 0x40, absolute: 0x200 };
const TYPE_RELOCATION = 6;
const RELOCATIONS_WITH_ADDEND = new Set([3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25]);

export function readGraph(linked: Section[]): Graph {
  const functions = readFunctions(linked);
  const symbols = readSymbols(linked, functions);
  const code = [...functions.values()];
  const data = symbols.filter((item): item is Data => item !== undefined && "address" in item);
  const roots = new Set<Item>();

  const exports = open(linked, SECTION.export);
  for (const [, kind, index] of exports.list(() => [exports.text(), exports.byte(), exports.number()] as const)) {
    const exported = functions.get(index);
    if (kind === KIND.function && exported) roots.add(exported);
  }

  for (const [section, items] of [["reloc.CODE", code], ["reloc.DATA", data]] as [string, Item[]][]) {
    const waiting = [...items].sort((one, other) => other.offset - one.offset);
    // Several, as the linker lets symbols overlap.
    let around: Item[] = [];
    for (const { offset, symbol } of readRelocations(linked, section)) {
      while ((waiting.at(-1)?.offset ?? Infinity) <= offset) around.push(...waiting.splice(-1));
      around = around.filter((item) => offset < item.offset + item.size);
      const target = symbols[symbol];
      if (!target) continue;
      if (around.length === 0) roots.add(target);
      for (const item of around) item.uses.add(target);
    }
  }
  return { code, data, roots };
}

function readFunctions(linked: Section[]): Map<number, Code> {
  const imports = open(linked, SECTION.import);
  const imported = imports.list(() => {
    const [, name, kind] = [imports.text(), imports.text(), imports.byte(), imports.number()];
    if (kind !== KIND.function) throw new Error(`the import ${name} is not a function`);
  }).length;
  const names = functionNames(linked);
  const reader = open(linked, SECTION.code);
  const bodies = reader.list(() => ({ size: reader.sized().length, end: reader.at }));
  return new Map(bodies.map(({ size, end }, at) => [imported + at, { name: names.get(imported + at) ?? "", offset: end - size, size, uses: new Set() }]));
}

function readSymbols(linked: Section[], functions: Map<number, Code>): (Code | Data | undefined)[] {
  const linking = open(linked, "linking");
  if (linking.number() !== 2) throw new Error("the linking section has an unknown version");
  const reader = open(linking.sections(), SYMBOL_TABLE);
  const memory = segments(linked);
  return reader.list(() => {
    const [kind, flags] = [reader.byte(), reader.number()];
    const isDefined = !(flags & FLAG.undefined);
    if (kind === KIND.data) {
      reader.text();
      if (!isDefined) return undefined;
      const [segment, start, size] = [memory[reader.number()], reader.number(), reader.number()];
      // Zeroed statics and markers such as __heap_base have no bytes in the file.
      if (!segment || flags & FLAG.absolute || start + size > segment.bytes.length) return undefined;
      return { address: segment.address + start, offset: segment.offset + start, size, uses: new Set<Item>() };
    }
    const index = reader.number();
    if (kind !== KIND.section && (isDefined || flags & FLAG.explicitName)) reader.text();
    return kind === KIND.function ? functions.get(index) : undefined;
  });
}

function readRelocations(linked: Section[], section: string): { offset: number; symbol: number }[] {
  const reader = open(linked, section);
  reader.number();
  const relocations = reader.list(() => {
    const [type, offset, symbol] = [reader.byte(), reader.number(), reader.number()];
    if (RELOCATIONS_WITH_ADDEND.has(type)) reader.number();
    return { type, offset, symbol };
  });
  return relocations.filter(({ type }) => type !== TYPE_RELOCATION).sort((one, other) => one.offset - other.offset);
}
