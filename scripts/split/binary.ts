// Reads and writes the framing of a wasm file.

export const SECTION = { custom: 0, import: 2, export: 7, code: 10, data: 11 };
const HEADER = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

export class Reader {
  at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("a wasm section ends too early");
    return byte;
  }

  /** LEB128. A negative number is skipped properly, but its value is wrong. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** A view of the bytes that follow their length. */
  sized(): Uint8Array {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  text(): string {
    return new TextDecoder().decode(this.sized());
  }

  list<Item>(item: () => Item): Item[] {
    return Array.from({ length: this.number() }, item);
  }

  /** The rest, as sections or subsections. */
  sections(): Section[] {
    const sections: Section[] = [];
    while (!this.done) sections.push({ id: this.byte(), body: this.sized() });
    return sections;
  }
}

export interface Section {
  id: number;
  body: Uint8Array;
}

export const parse = (file: Uint8Array): Section[] => new Reader(file.subarray(HEADER.length)).sections();

export const nameOf = ({ id, body }: Section): string | undefined => (id === SECTION.custom ? new Reader(body).text() : undefined);

/** Opens a section by its id, or a custom one by its name. */
export function open(sections: Section[], which: number | string): Reader {
  const section = sections.find((section) => section.id === which || nameOf(section) === which);
  if (!section) throw new Error(`the wasm file has no section ${which}`);
  const reader = new Reader(section.body);
  if (typeof which === "string") reader.text();
  return reader;
}

export interface Segment {
  address: number;
  /** Where the bytes start in the data section. */
  offset: number;
  bytes: Uint8Array;
}

export function segments(sections: Section[]): Segment[] {
  const reader = open(sections, SECTION.data);
  return reader.list(() => {
    const [mode, instruction, address] = [reader.number(), reader.byte(), reader.number(), reader.byte()];
    if (mode !== 0 || instruction !== 0x41) throw new Error("a data segment has no fixed address");
    const bytes = reader.sized();
    return { address, offset: reader.at - bytes.length, bytes };
  });
}

export function functionNames(sections: Section[]): Map<number, string> {
  const reader = open(open(sections, "name").sections(), 1);
  return new Map(reader.list(() => [reader.number(), reader.text()]));
}

export function concat(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

const number = (value: number): Uint8Array => (value < 128 ? Uint8Array.of(value) : concat([Uint8Array.of(value | 128), number(value >>> 7)]));
const sized = (bytes: Uint8Array): Uint8Array => concat([number(bytes.length), bytes]);
const text = (value: string): Uint8Array => sized(new TextEncoder().encode(value));
const frame = ({ id, body }: Section): Uint8Array => concat([Uint8Array.of(id), sized(body)]);

export const encode = (sections: Section[]): Uint8Array => concat([HEADER, ...sections.map(frame)]);

export const customSection = (name: string, body: Uint8Array): Section => ({ id: SECTION.custom, body: concat([text(name), body]) });

export function nameSection(names: Map<number, string>): Section {
  const entries = [...names].sort(([one], [other]) => one - other).flatMap(([index, name]) => [number(index), text(name)]);
  return customSection("name", frame({ id: 1, body: concat([number(names.size), ...entries]) }));
}

/** Drops names and relocations. wasm-opt learns from `target_features` which instructions it may use. */
export const stripped = (sections: Section[]): Section[] =>
  sections.filter((section) => section.id !== SECTION.custom || nameOf(section) === "target_features");
