// sequence_mask, one stage at a time.

import { h, range, scroller } from "../common/dom.js";
import { shapeText } from "../common/format.js";
import { t } from "../common/strings.js";

/** @import { Child } from "../common/dom.js" */

/**
 * @typedef {object} MaskSteps
 * @property {number[]} positions
 * @property {number[]} valid_len
 * @property {boolean[][]} mask
 * @property {(string | string[])[][]} result As text, since JSON has no -inf.
 * @property {string} fill
 */

/** @type {(title: string, body: Child, code: string) => HTMLElement} */
const stage = (title, body, code) =>
  h("div.stage", {}, h("h3", {}, t(title)), scroller(body), h("pre", {}, code));

/** @param {Child} body The values and their lengths. */
export const inputStage = (body) =>
  stage("grid.input", body, "sequence_mask(\n    X, valid_len, value)");

/** @type {(values: (number | number[])[][], lengths: number[]) => HTMLElement} */
export function inputView(values, lengths) {
  /** @param {number | number[]} value */
  const cell = (value) =>
    h(
      "td",
      {},
      [value].flat().map((one) => h("div", {}, one)),
    );
  const head = h("tr", {}, h("th", { colspan: values[0].length }, "X"), h("th", {}, "valid_len"));
  const rows = values.map((row, index) =>
    h("tr", {}, row.map(cell), h("td.kept", {}, lengths[index])),
  );
  return inputStage(h("table.cells", {}, head, rows));
}

/**
 * @param {MaskSteps} record
 * @param {{ rows?: number[], steps?: number[] }} part What to draw of a large grid.
 */
export function gridView({ positions, valid_len, mask, result, fill }, part = {}) {
  const { rows = range(mask.length), steps = positions } = part;
  /** @type {(name: string, code: string, text: (row: number, step: number) => Child) => Child} */
  function gridStage(name, code, text) {
    /** @param {number} row */
    const cells = (row) =>
      steps.map((step) => h(mask[row][step] ? "td.kept" : "td.padding", {}, text(row, step)));
    const table = h(
      "table.cells",
      { "data-stage": name },
      rows.map((row) => h("tr", {}, cells(row))),
    );
    return stage(`grid.${name}`, table, code);
  }
  const counted = h(
    "table.cells",
    {},
    h(
      "tr",
      {},
      steps.map((step) => h("td", {}, positions[step])),
    ),
  );
  const maskCode = Array.isArray(result[0][0])
    ? "mask = mask[:, :, None]"
    : `mask.shape\n# ${shapeText([mask.length, positions.length])}`;
  const value = Number.isFinite(Number(fill)) ? fill : `float("${fill}")`;
  return [
    stage("grid.positions", counted, "positions = torch.arange(\n    X.shape[1])"),
    gridStage(
      "compare",
      "mask = (positions[None, :]\n    < valid_len[:, None])",
      (row, step) => `${positions[step]} < ${valid_len[row]}`,
    ),
    gridStage("mask", maskCode, (row, step) => (mask[row][step] ? "True" : "False")),
    gridStage("result", `X.masked_fill(\n    ~mask, ${value})`, (row, step) =>
      [result[row][step]].flat().map((text) => h("div", {}, text)),
    ),
  ];
}
