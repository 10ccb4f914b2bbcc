// Completion and hover help for Argo CD's annotations, and for the fields that steer simulated pods.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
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
const KEY_AND_VALUE = /^(\s*(?:- )?["']?)([\w./-]+)["']?:/;

/** Text in which backticks mark code. */
function prose(text: string): HTMLElement {
  const box = Object.assign(document.createElement("div"), { className: "editor-help" });
  const code = (piece: string): HTMLElement => Object.assign(document.createElement("code"), { textContent: piece });
  box.append(...text.split("`").map((piece, index) => (index % 2 ? code(piece) : piece)));
  return box;
}

/** The key of the map that a line belongs to. */
function parentKey(doc: Text, lineNumber: number): string | undefined {
  const indent = doc.line(lineNumber).text.search(/\S|$/);
  for (let number = lineNumber - 1; number > 0; number--) {
    const { text } = doc.line(number);
    if (/^\s*[^\s#]/.test(text) && text.search(/\S/) < indent) return KEY_AND_VALUE.exec(text)?.[2];
  }
  return undefined;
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
  if (name !== undefined) {
    const parent = parentKey(context.state.doc, line.number);
    if (parent === "annotations") return completeName(context, name);
    const isWanted = parent === "metadata" && name !== "" && "annotations".startsWith(name);
    return isWanted ? { from: context.pos - name.length, options: [{ label: "annotations:" }] } : null;
  }
  const values = annotations.find((entry) => entry.name === KEY_AND_VALUE.exec(before)?.[2])?.values;
  const typed = /[ ,"']([\w=-]*)$/.exec(before)?.[1];
  if (!values || typed === undefined) return null;
  const options = values.map((value, index) => ({ label: value.name, boost: -index, info: () => prose(value.text) }));
  return { from: context.pos - typed.length, options, validFor: /^[\w=-]*$/ };
}

function hover(view: EditorView, position: number): Tooltip | null {
  const line = view.state.doc.lineAt(position);
  const [, lead = "", key = ""] = KEY_AND_VALUE.exec(line.text) ?? [];
  const column = position - line.from;
  const annotation = annotations.find((entry) => entry.name === key);
  const entry = annotation ?? help.pods.find((rule) => rule.fields.includes(key));
  const tip = (start: number, { length }: string, text: string): Tooltip | null =>
    column < start || column > start + length
      ? null
      : { pos: line.from + start, end: line.from + start + length, above: true, create: () => ({ dom: prose(text) }) };
  const words = [...line.text.matchAll(/[\w=-]+/g)];
  const valueTips = words.map((word) => {
    const value = annotation?.values?.find(({ name }) => name === word[0]);
    return value ? tip(word.index, value.name, value.text) : null;
  });
  return (entry && tip(lead.length, key, entry.text)) ?? valueTips.find(Boolean) ?? null;
}

export const manifestHelp: Extension = [autocompletion({ override: [complete], icons: false }), hoverTooltip(hover)];
