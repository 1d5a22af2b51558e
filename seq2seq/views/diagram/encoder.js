// The left of the figure: the encoder's columns, and what it hands to the decoder.

import { t } from "../common/strings.js";
import { plainToken } from "../common/tokens.js";
import { across, bars, cell, frame, risers } from "./gru.js";
import { CELL, CHIP_HEIGHT } from "./layout.js";
import { box, chip, group, loop, path, text } from "./marks.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Sheet } from "./figure.js" */
/** @import { Sample } from "./records.js" */

/** @type {(sheet: Sheet, step: number) => Child} */
export function sourceColumn(sheet, step) {
  const { figure, edits, layout, part, offer } = sheet;
  const { rows, encoderLayers, sourceLanes } = layout;
  const { x } = sourceLanes[step];
  const token = figure.source[step];
  const read = step < figure.encoder[0].length;
  const real = step < figure.valid_len;
  const hidden = edits.hidden.includes(step);

  let wires = read ? risers(x, rows.input - CHIP_HEIGHT / 2, encoderLayers) : "";
  for (const y of read && step ? encoderLayers : []) {
    const before = sourceLanes[step - 1].x;
    wires += figure.bidirectional
      ? across(before, x, y - 4) + across(x, before, y + 4)
      : across(before, x, y);
  }
  const action =
    real &&
    figure.columns[0].attention &&
    offer(
      `source:${step}`,
      t(hidden ? "diagram.source.show" : "diagram.source.hide", { token: plainToken(token) }),
    );
  const name = `source ${real ? "" : "padded"} ${hidden ? "masked" : ""}`;
  const bit = Number(real ? !hidden : read && !figure.columns[0].attention);
  return [
    path("wire", wires),
    encoderLayers.map((y, layer) =>
      read ? cell(sheet, "encoder", layer, step, x, y) : frame("skipped", x, y),
    ),
    part(
      [`source:${step}`],
      group(name, { "data-source": real && step, ...action }, chip(token, x, rows.input)),
    ),
    text(bit ? "bit" : "bit off", x, rows.mask, bit),
  ];
}

/**
 * The encoder's final state, and the decoder's first. Without a bridge they are the same.
 * @type {(sheet: Sheet) => Child}
 */
export function handOver(sheet) {
  const { figure, layout, part } = sheet;
  const { rows, stateX, startX, encoderLayers, decoderLayers, sourceLanes, stepLanes } = layout;
  const last = sourceLanes[figure.encoder[0].length - 1].x;
  /** @type {(name: string, states: Sample[], x: number, layers: number[]) => Child} */
  const stack = (name, states, x, layers) =>
    states.map((units, layer) => {
      const y = layers[layer];
      const isContext = !figure.additive && x === startX && y === rows.top;
      const node = group(
        isContext ? "gru context" : "gru",
        {},
        frame("face", x, y),
        bars(units, x, y),
      );
      return part([`${name}:${layer}`], node);
    });
  const wires = [
    ...encoderLayers.map((y) => across(last, stateX, y)),
    ...decoderLayers.map((y) => across(startX, stepLanes[0].x, y)),
  ];
  return [
    group(
      "encoder",
      {},
      path("wire", wires.join("")),
      figure.bridged && bridge(sheet),
      stack("state", figure.state, stateX, encoderLayers),
    ),
    figure.bridged && group("decoder", {}, stack("start", figure.bridged, startX, decoderLayers)),
    !figure.additive && context(sheet),
  ];
}

/** @type {(sheet: Sheet) => Child} */
function bridge({ layout: { rows, stateX, startX, encoderLayers, decoderLayers }, part }) {
  const x = (stateX + startX) / 2;
  const foot = Math.max(encoderLayers[0], decoderLayers[0]);
  const wires = [
    ...encoderLayers.map((y) => across(stateX, x + CELL.halfWidth - 6, y)),
    ...decoderLayers.map((y) => across(x - CELL.halfWidth + 6, startX, y)),
  ];
  const height = foot - rows.top + 2 * CELL.halfHeight;
  const node = group(
    "gru",
    {},
    box("face bridge", x, (rows.top + foot) / 2, 12, height),
    text("bit", x, foot + CELL.halfHeight + 9, t("diagram.bridge")),
  );
  return [path("wire", wires.join("")), part(["bridge"], node)];
}

/**
 * The top layer of the decoder's first state, which runs on under every step.
 * @type {(sheet: Sheet) => Child}
 */
function context({ figure, layout: { rows, startX: x, stepLanes }, part }) {
  const [edge, end] = [x + CELL.halfWidth, stepLanes[figure.drifting ? 0 : stepLanes.length - 1].x];
  const bus = loop([edge, rows.top + 7], edge + 10, [end, rows.context]);
  const name = text("context-name", x, rows.top - CELL.halfHeight - 10, t("diagram.context"));
  return part(["context"], group("context", {}, path("bus", bus), name));
}
