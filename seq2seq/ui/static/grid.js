// sequence_mask, step by step, on a grid that the visitor edits.

const BOOK_GRIDS = {
  "grid.book_2d": { grid: DEFAULTS.grid, lengths: [1, 2], fill: "0" },
  "grid.book_3d": { grid: range(2).map(() => range(3).map(() => [1, 1, 1, 1])), lengths: [1, 2], fill: "-1" },
};

const gridShape = () => [state.grid.length, state.grid[0].length, state.grid[0][0].length].filter(Boolean);

function resizeGrid(rows, steps) {
  const depth = gridShape()[2];
  const fresh = (row, step) => (depth ? range(depth).map(() => 1) : row * steps + step + 1);
  update({
    grid: range(rows).map((row) => range(steps).map((step) => state.grid[row]?.[step] ?? fresh(row, step))),
    lengths: range(rows).map((row) => state.lengths[row] ?? Math.min(row + 1, steps)),
  });
}

function gridPanel() {
  const side = (label, axis) => slider(t(label), label, 1, LIMITS.MAX_GRID_SIDE, () => gridShape()[axis], (value) => resizeGrid(...gridShape().with(axis, value)));
  const fillField = boundText("input.short", { name: "fill" }, () => state.fill, (text) => update({ fill: text }));
  const request = () => ({ view: "grid", values: state.grid, valid_len: state.lengths, fill: state.fill });
  return panel("grid",
    controls(
      side("rows", 0), side("columns", 1),
      h("label.control", {}, h("span", {}, "value"), fillField),
      Object.entries(BOOK_GRIDS).map(([label, example]) => button(t(label), () => update(example))),
    ),
    h("div.stages", {}, stage("grid.input", gridEditor(), "sequence_mask(\n    X, valid_len, value)"), feed(h("div.stages-rest"), request, gridStages)),
  );
}

function stage(title, body, code) {
  return h("div.stage", {}, h("h3", {}, t(title)), scroller(body), h("pre", {}, code));
}

// Redrawn only when the state changes from elsewhere, so that typing keeps its place.
function gridEditor() {
  let drawn;
  const current = () => JSON.stringify([state.grid, state.lengths]);
  const field = (name, path, value, label) =>
    h("input", { type: "number", step: "any", value, "aria-label": label, oninput: ({ target }) => {
      if (Number.isNaN(target.valueAsNumber)) return;
      const replaced = (list, [index, ...rest]) => list.with(index, rest.length ? replaced(list[index], rest) : target.valueAsNumber);
      state[name] = replaced(state[name], path);
      drawn = current();
      update({});
    } });
  const cell = (value, path) =>
    Array.isArray(value) ? value.map((inner, index) => cell(inner, [...path, index])) : field("grid", path, value, `X[${path.join(", ")}]`);
  return follow(h("table.cells.editor"), (table) => {
    if (drawn === current()) return;
    drawn = current();
    put(table,
      h("tr", {}, h("th", { colspan: gridShape()[1] }, `X ${shapeText(gridShape())}`), h("th", {}, "valid_len")),
      state.grid.map((values, row) => h("tr", {},
        values.map((value, step) => h("td", {}, cell(value, [row, step]))),
        h("td.length", {}, field("lengths", [row], state.lengths[row], `valid_len[${row}]`)),
      )),
    );
  });
}

function gridStages({ positions, valid_len, mask, result, fill }) {
  const table = (name, text) => h("table.cells", { "data-stage": name }, mask.map((kept, row) =>
    h("tr", {}, kept.map((keep, step) => h(keep ? "td.kept" : "td.padding", {}, text(row, step)))),
  ));
  const deep = Array.isArray(result[0][0]);
  const value = Number.isFinite(Number(fill)) ? fill : `float("${fill}")`;
  return [
    stage("grid.positions", h("table.cells", {}, h("tr", {}, positions.map((place) => h("td", {}, place)))), "positions = torch.arange(\n    X.shape[1])"),
    stage("grid.compare", table("compare", (row, step) => `${positions[step]} < ${valid_len[row]}`), "mask = (positions[None, :]\n    < valid_len[:, None])"),
    stage("grid.mask", table("mask", (row, step) => (mask[row][step] ? "True" : "False")), deep ? "mask = mask[:, :, None]" : `mask.shape\n# ${shapeText([mask.length, positions.length])}`),
    stage("grid.result", table("result", (row, step) => [result[row][step]].flat().map((text) => h("div", {}, text))), `X.masked_fill(\n    ~mask, ${value})`),
  ];
}
