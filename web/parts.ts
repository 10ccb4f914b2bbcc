// Loads the parts of a split module: ahead of time if asked, and otherwise in the middle of the first call.
import { showMissingPart } from "./crash";
import { AND, DATA_SECTION, MAIN, PLACEHOLDERS, RUN_HEADER } from "./part-format";

type Callable = (...args: unknown[]) => unknown;

const RETRY = "Part of Wavepool could not be loaded. Check your connection, and press OK to try again.";

export class Parts {
  /** The main module's exports. */
  main: WebAssembly.Exports = {};
  /** Addresses, by name, of the chunks that are not loaded yet. */
  private readonly missing = new Map<string, string>();

  /** Their bytes, by address, once `keep` has them. */
  private readonly kept = new Map<string, ArrayBuffer>();

  /** Takes `name=file` pairs, with spaces between. The files are beside `mainAddress`. */
  constructor(list: string, mainAddress: URL) {
    for (const [, name = "", file = ""] of list.matchAll(/(\S+)=(\S+)/g)) this.missing.set(name, new URL(file, mainAddress).href);
  }

  /** The imports that stand in for the chunks' functions. */
  placeholders(): WebAssembly.Imports {
    const namespace = (name: string): WebAssembly.ModuleImports => new Proxy({}, { get: (_, slot) => this.placeholder(name, Number(slot)) });
    return Object.fromEntries([...this.missing.keys()].map((name) => [PLACEHOLDERS + name, namespace(name)]));
  }

  isLoaded(part: string): boolean {
    return this.needs(part).length === 0;
  }

  /** Rejects with the cause, as text. */
  async load(part: string): Promise<void> {
    const modules = await Promise.all(this.needs(part).map(async ([name, address]) => [name, await compile(address)] as const));
    for (const [name, module] of modules) this.install(name, module);
  }

  /** Chromium sends a synchronous request past the service worker, so offline a call needs its part at hand. */
  async keep(): Promise<void> {
    const take = async (address: string): Promise<void> => {
      const response = await fetch(address);
      if (response.ok) this.kept.set(address, await response.arrayBuffer());
    };
    await Promise.allSettled([...this.missing.values()].map(take));
  }

  /** What is left to load of the chunks that all of these parts use. Code in a chunk reaches no others. */
  private needs(parts: string): [string, string][] {
    return [...this.missing].filter(([name]) => parts.split(AND).every((part) => name.split(AND).includes(part)));
  }

  private placeholder(chunk: string, slot: number): Callable {
    return (...args) => {
      const get = (address: string, bytes = this.kept.get(address)): WebAssembly.Module => (bytes ? new WebAssembly.Module(bytes) : insistOn(address));
      const modules = new Map(this.needs(chunk).map(([name, address]) => [name, get(address)]));
      for (const [name, module] of modules) if (name !== chunk) this.install(name, module);
      // wasm-split chooses the table. It is the one in which loading this chunk changes the slot.
      const tables = Object.values(this.main).filter((table) => table instanceof WebAssembly.Table);
      const read = (): unknown[] => tables.map((table) => (slot < table.length ? table.get(slot) : null));
      const before = read();
      this.install(chunk, modules.get(chunk) as WebAssembly.Module);
      return (read().find((entry, at) => entry !== before[at]) as Callable)(...args);
    };
  }

  private install(name: string, module: WebAssembly.Module): void {
    // Something else may have loaded it during the download.
    if (!this.missing.has(name)) return;
    const memory = new Uint8Array((this.main.memory as WebAssembly.Memory).buffer);
    for (const section of WebAssembly.Module.customSections(module, DATA_SECTION)) {
      const view = new DataView(section);
      for (let at = 0; at < section.byteLength; ) {
        const run = new Uint8Array(section, at + RUN_HEADER, view.getUint32(at + 4));
        memory.set(run, view.getUint32(at));
        at += RUN_HEADER + run.length;
      }
    }
    new WebAssembly.Instance(module, { [MAIN]: this.main });
    this.missing.delete(name);
  }
}

export const UNREACHABLE = "the network did not answer";
const DAMAGED = "the file is damaged";
// Files are named after their content, so a new release takes the old ones away.
const refusal = (status: number): string => (status === 404 ? "the site has been updated, so reload this page" : `the server answered ${status}`);

async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address).catch(() => Promise.reject(UNREACHABLE));
  if (!response.ok) throw refusal(response.status);
  const bytes = await response.arrayBuffer().catch(() => Promise.reject(UNREACHABLE));
  return WebAssembly.compile(bytes).catch(() => Promise.reject(DAMAGED));
}

/** Wasm cannot wait in the middle of a call, and a synchronous request can only return text. */
function compileNow(address: string): WebAssembly.Module | string {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
    if (request.status !== 200) return refusal(request.status);
    const text = request.responseText;
    return new WebAssembly.Module(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
  } catch (error) {
    return error instanceof WebAssembly.CompileError ? DAMAGED : UNREACHABLE;
  }
}

/** Rust does not survive an exception, and only the browser's own dialog can hold a call open. */
function insistOn(address: string): WebAssembly.Module {
  for (;;) {
    const result = compileNow(address);
    if (typeof result !== "string") return result;
    if (!document.querySelector(".crash") && confirm(`${RETRY}\n\nCause: ${result}.`)) continue;
    showMissingPart(result);
    throw new Error(`${address} could not be loaded: ${result}`);
  }
}
