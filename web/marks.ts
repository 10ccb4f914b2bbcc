// What the board adds to the text: the selected object's lines, and each object's place in the order.
import type { Extension, Range, Text } from "@codemirror/state";
import { StateEffect, StateField } from "@codemirror/state";
import type { DecorationSet } from "@codemirror/view";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

export interface Marks {
  badges: { line: number; text: string }[];
  /** The first and last line. */
  selected: [number, number] | null;
}

const MAX_SELECTED_LINES = 500;

class Badge extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Badge): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    const badge = Object.assign(document.createElement("span"), { className: "editor-badge" });
    // Drawn by CSS, so that it is never copied along with the text.
    badge.dataset.text = this.text;
    return badge;
  }
}

export const setMarks = StateEffect.define<Marks>();

function decorate({ badges, selected }: Marks, doc: Text): DecorationSet {
  const ranges: Range<Decoration>[] = badges
    .filter(({ line }) => line <= doc.lines)
    .map(({ line, text }) => Decoration.widget({ widget: new Badge(text), side: 1 }).range(doc.line(line).to));
  const [first, last] = selected ?? [1, 0];
  for (let line = first; line <= Math.min(last, doc.lines, first + MAX_SELECTED_LINES); line++) {
    ranges.push(Decoration.line({ class: "editor-selected" }).range(doc.line(line).from));
  }
  return Decoration.set(ranges, true);
}

export const marks: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, transaction) {
    const effect = transaction.effects.find((effect) => effect.is(setMarks));
    return effect ? decorate(effect.value, transaction.newDoc) : old.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
