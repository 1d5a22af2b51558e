// Small SVG charts.

const CHART = { width: 560, height: 250, left: 52, right: 20, top: 14, bottom: 42 };

function scale(values, from, to) {
  const low = Math.min(...values);
  const high = Math.max(...values);
  const map = (value) => (high === low ? (from + to) / 2 : from + ((value - low) / (high - low)) * (to - from));
  const rough = (high - low) / 4 || 1;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * [1, 2, 5, 10].find((multiple) => multiple * unit >= rough);
  const ticks = range(6).map((index) => Number(((Math.ceil(low / gap) + index) * gap).toPrecision(6)));
  return Object.assign(map, { ticks: ticks.filter((tick) => tick <= high) });
}

// Each series is {name, points: [[x, y], …]}; the second is dashed as well as of another colour.
function lineChart(series, xLabel, { yIncludes = [], marker } = {}) {
  const { width, height, left, right, top, bottom } = CHART;
  const all = series.flatMap(({ points }) => points);
  const x = scale(all.map((point) => point[0]), left, width - right);
  const y = scale([...all.map((point) => point[1]), ...yIncludes], height - bottom, top);
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": series.map(({ name }) => name).join(", ") },
    y.ticks.map((tick) => [
      svg("line", { class: "rule", x1: left, x2: width - right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, tick),
    ]),
    x.ticks.map((tick) => svg("text", { x: x(tick), y: height - bottom + 18, "text-anchor": "middle" }, tick.toLocaleString())),
    svg("text", { x: (left + width - right) / 2, y: height - 4, "text-anchor": "middle" }, xLabel),
    marker != null && svg("line", { class: "marker", x1: x(marker), x2: x(marker), y1: top, y2: height - bottom }),
    series.map(({ points }, index) => svg("g", { class: `series-${index}` },
      svg("polyline", { points: points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") }),
      points.length < 20 && points.map(([a, b]) => svg("circle", { cx: x(a), cy: y(b), r: 3.5 }, svg("title", {}, `${a}: ${b.toFixed(4)}`))),
    )),
  );
  const key = series.map(({ name }, index) => h("span", {}, h(`i.line.series-${index}`), name));
  return h("div.chart", {}, h("p.legend", {}, key), picture);
}

// A state's path: one numbered point a step.
function pathChart(points, tokens) {
  const [width, height, margin] = [560, 320, 40];
  const x = scale(points.map((point) => point[0]), margin, width - 2 * margin);
  const y = scale(points.map((point) => point[1]), height - margin / 2, margin / 2);
  return h("div.chart", {}, svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("path") },
    svg("g", { class: "series-0 path" },
      svg("polyline", { points: points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") }),
      points.map(([a, b], index) => [
        svg("circle", { cx: x(a), cy: y(b), r: 9 }),
        svg("text", { class: "number", x: x(a), y: y(b) + 3.5, "text-anchor": "middle" }, index + 1),
        svg("text", { class: "label", x: x(a) + 13, y: y(b) + 4 }, plainToken(tokens[index])),
      ]),
    ),
  ));
}
