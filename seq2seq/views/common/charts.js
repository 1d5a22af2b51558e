import { h, range, svg } from "./dom.js";

/** @typedef {{ name: string, points: number[][] }} Series Each point is [x, y]. */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [560, 250, 52, 540, 14, 208];
const DOT_RADIUS = 3.5;

/**
 * Maps the range of `values` onto pixels, and finds round numbers within it.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function scale(values, from, to) {
  const low = Math.min(...values);
  const high = Math.max(...values);
  /** @param {number} value */
  const map = (value) => from + (high === low ? 0.5 : (value - low) / (high - low)) * (to - from);
  const rough = (high - low) / 6 || 1;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * ([1, 2, 5].find((multiple) => multiple * unit >= rough) ?? 10);
  const ticks = range(7).map((n) => Number(((Math.ceil(low / gap) + n) * gap).toPrecision(6)));
  return Object.assign(map, { ticks: ticks.filter((tick) => tick <= high) });
}

/**
 * The second series is dashed, as well as of another colour.
 * @param {Series[]} series
 * @param {string} xLabel
 * @param {{ yIncludes?: number[], marker?: number }} options
 */
export function lineChart(series, xLabel, { yIncludes = [], marker } = {}) {
  const all = series.flatMap(({ points }) => points);
  const x = scale(
    all.map(([a]) => a),
    LEFT,
    RIGHT,
  );
  const y = scale([...all.map(([, b]) => b), ...yIncludes], BOTTOM, TOP);
  /** @type {(text: string, x: number, y: number, anchor?: string) => SVGElement} */
  const label = (text, x, y, anchor = "middle") =>
    svg("text", { x, y, "text-anchor": anchor }, text);
  const axes = [
    y.ticks.map((tick) => [
      svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
      label(String(tick), LEFT - 8, y(tick) + 4, "end"),
    ]),
    x.ticks.map((tick) => label(tick.toLocaleString(), x(tick), BOTTOM + 18)),
    label(xLabel, (LEFT + RIGHT) / 2, HEIGHT - 4),
    marker != null &&
      svg("line", { class: "marker", x1: x(marker), x2: x(marker), y1: TOP, y2: BOTTOM }),
  ];
  const lines = series.map(({ points }, index) => {
    const line = svg("polyline", { points: points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") });
    const dots =
      points.length < 20 &&
      points.map(([a, b]) =>
        svg(
          "circle",
          { cx: x(a), cy: y(b), r: DOT_RADIUS },
          svg("title", {}, `${a}: ${b.toFixed(4)}`),
        ),
      );
    return svg("g", { class: `series-${index}` }, line, dots);
  });
  const names = series.map(({ name }) => name);
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": names.join(", ") };
  const key = names.map((name, index) => h("span", {}, h(`i.line.series-${index}`), name));
  return h("div.chart", {}, h("p.legend", {}, key), svg("svg", frame, axes, lines));
}
