// One layer's units at each step, and the path that its state takes.

import { h, hint, put, svg } from "../common/dom.js";
import { percent } from "../common/format.js";
import { t } from "../common/strings.js";
import { labelWidth, plainToken, tokenLabel } from "../common/tokens.js";

/**
 * @typedef {object} States
 * @property {string[]} tokens
 * @property {number[][]} thousandths (steps, units)
 * @property {number[]} means
 * @property {{ points: number[][], explained: number }} path
 */

/** What can be shown of each kind of cell. */
export const QUANTITIES = {
  gru: ["hidden", "reset", "update"],
  lstm: ["hidden", "cell", "input", "forget", "output"],
  rnn: ["hidden"],
};

const POSITIVE = [56, 163, 152];
const NEGATIVE = [242, 170, 110];
/** @type {Record<string, number[]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {States} record */
export const statesView = (record) => [unitMap(record), pathView(record.path, record.tokens)];

/** @param {States["path"]} path */
export const pathView = ({ points, explained }, tokens = points.map(() => "")) => [
  h("h3", {}, t("path")),
  hint("path.hint", { share: percent(explained, 0) }),
  pathChart(points, tokens),
];

/**
 * A row for each step and a pixel for each unit.
 * @param {States} record
 */
function unitMap({ tokens, thousandths, means }) {
  const count = thousandths[0].length;
  const readout = h("p.hint.readout", { role: "status" }, t("units.hint"));
  const cursor = h("i.cursor");
  let [step, unit] = [0, 0];

  /** @type {(toStep: number, toUnit: number) => void} */
  function read(toStep, toUnit) {
    step = Math.max(0, Math.min(tokens.length - 1, toStep));
    unit = Math.max(0, Math.min(count - 1, toUnit));
    cursor.style.left = percent((unit + 0.5) / count, 2);
    strips[step].after(cursor);
    const value = (thousandths[step][unit] / 1000).toFixed(3);
    put(readout, t("unit", { token: plainToken(tokens[step]), unit, value }));
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const move = MOVES[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    read(step + move[0], unit + move[1]);
  }
  const strips = thousandths.map((values, row) => {
    /** @type {(event: PointerEvent) => void} */
    const point = ({ clientX }) => {
      const { left, width } = canvas.getBoundingClientRect();
      read(row, Math.floor(((clientX - left) / width) * count));
    };
    const canvas = h("canvas", {
      width: count,
      height: 1,
      onpointermove: point,
      onpointerdown: point,
    });
    const pixels = values.flatMap((value) => [
      ...(value < 0 ? NEGATIVE : POSITIVE),
      Math.abs(value) * 0.255,
    ]);
    canvas
      .getContext("2d")
      ?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), count), 0, 0);
    return canvas;
  });
  const rows = strips.map((strip, row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, tokenLabel(tokens[row])),
      h("td.strip", {}, strip),
      h("td.mean", {}, means[row].toFixed(2)),
    ),
  );
  const head = h(
    "tr",
    {},
    h("td"),
    h("th", {}, t("units", { count })),
    h("th", {}, t("mean_size")),
  );
  const table = h(
    "table.units",
    { tabindex: 0, onkeydown, onfocus: () => read(step, unit) },
    head,
    rows,
  );
  return h("div", {}, table, readout);
}

/**
 * One numbered point a step. Both axes have one scale, so that distances can be compared.
 * @param {number[][]} points
 * @param {string[]} tokens
 */
function pathChart(points, tokens) {
  const [width, tallest, margin] = [560, 280, 20];
  const room = width - 2 * margin - Math.min(width / 2, Math.max(...tokens.map(labelWidth)));
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.max(...ys)];
  const [across, down] = [Math.max(...xs) - left, top - Math.min(...ys)];
  const zoom = 1 / (Math.max(across / room, down / tallest) || 1);
  const start = margin + (room - across * zoom) / 2;
  const places = points.map(([x, y]) => [start + (x - left) * zoom, margin + (top - y) * zoom]);
  const marks = places.map(([x, y], index) => [
    svg("circle", { cx: x, cy: y, r: 9 }),
    svg("text", { class: "number", x, y: y + 3.5, "text-anchor": "middle" }, index + 1),
    svg("text", { class: "label", x: x + 13, y: y + 4 }, plainToken(tokens[index])),
  ]);
  const frame = {
    viewBox: `0 0 ${width} ${down * zoom + 2 * margin}`,
    role: "img",
    "aria-label": t("path"),
  };
  const line = svg("polyline", { points: places.join(" ") });
  return h("div.chart", {}, svg("svg", { class: "series-0 path", ...frame }, line, marks));
}
