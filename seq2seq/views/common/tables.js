// Tables of tokens: one with a column for each step, and one of outputs against inputs.

import { h, scroller } from "./dom.js";
import { fixed } from "./format.js";
import { t } from "./strings.js";
import { tokenLabel } from "./tokens.js";

/** @import { Child } from "./dom.js" */
/** @import { LossRow } from "./records.js" */

/**
 * One row. The cells from `validLen` on are padding, and hatched.
 * @type {(name: string, label: Child, cells: Child[], validLen?: number) => HTMLElement}
 */
export function stepRow(name, label, cells, validLen = cells.length) {
  const columns = cells.map((cell, index) => h(index < validLen ? "td" : "td.padding", {}, cell));
  return h("tr", { "data-row": name }, h("th", { scope: "row" }, label), columns);
}

/**
 * If the table is too wide, it opens on the place where the padding starts.
 * @param {Child[]} groups
 */
export function stepTable(...groups) {
  const node = scroller(
    h(
      "table.step-table",
      {},
      groups.map((rows) => h("tbody", {}, rows)),
    ),
  );
  requestAnimationFrame(() => showPadding(node));
  return node;
}

/**
 * Scrolls by whole columns, since 10.05 would read as 0.05 if the label hid its first digit.
 * @param {HTMLElement} node
 */
function showPadding(node) {
  const cells = [...node.querySelectorAll("[data-row=labels] > td")];
  const pads = cells.filter((cell) => cell.matches(".padding"));
  const pad = pads[1] ?? pads[0];
  if (!(pad instanceof HTMLElement)) return;
  const lefts = cells.map((cell) => /** @type {HTMLElement} */ (cell).offsetLeft);
  const hidden = pad.offsetLeft + pad.offsetWidth - node.clientWidth;
  const moved = lefts.map((left) => left - lefts[0]).find((distance) => distance >= hidden) ?? 0;
  const table = /** @type {HTMLElement} */ (node.firstElementChild);
  if (moved)
    table.style.paddingRight = `${Math.max(0, moved + node.clientWidth - table.offsetWidth)}px`;
  node.scrollLeft = moved;
}

/** @type {(label: string, count: number) => Child} */
export const validLenLabel = (label, count) => [label, h("code", {}, `valid_len = ${count}`)];

/**
 * The rows that a LossRow fills, from the labels down.
 * @param {LossRow} row
 */
export function lossRows(row) {
  /** @type {(name: string, values: number[], digits: number) => HTMLElement} */
  const numbers = (name, values, digits) =>
    stepRow(
      name,
      t(`row.${name}`),
      values.map((value) => fixed(value, digits)),
      row.valid_len,
    );
  const label = validLenLabel(t("row.labels"), row.valid_len);
  return [
    stepRow("labels", label, row.labels.map(tokenLabel), row.valid_len),
    numbers("unmasked", row.unmasked_loss, 2),
    numbers("weights", row.weights, 0),
    numbers("masked", row.masked_loss, 2),
    row.gradient && numbers("gradient", row.gradient, 3),
  ];
}

/**
 * Says which sentence of a pair did not fit: it is the one that has lost its <eos>.
 * @param {LossRow} row
 */
export function cutNotes({ truncated, source, labels }) {
  return Object.entries({ source, labels })
    .filter(([, tokens]) => truncated && !tokens?.includes("<eos>"))
    .map(([side]) => h("p.note", {}, t(`cut.${side}`, { steps: labels.length })));
}

/**
 * Rows are output tokens, and columns are source tokens.
 * @param {string[]} columns
 * @param {string[]} rows
 * @param {number[][]} values
 * @param {number} strongest The value that gets the full colour.
 * @param {(value: number) => string} label
 */
export function matrix(columns, rows, values, strongest, label) {
  /** @param {number} value */
  function cell(value) {
    // Whole percents, as cells with one style are drawn sooner.
    const level = Math.round((100 * value) / strongest);
    const attributes = { style: level > 0 && `--level:${level}%`, title: value.toFixed(4) };
    return h(level > 60 ? "td.strong" : "td", attributes, level >= 8 && label(value));
  }
  const head = columns.map((token, column) =>
    h("th", { scope: "col", "data-source": column }, tokenLabel(token)),
  );
  const body = rows.map((token, row) => {
    const name = h("th", { scope: "row" }, tokenLabel(token));
    return h("tr", { "data-step": row }, name, values[row].map(cell));
  });
  const thead = h("thead", {}, h("tr", {}, h("td"), head));
  return scroller(h("table.matrix", {}, thead, h("tbody", {}, body)));
}
