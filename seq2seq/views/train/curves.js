// Three charts on fixed axes, so that nothing jumps while the curves grow.

import { h, svg } from "../common/dom.js";
import { t } from "../common/strings.js";
import { runLabel } from "./labels.js";

/** @import { Experiment } from "./records.js" */
/** @typedef {{ ticks: number[], share: (value: number) => number, text: (value: number) => string }} Axis */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 158, 42, 326, 8, 138];

/** @type {Axis} Each line is a tenth of the one above, or the end of training would be flat. */
const LOSS = {
  ticks: [0.001, 0.01, 0.1, 1, 10],
  share: (loss) => (Math.log10(loss) + 3) / 4,
  text: (loss) => loss.toFixed(loss < 0.01 ? 4 : loss < 1 ? 3 : 2),
};
/** @type {(unit: string) => Axis} */
const score = (unit) => ({
  ticks: [0, 25, 50, 75, 100],
  share: (value) => value / 100,
  text: (value) => value.toFixed(0) + unit,
});

/** @type {(record: Experiment, position: number) => HTMLElement} */
export const curvesView = (record, position) =>
  h(
    "div.train-curves",
    {},
    chart(record, position, "reported_loss", "reported_loss", LOSS),
    chart(record, position, "real_loss", "real_loss", LOSS),
    chart(record, position, "score", record.metric, score(record.metric === "exact" ? "%" : "")),
  );

/**
 * @param {Experiment} record
 * @param {number} position
 * @param {"reported_loss" | "real_loss" | "score"} field
 * @param {string} name
 * @param {Axis} axis
 */
function chart(record, position, field, name, axis) {
  /** @param {number} step */
  const x = (step) => LEFT + (step / record.steps) * (RIGHT - LEFT);
  /** @param {number} value */
  const y = (value) => BOTTOM + Math.min(1, Math.max(0, axis.share(value))) * (TOP - BOTTOM);
  const rules = axis.ticks.map((tick) => [
    svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
    svg("text", { x: LEFT - 7, y: y(tick) + 4, "text-anchor": "end" }, String(tick)),
  ]);
  const steps = [0, 1, 2, 3, 4]
    .map((quarter) => (quarter * record.steps) / 4)
    .map((step) => svg("text", { x: x(step), y: HEIGHT - 3, "text-anchor": "middle" }, step));
  const lines = record.runs.map(({ frames }, index) => {
    const points = frames.slice(0, position + 1).map((frame) => [x(frame.step), y(frame[field])]);
    const tip = points.at(-1);
    return svg(
      "g",
      { class: `series-${index}` },
      svg("polyline", { points: points.join(" ") }),
      tip && svg("circle", { cx: tip[0], cy: tip[1], r: 4 - index }),
    );
  });
  const figures = record.runs.map(({ frames }, index) =>
    h(
      `b.series-${index}`,
      { title: runLabel(record, index), "data-figure": field },
      frames[position] ? axis.text(frames[position][field]) : "–",
    ),
  );
  const title = t(`train.${name}`);
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  return h(
    "div.chart",
    {},
    h("p.chart-head", {}, h("span", {}, title), figures),
    h("p.hint", {}, t(`train.${name}.hint`)),
    svg("svg", { ...frame, role: "img", "aria-label": title }, rules, steps, lines),
  );
}
