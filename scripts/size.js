// Prints what a first visit can load, gzipped, and fails if that is over the budget.
// It counts every file in dist/ but the binary of Lua and jq, which is fetched only when a script needs it.
import console from "node:console";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { gzipSync } from "node:zlib";

const BUDGET_KB = 1000;
const ON_DEMAND = join("dist", "interpreters_bg.wasm");

const paths = readdirSync("dist", { recursive: true }).map((name) => join("dist", name));
const sizeOf = (path) => gzipSync(readFileSync(path)).length / 1000;
const sizes = paths.filter((path) => statSync(path).isFile() && path !== ON_DEMAND).map((path) => [sizeOf(path), path]);
const total = sizes.reduce((sum, [size]) => sum + size, 0);
for (const [size, name] of [...sizes.sort(([one], [other]) => other - one), [total, `in all, of ${BUDGET_KB} allowed`], [sizeOf(ON_DEMAND), `${ON_DEMAND}, on demand`]]) {
  console.log(`${size.toFixed(1).padStart(7)} kB  ${name}`);
}
process.exitCode = total > BUDGET_KB ? 1 : 0;
