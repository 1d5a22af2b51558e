import { h } from "./dom.js";
import { hasString, language, languageName, t } from "./strings.js";

/** @import { Note, Problem } from "./records.js" */

/** @param {Note} note */
function noteText({ kind, detail, message }) {
  if (!hasString(`note.${kind}`)) return message;
  return t(`note.${kind}`, { detail: kind === "foreign" ? languageName(detail) : detail });
}

/** @param {Note[]} notes */
export const notesView = (notes) =>
  [...new Map(notes.map((note) => [noteText(note), note.is_warning]))].map(([text, isWarning]) =>
    h(isWarning ? "p.note" : "p.note.quiet", {}, text),
  );

/**
 * The library speaks English. Another language says the cause itself, with the details after.
 * @param {Problem} problem
 */
export function problemView({ error, kind }) {
  const text = hasString(`error.${kind}`) ? t(`error.${kind}`) : error;
  if (kind === "no_words") return h("p.hint.empty", {}, text);
  const details = language() !== "en" && text !== error && h("small", { lang: "en" }, error);
  return h("p.error", { role: "alert" }, text, details);
}
