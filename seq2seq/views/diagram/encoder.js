// The left of the figure: the encoder's columns, and what it hands to the decoder.

import { t } from "../common/strings.js";
import { plainToken } from "../common/tokens.js";
import { across, bars, cell, frame, risers } from "./gru.js";
import { CELL, CHIP_HEIGHT } from "./layout.js";
import { chip, group, loop, path, text } from "./marks.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Sheet } from "./figure.js" */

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
  const bit = Number(read && !hidden);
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
 * The encoder's final state. Its top layer is the context, which runs on under the decoder.
 * @type {(sheet: Sheet) => Child}
 */
export function handOver({ figure, layout, part }) {
  const { rows, stateX: x, encoderLayers, decoderLayers, sourceLanes, stepLanes } = layout;
  const last = sourceLanes[figure.encoder[0].length - 1].x;
  const cells = figure.state.map((units, layer) => {
    const y = encoderLayers[layer];
    const handed = decoderLayers.includes(y) ? across(x, stepLanes[0].x, y) : "";
    const state = group(
      y === rows.top ? "gru context" : "gru",
      {},
      frame("face", x, y),
      bars(units, x, y),
    );
    return [path("wire", across(last, x, y) + handed), part([`state:${layer}`], state)];
  });
  const end = stepLanes[figure.drifting ? 0 : stepLanes.length - 1].x;
  const bus = loop([x + CELL.halfWidth, rows.top + 7], x + CELL.halfWidth + 10, [
    end,
    rows.context,
  ]);
  const name = text("context-name", x, rows.top - CELL.halfHeight - 10, t("diagram.context"));
  return [
    group("encoder", {}, cells),
    part(["context"], group("context", {}, path("bus", bus), name)),
  ];
}
