// Everything that a visitor can choose: its name in the address, its default, and what it accepts.

import { cleanChoices, DEFAULT_CHOICES } from "../diagram/diagram.js";

/** @typedef {(value: unknown) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isNumber = (value) => Number.isFinite(value);
/** @type {Test} */
const isSwitch = (value) => typeof value === "boolean";
/** @type {(low?: number, high?: number) => Test} */
const whole =
  (low = 0, high = Infinity) =>
  (value) =>
    Number.isSafeInteger(value) && low <= Number(value) && Number(value) <= high;
/** @type {(...options: unknown[]) => Test} */
const oneOf =
  (...options) =>
  (value) =>
    options.includes(value);
/** @type {(test: Test, fewest?: number, most?: number) => Test} */
const listOf =
  (test, fewest = 0, most = Infinity) =>
  (value) =>
    Array.isArray(value) && whole(fewest, most)(value.length) && value.every(test);
/** @type {(test: Test) => Test} */
const tableOf = (test) => (value) => value instanceof Object && Object.values(value).every(test);

export const TABS = /** @type {const} */ (["translate", "masks", "inside", "compare", "train"]);

/** A null leaves the value to the model or the server. */
export const DEFAULTS = {
  model: "",
  tab: "translate",
  language: "",
  theme: "",
  present: false,
  only: "", // the one view to show
  open: ["steps", "sentence-masks", "grid", "states", "side-by-side"],
  text: /** @type {string | null} */ (null),
  example: 0, // shown while `text` is null
  sentence: /** @type {number | null} */ (null),
  beam: /** @type {number | null} */ (null),
  forced: /** @type {number[][]} */ ([]), // a stack of prefixes, for undo
  numSteps: /** @type {number | null} */ (null),
  diagram: DEFAULT_CHOICES,

  grid: /** @type {(number | number[])[][]} */ ([
    [1, 2, 3],
    [4, 5, 6],
  ]),
  lengths: [1, 2],
  gridSize: /** @type {number[] | null} */ (null),
  gridCorner: [0, 0], // of the part that is drawn
  gridEdits: /** @type {Record<string, string>} */ ({}), // by the cell's name, as typed
  fill: "0",
  pairs: /** @type {string[][] | null} */ (null),
  bookLoss: false,
  lossSteps: /** @type {number | null} */ (null),
  masked: true,
  pads: 8,

  side: "encoder",
  layer: 0,
  quantity: "hidden",

  compare: "models",
  leftModel: /** @type {string | null} */ (null),
  rightModel: /** @type {string | null} */ (null),
  longText: /** @type {string | null} */ (null),
  otherText: /** @type {string | null} */ (null),
  drifting: false,
  yours: /** @type {string | null} */ (null),

  exercise: "",
  trial: /** @type {Record<string, string | number | boolean | null>} */ ({}), // changes to it
};

/** @typedef {typeof DEFAULTS} State */

/**
 * The part of a link that makes sense. A link can be cut short, or edited by hand.
 * @param {URLSearchParams} link
 * @param {Record<string, number>} limits
 * @returns {Partial<State>}
 */
export function readFields(link, limits) {
  const { MAX_GRID_SIDE: side, MAX_GRID_DEPTH: depth, MAX_NUM_STEPS: steps } = limits;
  /** @type {Test} */
  const isCell = (value) => isNumber(value) || listOf(isNumber, 1, depth)(value);
  /** @type {Record<keyof State, Test>} */
  const tests = {
    model: isText,
    tab: oneOf(...TABS),
    language: isText,
    theme: oneOf("light", "dark"),
    present: isSwitch,
    only: isText,
    open: listOf(isText),
    text: isText,
    example: whole(),
    sentence: whole(),
    beam: whole(1, limits.MAX_BEAM_SIZE),
    forced: listOf(listOf(whole(), 1)),
    numSteps: whole(1, steps),
    diagram: tableOf(() => true),
    grid: listOf(listOf(isCell, 1, side), 1, side),
    lengths: listOf(isNumber),
    gridSize: listOf(whole(1, side), 2, 2),
    gridCorner: listOf(whole(), 2, 2),
    gridEdits: tableOf(isText),
    fill: isText,
    pairs: listOf(listOf(isText, 2, 2), 1, limits.MAX_LOSS_PAIRS),
    bookLoss: isSwitch,
    lossSteps: whole(1, steps),
    masked: isSwitch,
    pads: whole(0, limits.MAX_ADDED_PADS),
    side: oneOf("encoder", "decoder"),
    layer: whole(),
    quantity: isText,
    compare: oneOf("models", "sentences"),
    leftModel: isText,
    rightModel: isText,
    longText: isText,
    otherText: isText,
    drifting: isSwitch,
    yours: isText,
    exercise: isText,
    trial: tableOf((value) => !(value instanceof Object)),
  };
  const found = Object.entries(tests).flatMap(([name, accepts]) => {
    const text = link.get(name);
    const readings = text === null ? [] : [parse(text), text]; // #text=Hello needs no quotes
    return readings
      .filter(accepts)
      .slice(0, 1)
      .map((value) => [name, value]);
  });
  const fields = Object.fromEntries(found);
  return { ...fields, diagram: cleanChoices(fields.diagram) };
}

/** @type {(text: string) => unknown} */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * What differs from the defaults, as the part of an address after the #.
 * @param {State} state
 */
export function writeFields(state) {
  /** @type {Record<string, unknown>} */
  const defaults = DEFAULTS;
  const changed = Object.entries(state)
    .map(([name, value]) => [name, JSON.stringify(value)])
    .filter(([name, text]) => text !== JSON.stringify(defaults[name]));
  return `#${new URLSearchParams(changed)}`;
}
