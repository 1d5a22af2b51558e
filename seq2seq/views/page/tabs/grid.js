// The grid that the visitor edits, to see what sequence_mask does to it.

import { button, controls, h, hint, range } from "../../common/dom.js";
import { shapeText } from "../../common/format.js";
import { problemView } from "../../common/notes.js";
import { t } from "../../common/strings.js";
import { gridView, inputStage } from "../../masks/grid.js";
import { panel, slider, textField } from "../controls.js";
import { Query, resultOf, troubleOf } from "../feed.js";
import { DEFAULTS } from "../fields.js";
import { setup } from "../setup.js";
import { follow, redraw, showWhen, state, update } from "../store.js";

const AXES = ["rows", "columns"];
const UNEDITED = { gridSize: null, gridCorner: [0, 0], gridEdits: {}, lengths: DEFAULTS.lengths };
const BOOK_GRIDS = {
  "grid.book_2d": { ...UNEDITED, grid: DEFAULTS.grid, fill: "0" },
  "grid.book_3d": {
    ...UNEDITED,
    grid: range(2).map(() => range(3).map(() => [1, 1, 1, 1])),
    fill: "-1",
  },
};

const size = () => state.gridSize ?? [state.grid.length, state.grid[0].length];
const depth = () => (Array.isArray(state.grid[0][0]) ? state.grid[0][0].length : 0);
/** A larger grid is seen a part at a time. A row of a 3-D grid is tall. */
const mostDrawn = () => [depth() ? 3 : 10, 10];
const lastCorner = (/** @type {number} */ axis) => Math.max(0, size()[axis] - mostDrawn()[axis]);
const corner = (/** @type {number} */ axis) => Math.min(state.gridCorner[axis], lastCorner(axis));

function drawnPart() {
  const [rows, steps] = size().map((count, axis) =>
    range(Math.min(count, mostDrawn()[axis])).map((index) => index + corner(axis)),
  );
  return { rows, steps };
}

/** @typedef {{ name: string, text: string, value: number }} Cell `value` is NaN if it is not valid. */

/** @type {(name: string, preset: number, isValid: (value: number) => boolean) => Cell} */
function cell(name, preset, isValid) {
  const text = state.gridEdits[name] ?? String(preset);
  const value = text.trim() ? Number(text.normalize("NFKC")) : NaN;
  return { name, text, value: isValid(value) ? value : NaN };
}

/** @param {number} row */
const lengthCell = (row) =>
  cell(
    `valid_len[${row}]`,
    state.lengths[row] ?? row + 1,
    (value) => Number.isInteger(value) && Math.abs(value) < 1e9,
  );

/** @type {(row: number, step: number) => Cell[]} One for each feature. */
function valueCells(row, step) {
  const preset = [state.grid[row]?.[step]].flat();
  if (!depth())
    return [cell(`X[${row}, ${step}]`, preset[0] ?? row * size()[1] + step + 1, Number.isFinite)];
  return range(depth()).map((index) =>
    cell(`X[${row}, ${step}, ${index}]`, preset[index] ?? 1, Number.isFinite),
  );
}

/** @type {WeakMap<object, ReturnType<typeof readGrid>>} The largest grid has 16,384 cells. */
const readings = new WeakMap();
const reading = () => readings.get(state) ?? readings.set(state, readGrid()).get(state);

function readGrid() {
  const [rows, steps] = size().map(range);
  const [cells, lengths] = [
    rows.map((row) => steps.map((step) => valueCells(row, step))),
    rows.map(lengthCell),
  ];
  const [badValue, badLength] = [cells.flat(2), lengths].map(
    (all) => all.find(({ value }) => Number.isNaN(value))?.name,
  );
  const values = cells.map((row) =>
    row.map((features) => (depth() ? features.map(({ value }) => value) : features[0].value)),
  );
  return {
    problem: badValue
      ? t("grid.not_number", { name: badValue })
      : badLength && t("grid.not_whole", { name: badLength }),
    request: {
      view: "grid",
      values,
      valid_len: lengths.map(({ value }) => value),
      fill: state.fill,
    },
  };
}

export function gridPanel() {
  const sizes = AXES.map((name, axis) =>
    slider(
      t(name),
      name,
      () => [size()[axis], 1, setup.limits.MAX_GRID_SIDE],
      (value) => ({ gridSize: size().with(axis, value) }),
    ),
  );
  const corners = AXES.map((name, axis) => {
    const move = (/** @type {number} */ value) => ({
      gridCorner: state.gridCorner.with(axis, value),
    });
    return showWhen(
      () => lastCorner(axis),
      slider(
        t(`grid.from_${name}`),
        `from-${name}`,
        () => [corner(axis), 0, lastCorner(axis)],
        move,
      ),
    );
  });
  const fill = textField(
    "input.short",
    { name: "fill" },
    () => state.fill,
    (text) => ({ fill: text }),
  );
  const query = new Query(() => reading()?.request ?? null);
  const problem = () => state.tab === "masks" && reading()?.problem;
  const stages = resultOf(query, (record) => gridView(record, drawnPart()), drawnPart);
  return panel(
    "grid",
    controls(
      sizes,
      h("label.control", {}, h("span", {}, "value"), fill),
      Object.entries(BOOK_GRIDS).map(([key, example]) => button(t(key), () => update(example))),
    ),
    showWhen(() => lastCorner(0) || lastCorner(1), controls(hint("grid.part"), corners)),
    h(
      "div.stages",
      {},
      inputStage(editor()),
      redraw(h("div.trouble"), problem, (error) => error && problemView({ error })),
      showWhen(() => !problem(), h("div.later-stages", {}, stages, troubleOf(query))),
    ),
  );
}

function editor() {
  /** @param {() => Cell} read */
  function field(read) {
    const { name } = read();
    const input = textField(
      "input",
      { "aria-label": name },
      () => read().text,
      (text) => ({ gridEdits: { ...state.gridEdits, [name]: text } }),
    );
    return follow(h("div", {}, input), () => {
      input.style.setProperty("--letters", String(read().text.length));
      input.ariaInvalid = String(Number.isNaN(read().value));
    });
  }
  /** @type {(row: number, step: number) => HTMLElement} */
  const values = (row, step) =>
    h(
      "td",
      {},
      valueCells(row, step).map((_, index) => field(() => valueCells(row, step)[index])),
    );
  const layout = () => ({ ...drawnPart(), shape: [...size(), depth()].filter(Boolean) });
  return redraw(h("table.cells.editor"), layout, ({ rows, steps, shape }) => [
    h(
      "tr",
      {},
      h("th", { colspan: steps.length }, `X ${shapeText(shape)}`),
      h("th", {}, "valid_len"),
    ),
    rows.map((row) =>
      h(
        "tr",
        {},
        steps.map((step) => values(row, step)),
        h(
          "td.length",
          {},
          field(() => lengthCell(row)),
        ),
      ),
    ),
  ]);
}
