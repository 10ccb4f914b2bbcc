// Starts the wasm module, and takes over if it crashes.
import { showCrash } from "./crash";
import { focusEachNewPage } from "./focus";
import { keepForOffline, onceOffline } from "./offline";
import { Parts, UNREACHABLE } from "./parts";

interface Bindings {
  default(options: { module_or_path: string }): Promise<unknown>;
}

/** The steps of `default`, which only a split build exports. */
interface SplitBindings extends Bindings {
  getImports(): WebAssembly.Imports;
  load(response: Response, imports: WebAssembly.Imports): Promise<WebAssembly.WebAssemblyInstantiatedSource>;
  start(instance: WebAssembly.Instance, module: WebAssembly.Module): void;
}

interface Interpreters extends Bindings {
  serve: (request: string) => string;
}

/** The scripts that parts need, and the global that each sets. */
const SCRIPTS = [
  { file: "editor.js", global: "wavepoolEditor", parts: ["editor"] },
  { file: "markdown.js", global: "wavepoolMarkdown", parts: ["course", "practice", "workshop", "teach"] },
];

/** Engine code that the first example does without. It comes with any other part, so that no sync has to stop for it. */
const EXTRAS = "extras";

let failures = 0;

const release = document.querySelector<HTMLMetaElement>("meta[name=release]")?.content ?? "";

/** The query keeps out a cached file of another release, and a failed import, which a browser remembers. */
async function importScript(file: string): Promise<unknown> {
  try {
    return await import(new URL(`${file}?${release}-${failures}`, document.baseURI).href);
  } catch (error) {
    failures++;
    throw error;
  }
}

// Lua and jq, fetched on demand.
async function loadInterpreters(): Promise<Interpreters["serve"]> {
  const bindings = (await importScript("interpreters.js")) as Interpreters;
  await bindings.default({ module_or_path: new URL("interpreters_bg.wasm", document.baseURI).href });
  return bindings.serve;
}

const { module = "", wasm = "", parts: chunks } = document.querySelector<HTMLScriptElement>("script[data-wasm]")?.dataset ?? {};
const parts = new Parts(chunks ?? "", new URL(wasm, document.baseURI));

const missingScripts = (part: string): string[] =>
  SCRIPTS.filter((script) => script.parts.includes(part) && !(script.global in window)).map(({ file }) => file);

/** What `src/ui/deferred.rs` asks. */
const gates = {
  isLoaded: (part: string): boolean => parts.isLoaded(part) && parts.isLoaded(EXTRAS) && missingScripts(part).length === 0,
  load: (part: string): Promise<unknown> =>
    Promise.all([
      parts.load(part),
      parts.load(EXTRAS),
      ...missingScripts(part).map((file) => importScript(file).catch(() => Promise.reject(UNREACHABLE))),
    ]),
};

async function start(): Promise<unknown> {
  const bindings = (await import(new URL(module, document.baseURI).href)) as SplitBindings;
  if (chunks === undefined) return bindings.default({ module_or_path: wasm });
  const keeping = onceOffline(() => parts.keep());
  const main = await bindings.load(await fetch(wasm), { ...bindings.getImports(), ...parts.placeholders() });
  await keeping;
  parts.main = main.instance.exports;
  return bindings.start(main.instance, main.module);
}

Object.assign(window, { wavepoolInterpreters: loadInterpreters, wavepoolCrash: showCrash, wavepoolParts: gates });
// Running out of stack or memory traps without passing through Rust's panic hook.
window.addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showCrash(error.message);
});
focusEachNewPage();
start().then(keepForOffline, (error: unknown) => {
  const status = document.getElementById("splash-status");
  if (status) status.textContent = `The simulator could not be loaded (${String(error)}). Try reloading the page.`;
});
