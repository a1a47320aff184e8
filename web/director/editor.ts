import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface Editor {
  /** Replaces the text, unless it is already there. That is no edit of the player's. */
  show(text: string): void;
  goToLine(line: number): void;
  destroy(): void;
}

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.atom, tags.number, tags.string], color: "var(--accent)" },
]);

const look = EditorView.theme({
  "&": { height: "100%" },
  ".cm-scroller": { fontFamily: "var(--mono)" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", borderColor: "var(--line)" },
  ".cm-activeLineGutter": { background: "var(--line)", color: "var(--text)" },
});

/** A TOML editor with line numbers, colours and undo. */
export function createEditor(host: HTMLElement, labelId: string, doc: string, onEdit: (text: string) => void): Editor {
  let isShowing = false;
  const view = new EditorView({
    parent: host,
    doc,
    extensions: [
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(colours),
      look,
      EditorView.contentAttributes.of({ "aria-labelledby": labelId, lang: "en", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && !isShowing && onEdit(state.doc.toString())),
    ],
  });
  return {
    show(text) {
      if (text === view.state.doc.toString()) return;
      isShowing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      isShowing = false;
    },
    goToLine(line) {
      const anchor = view.state.doc.line(Math.min(line, view.state.doc.lines)).to;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
