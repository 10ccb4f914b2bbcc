// Moves constants out of the main module. wasm-split only moves functions.
import { DATA_SECTION, RUN_HEADER } from "../../web/part-format";
import { concat, customSection, type Section, segments } from "./binary";
import type { Data } from "./graph";
import type { Plan } from "./plan";

/** Marking a hole costs more than a shorter run saves. */
const SHORTEST_RUN = 16;

/** Zeroes each chunk's data in `main`, and returns by chunk the section that restores it. */
export function takeData(main: Section[], { chunks, keptData }: Plan): Map<string, Section> {
  const memory = segments(main);
  const owners = new Array<string | null | undefined>(Math.max(...memory.map(({ address, bytes }) => address + bytes.length)));
  const claim = (owner: string | null, { address, size }: Data): void => {
    // Bytes that two owners share stay.
    for (let at = address; at < address + size; at++) owners[at] = owners[at] === undefined || owners[at] === owner ? owner : null;
  };
  for (const data of keptData) claim(null, data);
  for (const chunk of chunks) for (const data of chunk.data) claim(chunk.name, data);

  const runs = new Map(chunks.map(({ name }) => [name, [] as Uint8Array[]]));
  for (const { address, bytes } of memory) {
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      const owner = owners[address + start];
      // Padding between two of a chunk's constants belongs to no symbol.
      const goesOn = (at: number): boolean => owners[address + at] === owner || (owners[address + at] === undefined && bytes[at] === 0);
      while (end < bytes.length && goesOn(end)) end++;
      if (!owner || end - start < SHORTEST_RUN) continue;
      const header = new DataView(new ArrayBuffer(RUN_HEADER));
      header.setUint32(0, address + start);
      header.setUint32(4, end - start);
      runs.get(owner)?.push(new Uint8Array(header.buffer), Uint8Array.from(bytes.subarray(start, end)));
      bytes.fill(0, start, end);
    }
  }
  return new Map([...runs].map(([name, pieces]) => [name, customSection(DATA_SECTION, concat(pieces))]));
}
