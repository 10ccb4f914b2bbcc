// Starts the wasm module, and takes over if it crashes.
import { showCrash } from "./crash";

interface Bindings {
  default(options: { module_or_path: string }): Promise<unknown>;
}

interface Interpreters extends Bindings {
  serve: (request: string) => string;
}

let attempts = 0;

// Lua and jq, fetched on demand. A browser remembers a failed import, so each further try has an address of its own.
async function loadInterpreters(): Promise<Interpreters["serve"]> {
  const address = new URL(attempts++ ? `interpreters.js?${attempts}` : "interpreters.js", document.baseURI);
  const bindings = (await import(address.href)) as Interpreters;
  await bindings.default({ module_or_path: new URL("interpreters_bg.wasm", document.baseURI).href });
  return bindings.serve;
}

async function start(): Promise<void> {
  const { module = "", wasm = "" } = document.querySelector<HTMLScriptElement>("script[data-wasm]")?.dataset ?? {};
  const bindings = (await import(new URL(module, document.baseURI).href)) as Bindings;
  await bindings.default({ module_or_path: wasm });
}

Object.assign(window, { wavepoolInterpreters: loadInterpreters, wavepoolCrash: showCrash });
// Running out of stack or memory traps without passing through Rust's panic hook.
window.addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showCrash(error.message);
});
start().catch((error: unknown) => {
  const status = document.getElementById("splash-status");
  if (status) status.textContent = `The simulator could not be loaded (${String(error)}). Try reloading the page.`;
});
