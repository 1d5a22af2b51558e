// Attention: a line that gathers the encoder's outputs and passes every step of the decoder.

import { range } from "../common/dom.js";
import { t } from "../common/strings.js";
import { CELL, PILL_HEIGHT } from "./layout.js";
import { bend, box, group, loop, path, strokes, text } from "./marks.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Sheet } from "./figure.js" */
/** @import { Layout } from "./layout.js" */

const FAINTEST_FLOW = 2; // percent
const FAINTEST_LABELLED = 8;

/**
 * From the top of a source column onto the line.
 * @type {(layout: Layout, source: number) => string}
 */
function onRamp({ sourceLanes, rows }, source) {
  const { x } = sourceLanes[source];
  return `M${x} ${rows.top - CELL.halfHeight}Q${x} ${rows.attention} ${x + 26} ${rows.attention}`;
}

/**
 * On along the line to a step. Additive attention comes before the cells, so it goes down first.
 * @type {(layout: Layout, step: number) => string}
 */
function onward({ rows, startX, stepLanes }, step) {
  const [x, down] = [stepLanes[step].x, startX + CELL.halfWidth + 10];
  return rows.weights === rows.attention ? `H${x}` : bend(rows.attention, down, [x, rows.weights]);
}

/** @type {(sheet: Sheet) => Child} */
export function attentionRail({ figure, edits, layout }) {
  const seen = range(figure.valid_len).filter((source) => !edits.hidden.includes(source));
  const line = onward(layout, figure.columns.length - 1);
  const ramps = seen.map((source, index) => onRamp(layout, source) + (index ? "" : line));
  return [
    path("rail", ramps.join("")),
    text(
      "rail-name",
      layout.encoderRight - 10,
      layout.rows.attention - 13,
      t("diagram.row.attention"),
    ),
  ];
}

/**
 * One step's weights, as lines that wide.
 * @type {(sheet: Sheet, step: number) => SVGElement[]}
 */
export function attentionFlows(sheet, step) {
  const { figure, layout } = sheet;
  const flows = (figure.columns[step]?.attention ?? []).flatMap((weight, source) => {
    if (weight < FAINTEST_FLOW) return [];
    const route = onRamp(layout, source) + onward(layout, step);
    const flow = path("flow", route, { "stroke-width": 1 + weight / 20 });
    const [x, y] = [layout.sourceLanes[source].x + 4, layout.rows.attention - 13];
    return weight < FAINTEST_LABELLED ? [flow] : [flow, text("flow-share", x, y, `${weight}%`)];
  });
  return figure.additive && step > 0 ? [...flows, query(sheet, step)] : flows;
}

/**
 * What additive attention is asked with: the top layer's state, one step before.
 * @type {(sheet: Sheet, step: number) => SVGElement}
 */
function query({ layout: { rows, stepLanes } }, step) {
  const [from, { x, left }] = [stepLanes[step - 1].x + CELL.halfWidth, stepLanes[step]];
  return path("query", loop([from, rows.top + 7], left - 3, [x, rows.weights - 5]));
}

/**
 * One step's weights in small: a bar for each source token, the largest at full height.
 * @type {(sheet: Sheet, step: number, all: number[]) => SVGElement}
 */
export function attentionPill({ figure, edits, layout, part, offer }, step, all) {
  const weights = all.slice(0, figure.valid_len);
  const [x, y] = [layout.stepLanes[step].x, layout.rows.weights];
  const pitch = (2 * CELL.halfWidth - 10) / weights.length;
  const largest = Math.max(1, ...weights);
  const lengths = weights.map((weight) => (weight / largest) * (PILL_HEIGHT - 7));
  const thickness = Math.min(3, Math.max(1, pitch - 0.7)).toFixed(1);
  const pill = group(
    edits.pointed?.[0] === step ? "attention pointed" : "attention",
    offer(`attention:${step}`, t("diagram.attention.point", { step: step + 1 })),
    box("face", x, y, 2 * CELL.halfWidth, PILL_HEIGHT),
    path("weights", strokes(lengths, x, pitch, y + PILL_HEIGHT / 2 - 3.5), {
      "stroke-width": thickness,
    }),
  );
  return part([`attention:${step}`], pill);
}
