// CodeMirror with nothing of Wavepool's, for `typing` to compare against.
import { defaultKeymap, history } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { defaultHighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

const size = EditorView.theme({ "&": { height: "700px" } });
new EditorView({
  parent: document.body,
  extensions: [
    keymap.of(defaultKeymap),
    lineNumbers(),
    history(),
    yaml(),
    syntaxHighlighting(defaultHighlightStyle),
    size,
  ],
});
