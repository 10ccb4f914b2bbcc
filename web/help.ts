// Completion and hover help for Argo CD's annotations and objects, and for the fields that steer simulated pods.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { autocompletion, startCompletion } from "@codemirror/autocomplete";
import type { Extension, Text } from "@codemirror/state";
import type { EditorView, Tooltip } from "@codemirror/view";
import { hoverTooltip } from "@codemirror/view";
import help from "../public/content/help.json";

interface Entry {
  name: string;
  text: string;
  values?: Entry[];
}

const annotations: Entry[] = help.annotations;
/** By kind. Each is named by its dotted path. */
const fields: Record<string, Entry[] | undefined> = help.fields;
const KEY_AND_VALUE = /^(\s*(?:- )?["']?)([\w./-]+)["']?:/;

/** Gives a line `name:what it holds` for each field that can stand at a dotted path. */
type FieldLookup = (apiVersion: string, kind: string, path: string) => string;
let lookUpFields: FieldLookup = () => "";

/** The schema is in the wasm module, which needs it anyway. */
export function learnFields(lookup: FieldLookup): void {
  lookUpFields = lookup;
}

/** Text in which backticks mark code. */
export function prose(text: string): HTMLElement {
  const box = Object.assign(document.createElement("div"), { className: "editor-help" });
  const code = (piece: string): HTMLElement => Object.assign(document.createElement("code"), { textContent: piece });
  box.append(...text.split("`").map((piece, index) => (index % 2 ? code(piece) : piece)));
  return box;
}

/** The keys that lead down to a line, outermost first. */
function parentKeys(doc: Text, lineNumber: number): string[] {
  // A list's dash counts as indentation, as its items may stand level with its key.
  const depth = (text: string): number => /^\s*(?:- )?/.exec(text)?.[0].length ?? 0;
  const keys: string[] = [];
  let indent = depth(doc.line(lineNumber).text);
  for (let number = lineNumber - 1; number > 0 && indent > 0; number--) {
    const { text } = doc.line(number);
    if (!/^\s*[^\s#]/.test(text) || depth(text) >= indent) continue;
    keys.unshift(KEY_AND_VALUE.exec(text)?.[2] ?? "");
    indent = depth(text);
  }
  return keys;
}

/** The `kind` or `apiVersion` of the document that a line is in. */
function headerAt(doc: Text, lineNumber: number, key: string): string {
  for (const step of [-1, 1]) {
    for (let number = lineNumber; number > 0 && number <= doc.lines; number += step) {
      const { text } = doc.line(number);
      if (text.startsWith("---")) break;
      if (text.startsWith(`${key}:`)) return /[\w./-]+/.exec(text.slice(key.length))?.[0] ?? "";
    }
  }
  return "";
}

/** The known fields of the map or list that a line is in, each under its own key, and the field that holds them. */
function fieldsAt(doc: Text, lineNumber: number): { parent?: Entry; children: Entry[] } {
  let kind = headerAt(doc, lineNumber, "kind");
  let path = parentKeys(doc, lineNumber).join(".");
  if (kind === "ApplicationSet" && path.startsWith("spec.template.")) {
    [kind, path] = ["Application", path.slice("spec.template.".length)];
  }
  const known = fields[kind] ?? [];
  const below = known.filter(({ name }) => name.startsWith(`${path}.`));
  const children = below.map((entry) => ({ ...entry, name: entry.name.slice(path.length + 1) }));
  return {
    parent: known.find(({ name }) => name === path),
    children: children.filter(({ name }) => !name.includes(".")),
  };
}

/** The fields that have help, and then the rest of those that the schema allows there. */
function offerFields(doc: Text, lineNumber: number, from: number, ending: string): CompletionResult {
  const { children } = fieldsAt(doc, lineNumber);
  const helped = offer(children, from, ending);
  const lines = lookUpFields(
    headerAt(doc, lineNumber, "apiVersion"),
    headerAt(doc, lineNumber, "kind"),
    parentKeys(doc, lineNumber).join("."),
  );
  const rest = [...lines.matchAll(/(\w+):(.*)/g)].filter(([, label]) => children.every(({ name }) => name !== label));
  const options = rest.map(([, label = "", detail = ""]): Completion => ({
    label,
    detail,
    apply: label + ending,
    boost: -children.length,
  }));
  return { ...helped, options: [...helped.options, ...options] };
}

function offer(entries: Entry[], from: number, ending = ""): CompletionResult {
  const option = ({ name, text }: Entry, index: number): Completion => ({
    label: name,
    apply: name + ending,
    boost: -index,
    info: () => prose(text),
  });
  return { from, options: entries.map(option), validFor: /^[\w=.-]*$/ };
}

function completeName(context: CompletionContext, typed: string): CompletionResult | null {
  if (!typed && !context.explicit) return null;
  const options = annotations.map(({ name, text, values }, index) => ({
    label: name,
    boost: -index,
    info: () => prose(text),
    apply(view: EditorView, _: unknown, from: number, to: number): void {
      const hasValue = view.state.sliceDoc(to, to + 1) === ":";
      // A wave must be quoted, so the quotes come with it.
      const rest = hasValue ? "" : values ? ": " : ': ""';
      const anchor = from + name.length + rest.length - Number(rest.endsWith('"'));
      view.dispatch({ changes: { from, to, insert: name + rest }, selection: { anchor }, userEvent: "input.complete" });
      if (values && !hasValue) startCompletion(view);
    },
  }));
  return { from: context.pos - typed.length, options, validFor: /^[\w./-]*$/ };
}

function complete(context: CompletionContext): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const name = /^\s+([\w./-]*)$/.exec(before)?.[1];
  const ending = line.text[before.length] === ":" ? "" : ":";
  if (name !== undefined) {
    const parent = parentKeys(context.state.doc, line.number).at(-1);
    if (parent === "annotations") return completeName(context, name);
    return name || context.explicit
      ? offerFields(context.state.doc, line.number, context.pos - name.length, ending)
      : null;
  }
  const annotation = annotations.find((entry) => entry.name === KEY_AND_VALUE.exec(before)?.[2]);
  const list = /^\s*- /.test(before) ? fieldsAt(context.state.doc, line.number).parent : undefined;
  const values = (annotation ?? list)?.values;
  const typed = /[ ,"']([\w=.-]*)$/.exec(before)?.[1];
  if (typed === undefined) return null;
  if (values) return offer(values, context.pos - typed.length);
  const opensItem = /^\s*- \w*$/.test(before) && (typed !== "" || context.explicit);
  return opensItem ? offerFields(context.state.doc, line.number, context.pos - typed.length, ending) : null;
}

function hover(view: EditorView, position: number): Tooltip | null {
  const line = view.state.doc.lineAt(position);
  const [, lead = "", key = ""] = KEY_AND_VALUE.exec(line.text) ?? [];
  const column = position - line.from;
  const { parent, children } = fieldsAt(view.state.doc, line.number);
  const known = [...annotations, ...children].find((entry) => entry.name === key);
  const entry = known ?? help.pods.find((rule) => rule.fields.includes(key));
  const tip = (start: number, { length }: string, text: string): Tooltip | null =>
    column < start || column > start + length
      ? null
      : { pos: line.from + start, end: line.from + start + length, above: true, create: () => ({ dom: prose(text) }) };
  const words = [...line.text.matchAll(/[\w=.-]+/g)];
  const valueTips = words.map((word) => {
    const value = (known ?? parent)?.values?.find(({ name }) => name === word[0]);
    return value ? tip(word.index, value.name, value.text) : null;
  });
  return (entry && tip(lead.length, key, entry.text)) ?? valueTips.find(Boolean) ?? null;
}

export const manifestHelp: Extension = [autocompletion({ override: [complete], icons: false }), hoverTooltip(hover)];
