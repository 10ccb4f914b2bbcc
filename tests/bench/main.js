// Runs the benchmarks on release builds that are already made. `scripts/bench` makes them first.
import { cpus } from "node:os";
import * as browser from "./browser.js";
import * as building from "./building.js";
import * as download from "./download.js";
import { round } from "./figures.js";
import * as native from "./native.js";

const benchmarks = { ...download.benchmarks, ...browser.benchmarks, ...native.benchmarks, ...building.benchmarks };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const unknown = chosen.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) {
  console.error(`error: there is no benchmark "${unknown}". Choose from: ${Object.keys(benchmarks).join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${cpus().length} cores`);
for (const name of chosen) {
  console.log(`\n${name}`);
  for (const { what, value, unit, target, holds, note } of await benchmarks[name]()) {
    const verdict = target && `${holds ? "ok" : "MISSED"} ${target}`;
    console.log(
      `  ${what.padEnd(46)}${round(value).padStart(7)} ${unit.padEnd(6)}${verdict.padEnd(17)}${note}`.trimEnd(),
    );
  }
}
