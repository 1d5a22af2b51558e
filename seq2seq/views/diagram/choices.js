// What a visitor can choose in the diagram. A link holds these, so it may hold anything.

/** @import { CellPlace, Edits } from "./records.js" */

/**
 * @typedef {object} OwnChoices
 * @property {number} stage where playback rests; 0 is the whole picture
 * @property {boolean} training
 * @property {string | null} reference null leaves the choice to the server
 * @property {boolean} mistake the server finds a wrong token to put in
 * @property {CellPlace | null} cell
 * @property {"sentence" | "book" | null} code whose tensors the code shows; null hides it
 * @property {number | null} bleu the longest n-gram; null hides it
 * @typedef {OwnChoices & Edits} Choices
 * @typedef {(changes: Partial<Choices>, options?: { merge: boolean }) => void} Choose
 */

export const LONGEST_NGRAM = 4;

/** @type {Edits & { mistake: boolean }} */
export const NO_EDITS = { hidden: [], pointed: null, wrong: null, mistake: false };
export const NO_DETAILS = { cell: null, code: null, bleu: null };

/** @type {Choices} */
export const DEFAULT_CHOICES = {
  stage: 0,
  training: false,
  reference: null,
  ...NO_DETAILS,
  ...NO_EDITS,
};

/** @param {unknown} value */
const isIndex = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
/** @param {unknown} value */
const isPair = (value) => Array.isArray(value) && value.length === 2 && value.every(isIndex);

/** @type {Record<string, (value: any) => boolean>} */
const IS_VALID = {
  stage: isIndex,
  training: (value) => typeof value === "boolean",
  mistake: (value) => typeof value === "boolean",
  reference: (value) => typeof value === "string",
  cell: ({ side, layer, step, backward, ...rest }) =>
    ["encoder", "decoder"].includes(side) &&
    isPair([layer, step]) &&
    typeof backward === "boolean" &&
    !Object.keys(rest).length,
  code: (value) => ["sentence", "book"].includes(value),
  bleu: (value) => isIndex(value) && value >= 1 && value <= LONGEST_NGRAM,
  hidden: (value) => Array.isArray(value) && value.every(isIndex),
  pointed: isPair,
  wrong: isPair,
};

/** @type {(given: unknown) => Choices} */
export function cleanChoices(given) {
  const valid = Object.entries(given ?? {}).filter(
    ([name, value]) => Object.hasOwn(IS_VALID, name) && value != null && IS_VALID[name](value),
  );
  return { ...DEFAULT_CHOICES, ...Object.fromEntries(valid) };
}

/** @type {(choices: Choices) => Choices} */
export const forNewSentence = (choices) => ({ ...choices, ...NO_EDITS, stage: 0, cell: null });

/** @param {Choices} choices */
export function requestFields(choices) {
  const { training, mistake, cell, code, bleu, hidden, pointed, wrong } = choices;
  const reference = training || mistake || bleu ? choices.reference : null;
  return { training, reference, mistake, cell, code, bleu, edits: { hidden, pointed, wrong } };
}

/** @param {Choices} choices */
export const isPlain = (choices) =>
  JSON.stringify(requestFields(choices)) === JSON.stringify(requestFields(DEFAULT_CHOICES));
