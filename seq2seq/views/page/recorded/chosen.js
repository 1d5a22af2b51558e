// The recording, and the part of it that the state points at.

import { h, put } from "../../common/dom.js";
import { followLast, state } from "../store.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { RecordedModel, RecordedSentence, Recording } from "./records.js" */

export const recording = /** @type {Recording} */ ({});

export const model = (name = state.model) =>
  recording.models.find((one) => one.name === name) ?? recording.models[0];

/** @param {RecordedModel} translator */
export const sentenceOf = ({ sentences }, text = state.text) =>
  sentences.find(({ typed }) => typed === text);

export const sentence = () => sentenceOf(model()) ?? model().sentences[0];

/**
 * @param {(found: RecordedSentence) => Child} draw
 * @param {() => unknown} alsoOn Whatever else the view is drawn from.
 */
export function ofSentence(draw, alsoOn = () => null) {
  let drawn = "";
  return followLast(h("div"), (node) => {
    const key = JSON.stringify([state.model, sentence().typed, alsoOn()]);
    // A table that is drawn out of sight cannot scroll to its padding.
    if (key === drawn || node.closest("[hidden], details:not([open])")) return;
    drawn = key;
    put(node, draw(sentence()));
  });
}
