// gzip only looks 32 kB back, so similar functions have to stand side by side.

const GRAM = 6;
/** A sequence that more functions share says nothing about them. */
const COMMON = 300;
/** How much a function still counts once another has been placed after it. */
const FADE = 0.9;

/** Positions in `bodies`, in an order where each is the one most like those just before it. */
export function bySimilarity(bodies: Uint8Array[]): number[] {
  const grams = bodies.map(gramsOf);
  const holders = new Map<number, number[]>();
  for (const [at, own] of grams.entries()) {
    for (const gram of own) if (!holders.get(gram)?.push(at)) holders.set(gram, [at]);
  }

  const all = grams.map((own, at) => ({ at, own, weight: 1 / Math.sqrt(own.size + 1), likeness: 0 }));
  const order: number[] = [];
  for (let left = all; left.length > 0; ) {
    const next = left.reduce((best, other) => (other.likeness > best.likeness ? other : best));
    order.push(next.at);
    left = left.filter((other) => other !== next);
    for (const other of left) other.likeness *= FADE;
    for (const gram of next.own) {
      const sharing = holders.get(gram) ?? [];
      for (const at of sharing.length < COMMON ? sharing : []) {
        const other = all[at];
        if (other) other.likeness += other.weight / Math.sqrt(sharing.length);
      }
    }
  }
  return order;
}

/** Hashes of every run of `GRAM` bytes. */
function gramsOf(body: Uint8Array): Set<number> {
  const grams = new Set<number>();
  for (let at = 0; at + GRAM <= body.length; at++) grams.add(body.subarray(at, at + GRAM).reduce((hash, byte) => (Math.imul(hash, 257) + byte) | 0, 0));
  return grams;
}
