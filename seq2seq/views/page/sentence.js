// The visitor's text and its translation, which the tabs share.

import { button, h } from "../common/dom.js";
import { notesView } from "../common/notes.js";
import { languageName, t } from "../common/strings.js";
import { isPlain } from "../diagram/choices.js";
import { sourceTokensView, translationView } from "../translate/translation.js";
import { textField } from "./controls.js";
import { Query, resultOf, troubleOf } from "./feed.js";
import { chooseModel, model } from "./models.js";
import { setup } from "./setup.js";
import { amend, followLast, forNewSentence, redraw, refresh, state, update } from "./store.js";

/** @import { Translation } from "../translate/translation.js" */

export const currentExample = () => model().examples.at(state.example) ?? model().examples.at(0);
export const currentText = () => state.text ?? currentExample()?.source ?? "";

/** @param {string} text */
export const withText = (text) => ({ text, example: 0, sentence: null, ...forNewSentence() });

/** @param {string} view */
export const sentenceRequest = (view) => ({
  view,
  model: state.model,
  text: currentText(),
  sentence: state.sentence,
  beam_size: state.beam,
  prefix: state.forced.at(-1) ?? [],
});

export const translation = new Query(
  () => ({ ...sentenceRequest("translate"), num_steps: state.numSteps }),
  { wishes: () => ({ with_diagram: state.tab === "translate" && isPlain(state.diagram) }) },
);

/** @returns {Translation | undefined} It may be stale. */
export const translated = () => translation.result;

/**
 * A request about the translation on the page; none while that is still on its way.
 * @param {string} view
 */
export function aboutTranslation(view, fields = {}) {
  if (!translation.isFresh) return null;
  const target = translated()?.trace?.steps.map(({ token_id }) => token_id) ?? [];
  return { ...sentenceRequest(view), target, ...fields };
}

/** @param {string} text */
const countLetters = (text) => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/**
 * The sentence at a place in the text. It goes by letters, as segments differ in white space.
 * @type {(found: Translation, text: string, caret: number) => number}
 */
function sentenceAt({ segments, sentences }, text, caret) {
  let [letters, passed] = [countLetters(text.slice(0, caret + 1)), 0];
  for (const segment of segments) {
    letters -= countLetters(segment.text);
    if (letters <= 0) break;
    if (segment.is_sentence) passed++;
  }
  return Math.min(passed, sentences.length - 1);
}

/** The text box. The sentence that holds its caret is the one that the page inspects. */
function sourceField() {
  /** @type {{ text: string, typed: boolean } | undefined} Waits for that text's sentences. */
  let moved;
  /** @param {string} text */
  function type(text) {
    moved = { text, typed: true };
    const atEnd = field.selectionStart === text.length;
    return { ...withText(text), sentence: atEnd ? null : state.sentence };
  }
  function move() {
    moved ??= { text: currentText(), typed: false };
    refresh();
  }
  const attributes = {
    id: "source",
    rows: 2,
    placeholder: t("placeholder"),
    onclick: move,
    onkeyup: (/** @type {KeyboardEvent} */ { key, altKey }) =>
      /^(Arrow|Home|End|Page)/.test(key) && !altKey && move(),
  };
  const field = textField("textarea", attributes, currentText, type, () => model().source_language);
  return followLast(field, () => {
    if (!moved || !translation.isFresh) return;
    const [{ text, typed }, found] = [moved, translated()];
    moved = undefined;
    if (!found || text !== currentText()) return;
    const sentence = sentenceAt(found, text, field.selectionStart ?? 0);
    if (sentence !== found.index) (typed ? amend : update)({ sentence, ...forNewSentence() });
  });
}

/**
 * A button for a model that reads the script in which `text` is written, if this one does not.
 * @param {string} text
 */
function offerModel(text) {
  const wanted = /\p{Script=Han}/u.test(text) ? "zh" : /\p{Script=Latin}/u.test(text) && "en";
  const own = model().source_language;
  const readers = setup.models.filter(
    ({ languages: [source] }) => source === wanted && source !== own,
  );
  const { name } = readers.find(({ languages: [, target] }) => target === own) ?? readers[0] ?? {};
  return name && button(t("use_model", { name }), () => chooseModel(name), { id: "use-model" });
}

/** @param {Translation} found */
const notesOf = ({ sentences }) => sentences.flatMap(({ notes }) => notes);

/**
 * What the model read, and what the text rules changed on the way.
 * @param {Translation} found
 */
const input = (found) => [
  found.trace && sourceTokensView(found.trace),
  notesView(notesOf(found).filter((note) => !note.is_warning)),
];

/** @param {Translation} found */
function output(found) {
  const inspect = (/** @type {number} */ sentence) => update({ sentence, ...forNewSentence() });
  const foreign = found.sentences.find(({ notes }) => notes.some(({ kind }) => kind === "foreign"));
  return [
    translationView(found, { inspect, language: model().target_language }),
    notesView(notesOf(found).filter((note) => note.is_warning)),
    foreign && offerModel(foreign.text),
  ];
}

function bookHabits() {
  const { book, architecture } = model();
  if (!book) return "";
  const habits = [
    t("book_model", { steps: book.num_steps }),
    !book.masks_source && t("book_model.padding"),
    book.drifting && architecture.attention !== "additive" && t("book_model.drifting"),
  ];
  return habits.filter(Boolean).join(" ");
}

export function sentenceCard() {
  /** @type {(code: string | null, fallback: string) => string} */
  const side = (code, fallback) => (code ? languageName(code) : t(fallback));
  /** @type {(node: HTMLElement, read: () => string) => HTMLElement} */
  const label = (node, read) => redraw(node, read, (text) => text);
  const examples = redraw(
    h("div.examples", { role: "group", "aria-label": t("examples") }),
    () => model().examples.slice(0, 5),
    (all) =>
      all.map(({ source }, example) =>
        h(
          "button.example",
          { onclick: () => update({ ...withText(""), text: null, example }) },
          source,
        ),
      ),
  );
  return h(
    "section",
    { id: "sentence-area" },
    examples,
    h(
      "div.card",
      {},
      h(
        "div.half",
        {},
        label(h("label.eyebrow", { for: "source" }), () => side(model().source_language, "source")),
        sourceField(),
        resultOf(translation, input),
      ),
      h(
        "div.half.output",
        { "aria-live": "polite" },
        label(h("span.eyebrow"), () => side(model().target_language, "translation")),
        troubleOf(translation),
        resultOf(translation, output),
      ),
    ),
    redraw(h("div"), bookHabits, (habits) => habits && h("p.note.quiet.habits", {}, habits)),
  );
}
