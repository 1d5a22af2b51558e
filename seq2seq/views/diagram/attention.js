// Attention: a line that gathers the encoder's outputs and passes every step of the decoder.

import { range } from "../common/dom.js";
import { t } from "../common/strings.js";
import { CELL, PILL_HEIGHT } from "./layout.js";
import { box, group, path, strokes, text } from "./marks.js";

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

/** @type {(sheet: Sheet) => Child} */
export function attentionRail({ figure, edits, layout }) {
  const seen = range(figure.encoder[0].length).filter((source) => !edits.hidden.includes(source));
  const end = layout.stepLanes[layout.stepLanes.length - 1].x;
  const ramps = seen.map((source, index) => onRamp(layout, source) + (index ? "" : `H${end}`));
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
export function attentionFlows({ figure, layout }, step) {
  return (figure.columns[step]?.attention ?? []).flatMap((weight, source) => {
    if (weight < FAINTEST_FLOW) return [];
    const route = `${onRamp(layout, source)}H${layout.stepLanes[step].x}`;
    const flow = path("flow", route, { "stroke-width": 1 + weight / 20 });
    const [x, y] = [layout.sourceLanes[source].x + 4, layout.rows.attention - 13];
    return weight < FAINTEST_LABELLED ? [flow] : [flow, text("flow-share", x, y, `${weight}%`)];
  });
}

/**
 * One step's weights in small: a bar for each source token, the largest at full height.
 * @type {(sheet: Sheet, step: number, weights: number[]) => SVGElement}
 */
export function attentionPill({ edits, layout, part, offer }, step, weights) {
  const [x, y] = [layout.stepLanes[step].x, layout.rows.attention];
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
