// The cells of both halves, each with a few units of its real state.

import { t } from "../common/strings.js";
import { CELL } from "./layout.js";
import { box, group, path, strokes, up } from "./marks.js";

/** @import { Sheet } from "./figure.js" */
/** @import { Sample, Side } from "./records.js" */

const UNIT_PITCH = 3.2;
const TALLEST_BAR = 8.5;

/** @type {(name: string, x: number, y: number) => SVGElement} */
export const frame = (name, x, y) => box(name, x, y, 2 * CELL.halfWidth, 2 * CELL.halfHeight);

/**
 * A bar for each unit, up if it is positive and down if it is negative, centred on `x`.
 * @type {(units: Sample, x: number, y: number) => SVGElement}
 */
export function bars(units, x, y) {
  const lengths = units.map((unit) => (unit / 100) * TALLEST_BAR);
  return path("bars", strokes(lengths, x, UNIT_PITCH, y), { style: `transform-origin:0 ${y}px` });
}

/** @type {(sheet: Sheet, side: Side, layer: number, step: number, x: number, y: number) => SVGElement} */
export function cell({ figure, part, offer }, side, layer, step, x, y) {
  const units = figure[side][layer][step];
  const key = `${side}:${layer}:${step}`;
  const place = { side: t(`diagram.${side}`), layer: layer + 1, step: step + 1 };
  const node = group(
    "gru",
    offer(`cell:${key}`, t("diagram.cell.open", place)),
    frame("face", x, y),
  );
  if (side === "decoder" || !figure.bidirectional) {
    node.append(bars(units, x, y));
    return part([key], node);
  }
  const [half, backward] = [units.length / 2, `backward:${layer}:${step}`];
  const aside = (half * UNIT_PITCH) / 2 + 0.7;
  node.append(
    part([key], bars(units.slice(0, half), x - aside, y)),
    part([backward], bars(units.slice(half), x + aside, y)),
  );
  return part([key, backward], node);
}

/**
 * Arrows from the height `foot` up through a stack of cells.
 * @type {(x: number, foot: number, layers: number[]) => string}
 */
export const risers = (x, foot, layers) =>
  layers
    .map((y, layer) =>
      up(x, layer ? layers[layer - 1] - CELL.halfHeight : foot, y + CELL.halfHeight + 1),
    )
    .join("");

/**
 * An arrow between the cells at `from` and `to`, in either direction.
 * @type {(from: number, to: number, y: number) => string}
 */
export function across(from, to, y) {
  const way = Math.sign(to - from);
  const [clear, barb] = [way * (CELL.halfWidth + 1), way * 3];
  return `M${from + clear} ${y}H${to - clear}m${-barb} -2.5l${barb} 2.5l${-barb} 2.5`;
}
