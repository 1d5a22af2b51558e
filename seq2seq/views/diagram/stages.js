// The story that playback tells: for each stage, its sentence, its parts of the figure and its code.

import { range } from "../common/dom.js";
import { fixed, percent } from "../common/format.js";
import { t } from "../common/strings.js";
import { plainToken } from "../common/tokens.js";
import { isSpecial } from "./layout.js";

/** @import { Unrolled } from "./records.js" */

/**
 * @typedef {object} Stage
 * @property {string} kind
 * @property {string} caption
 * @property {string[]} lights keys of the figure's parts; the view follows the first
 * @property {number} [step] the decoder's step that it is about
 */

const STEPS_IN_VIEW = 9; // before a long sentence is scrolled

/** @type {(kind: string, lights: string[], values?: Record<string, string | number>, wording?: string) => Stage} */
const stage = (kind, lights, values, wording = kind) => ({
  kind,
  lights,
  caption: t(`diagram.stage.${wording}`, values),
});

/** @type {(figure: Unrolled) => Stage[]} */
export function tellStory(figure) {
  const training = figure.loss !== null;
  const attends = figure.additive ? ".additive" : figure.columns[0].attention ? ".attention" : "";
  const whole = stage("whole", [], {}, training ? "whole.training" : `whole${attends}`);
  const story = [whole, ...encoding(figure), ...handOver(figure), ...decoding(figure)];
  if (figure.loss === null) return story;
  const lights = figure.columns.map((_, step) => `target:${step}`).reverse();
  const count = figure.columns.filter(({ target }) => target?.weight).length;
  return [...story, stage("loss", lights, { count, loss: fixed(figure.loss) })];
}

/** @type {(figure: Unrolled) => Stage[]} */
function encoding({ source, valid_len, encoder, bidirectional, reversed, embed_size, columns }) {
  const read = range(encoder[0].length);
  const layers = range(encoder.length);
  const tokens = read.map((step) => `source:${step}`);
  const stages = [
    stage("embed", tokens, { size: embed_size }, reversed ? "embed.reversed" : "embed"),
  ];
  const padding = columns[0].attention ? "read.padding.attention" : "read.padding";
  /** @param {number} step */
  const cells = (step) =>
    // A layer needs both directions of the one below, so only the first can go token by token.
    bidirectional
      ? [`encoder:0:${step}`, `backward:0:${read.length - 1 - step}`]
      : layers.map((layer) => `encoder:${layer}:${step}`);
  for (const step of range(valid_len)) {
    const values = { token: plainToken(source[step]) };
    stages.push(
      stage("read", [tokens[step], ...cells(step)], values, bidirectional ? "read.both" : "read"),
    );
  }
  const readPads = read.slice(valid_len).flatMap((step) => [tokens[step], ...cells(step)]);
  if (readPads.length) stages.push(stage("pads", readPads, {}, padding));
  for (const layer of bidirectional ? layers.slice(1) : []) {
    const lights = read.flatMap((step) => [
      `encoder:${layer}:${step}`,
      `backward:${layer}:${step}`,
    ]);
    stages.push(stage("layer", lights, { layer: layer + 1 }));
  }
  const skipped = range(source.length).slice(read.length);
  const pads = skipped.map((step) => `source:${step}`);
  return pads.length ? [...stages, stage("padding", pads, { valid_len })] : stages;
}

/** @type {(figure: Unrolled) => Stage[]} */
function handOver(figure) {
  const { encoder, decoder, columns, bidirectional, bridged, additive, drifting } = figure;
  const top = encoder.length - 1;
  const outputs = encoder[top].map((_, step) => `encoder:${top}:${step}`).reverse();
  const states = encoder.map((_, layer) => `state:${layer}`);
  const starts = decoder.map((_, layer) => `start:${layer}`);
  const which = decoder.length < encoder.length ? "state.top" : "state";
  const sizes = { count: decoder.length, size: figure.num_hiddens };
  const context = [bridged ? starts[starts.length - 1] : states[top], "context"];
  return [
    stage("output", outputs, {}, columns[0].attention ? "output.attention" : "output"),
    bridged
      ? stage("state", [...states, "bridge", ...starts], sizes, "state.bridge")
      : stage("state", states, sizes, bidirectional ? `${which}.both` : which),
    ...(additive
      ? []
      : [stage("context", context, sizes, drifting ? "context.drifting" : "context")]),
  ];
}

/** @type {(figure: Unrolled) => Stage[]} */
function decoding({ columns, decoder, source, additive }) {
  return columns.flatMap(({ input, output, likeliest, attention, target }, step) => {
    const feed = [`input:${step}`, `join:${step}`];
    const update = decoder.map((_, layer) => `decoder:${layer}:${step}`);
    const attend = [`attention:${step}`];
    const choose = [`output:${step}`, `target:${step}`];
    const most = attention?.indexOf(Math.max(...attention)) ?? 0;
    const rival = likeliest.find(({ token_id }) => token_id !== output.token_id) ?? output;
    const values = {
      step: step + 1,
      input: plainToken(input),
      token: plainToken(output.token),
      probability: percent(output.probability, 0),
      rival: plainToken(rival.token),
      chance: percent(rival.probability, 0),
      source: plainToken(source[most]),
      share: `${attention?.[most]}%`,
      label: plainToken(target?.label ?? ""),
      loss: fixed(target?.loss ?? 0),
    };
    let wording = output.token === "<eos>" ? "step.end" : "step";
    if (target) wording = target.weight ? "step.training" : "step.padding";
    // The first step is told piece by piece, and the others whole.
    const stages = step
      ? [stage("step", [...update, ...feed, ...attend, ...choose], values, wording)]
      : [
          ...(additive ? [stage("attend", attend, values, "attend.additive")] : []),
          stage("feed", feed, values),
          stage("update", update, values),
          ...(attention && !additive ? [stage("attend", attend, values)] : []),
          stage("choose", choose, values, target ? "choose.training" : "choose"),
        ];
    return stages.map((one) => ({ ...one, step }));
  });
}

/**
 * The step whose attention rests most on one word, which the whole picture takes as its example.
 * @param {Unrolled} figure
 */
export function sharpestStep({ columns, source }) {
  const words = source.map((token) => /\p{L}/u.test(token) && !isSpecial(token));
  const peaks = columns
    .slice(0, STEPS_IN_VIEW)
    .map(({ attention }) => Math.max(0, ...(attention ?? []).filter((_, place) => words[place])));
  return peaks.indexOf(Math.max(...peaks));
}
