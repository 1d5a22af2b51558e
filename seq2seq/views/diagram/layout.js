// Where everything in the figure goes, in the units of its viewBox.

import { range } from "../common/dom.js";
import { plainToken } from "../common/tokens.js";

/** @import { Unrolled } from "./records.js" */
/** @typedef {{ x: number, left: number, right: number }} Lane One step's column; `x` is its middle. */
/** @typedef {ReturnType<typeof layOut>} Layout */

export const CELL = { halfWidth: 17, halfHeight: 13 };
export const PILL_HEIGHT = 17;
export const CHIP_HEIGHT = 22;
const LAYER_PITCH = 39;
const NARROWEST_LANE = 47;
const PANEL_MARGIN = 7;
const STATE_LANE = 76;
const BRIDGE_LANE = 92; // for the bridge, and the state that it makes
const FULL_WIDTH = 1180; // a short sentence spreads out towards this
const MOST_SLACK = 32;
const LEAST_SCALE = 0.8;

/** @param {string} token */
export const isSpecial = (token) => /^<.+>$/.test(token);

/**
 * An estimate, as measuring would make the browser lay the page out for every token.
 * @param {string} token
 */
export function chipWidth(token) {
  if (isSpecial(token)) return token.length * 6.3 + 8;
  let width = 10;
  for (const letter of plainToken(token)) {
    if (letter >= "\u2e80") width += 13;
    else if (/[iljtfrI.,'’!:;]/.test(letter)) width += 4.4;
    else width += /[mwMW\p{Lu}]/u.test(letter) ? 10 : 7.4;
  }
  return Math.max(width, 24);
}

/** @param {string[]} stacked the tokens that stand in one lane */
const laneWidth = (...stacked) =>
  Math.max(NARROWEST_LANE, ...stacked.map((token) => Math.ceil(chipWidth(token)) + 10));

/** @type {(start: number, widths: number[], slack: number) => Lane[]} */
function lanes(start, widths, slack) {
  let right = start + PANEL_MARGIN;
  return widths.map((width) => {
    const left = right;
    right += width + slack;
    return { x: (left + right) / 2, left, right };
  });
}

/** @param {Unrolled} figure */
export function layOut({ source, columns, encoder, decoder, loss, bridged, additive }) {
  const gap = STATE_LANE + (bridged ? BRIDGE_LANE : 0);
  const sourceWidths = source.map((token) => laneWidth(token));
  const stepWidths = columns.map(({ input, output, target }) =>
    laneWidth(input, output.token, target?.label ?? ""),
  );
  const widths = [...sourceWidths, ...stepWidths];
  const spare = widths.reduce((rest, width) => rest - width, FULL_WIDTH - gap - 4 * PANEL_MARGIN);
  const slack = Math.max(0, Math.min(MOST_SLACK, Math.floor(spare / widths.length)));
  const sourceLanes = lanes(0, sourceWidths, slack);
  const encoderRight = sourceLanes[sourceLanes.length - 1].right + PANEL_MARGIN;
  const decoderLeft = encoderRight + gap;
  const stepLanes = lanes(decoderLeft, stepWidths, slack);
  const width = stepLanes[stepLanes.length - 1].right + PANEL_MARGIN;

  // Rows from the top down. Each is the middle of what stands in it.
  const output = 47;
  const label = output + 27;
  const weight = label + 39;
  const chart = loss === null ? output + 28 : weight - 5; // in training, the loss takes its place
  const attention = chart + 35;
  const top = columns[0].attention ? attention + (additive ? 27 : 39) : chart + 52;
  // Both stacks hang from the top, as the decoder starts from the encoder's top layers.
  /** @param {number} count */
  const layers = (count) => range(count).map((layer) => top + (count - 1 - layer) * LAYER_PITCH);
  const [encoderLayers, decoderLayers] = [layers(encoder.length), layers(decoder.length)];
  const roomy = additive || decoder.length < encoder.length;
  const context = decoderLayers[0] + (roomy ? LAYER_PITCH : 33);
  const input = Math.max(encoderLayers[0] + 38, context + (additive ? 34 : 27));
  const mask = input + 23;
  const weights = additive ? context : attention; // additive attention makes each step's context

  return {
    sourceLanes,
    stepLanes,
    encoderRight,
    decoderLeft,
    stateX: encoderRight + STATE_LANE / 2,
    startX: decoderLeft - STATE_LANE / 2, // where the decoder's first state stands
    encoderLayers,
    decoderLayers,
    rows: {
      output,
      label,
      loss: label + 22,
      weight,
      chart,
      attention,
      weights,
      top,
      context,
      input,
      mask,
    },
    width,
    leastScale: width * LEAST_SCALE <= FULL_WIDTH ? LEAST_SCALE : 1, // no use shrinking, if it must scroll
    height: mask + 13,
  };
}
