// The right of the figure: one column for each step of the decoder.

import { svg } from "../common/dom.js";
import { fixed, percent } from "../common/format.js";
import { t } from "../common/strings.js";
import { band, plainToken } from "../common/tokens.js";
import { attentionPill } from "./attention.js";
import { across, cell, risers } from "./gru.js";
import { CELL, CHIP_HEIGHT, chipWidth, PILL_HEIGHT } from "./layout.js";
import { chip, group, loop, path, text, up } from "./marks.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Sheet } from "./figure.js" */
/** @import { Column, Target } from "./records.js" */

/** @type {(sheet: Sheet, step: number) => Child} */
export function stepColumn(sheet, step) {
  const { rows, decoderLayers, stepLanes } = sheet.layout;
  const { x } = stepLanes[step];
  const { attention, target } = sheet.figure.columns[step];

  const [roof, attendsAfter] = [rows.top - CELL.halfHeight, attention && !sheet.figure.additive];
  let wires = risers(x, rows.input - CHIP_HEIGHT / 2, decoderLayers);
  if (attendsAfter) wires += up(x, roof, rows.attention + PILL_HEIGHT / 2 + 1);
  wires += up(x, attendsAfter ? rows.attention - PILL_HEIGHT / 2 : roof, rows.chart + 12);
  for (const y of step ? decoderLayers : []) wires += across(stepLanes[step - 1].x, x, y);
  return [
    sheet.part([`decoder:0:${step}`], path("wire", wires)),
    decoderLayers.map((y, layer) => cell(sheet, "decoder", layer, step, x, y)),
    attention && attentionPill(sheet, step, attention),
    output(sheet, step),
    target && scoring(sheet, step, target),
    input(sheet, step), // last, so that a travelling token passes over the rest
  ];
}

/**
 * What a step reads: the token that comes round from the step before, and the context.
 * @type {(sheet: Sheet, step: number) => Child}
 */
function input(sheet, step) {
  const { figure, layout, part } = sheet;
  const { rows, stepLanes } = layout;
  const { x, left } = stepLanes[step];
  const { input: token } = figure.columns[step];
  const carried = group("carried", {}, chip(token, x, rows.input));
  const fed = group("fed", {}, carried);
  const context = group("context", {}, path("join", `M${x} ${rows.context}h0`));
  if (step) {
    const [{ target }, { x: from }] = [figure.columns[step - 1], stepLanes[step - 1]];
    const [reach, origin] = [chipWidth(token) / 2, target ? rows.label : rows.output];
    const route = loop([from + reach, origin], left, [x - reach, rows.input]);
    // In playback the token travels from there.
    carried.style.cssText = `--from:${from - x}px;--rise:${origin - rows.input}px`;
    fed.prepend(
      path("feedback", route),
      path("feedback-head", `M${x - reach} ${rows.input}l-3.5 -3v6z`),
    );
    fed.classList.add(target ? taught(target) : fate(sheet, step - 1));
    if (figure.drifting) {
      context.append(
        path("bus", loop([from + CELL.halfWidth, rows.top + 7], left - 4, [x, rows.context])),
      );
    }
  }
  return [part([`input:${step}`], fed), !figure.additive && part([`join:${step}`], context)];
}

/** @param {Target} target */
const taught = ({ weight }) => (weight ? "taught" : "padded");

/** @type {(sheet: Sheet, step: number) => string} */
function fate({ figure, edits }, step) {
  if (edits.wrong?.[0] === step) return "wrong";
  return figure.columns[step].changed ? "changed" : "own";
}

/** @type {(sheet: Sheet, step: number) => Child} */
function output(sheet, step) {
  const { figure, layout, part, offer } = sheet;
  const { x } = layout.stepLanes[step];
  const column = figure.columns[step];
  const { token, probability } = column.output;
  const real = column.target?.weight !== 0;
  const action =
    real && offer(`output:${step}`, t("diagram.output.replace", { token: plainToken(token) }));
  const chances = column.likeliest.map(
    (one) => `${plainToken(one.token)}  ${percent(one.probability)}`,
  );
  const prediction = group(
    real ? "prediction" : "prediction ignored",
    {},
    svg("title", {}, chances.join("\n")),
    !column.target && chart(column, x, layout.rows.chart),
    group(
      `said band-${band(probability)} ${fate(sheet, step)}`,
      { ...action },
      chip(token, x, layout.rows.output),
    ),
  );
  return part([`output:${step}`], prediction);
}

/**
 * One bar for all of a step's probability, cut into its likeliest tokens' shares.
 * @type {(column: Column, x: number, y: number) => Child}
 */
function chart({ likeliest, output }, x, y) {
  const [width, row] = [2 * CELL.halfWidth, y + 5];
  let left = x - CELL.halfWidth;
  const whole = path("chances", `M${left} ${row}h${width}`);
  const shares = likeliest.flatMap(({ token_id, probability }) => {
    const [start, length] = [left, probability * width];
    left += length;
    const name = token_id === output.token_id ? "chances taken" : "chances passed";
    return length > 1.5 ? path(name, `M${start.toFixed(1)} ${row}h${length.toFixed(1)}`) : [];
  });
  return [whole, shares, text("percent", x, y - 5, percent(output.probability, 0))];
}

/** @type {(sheet: Sheet, step: number, target: Target) => Child} */
function scoring({ layout: { rows, stepLanes }, part }, step, target) {
  const { x } = stepLanes[step];
  const node = group(
    `target ${taught(target)}`,
    {},
    chip(target.label, x, rows.label),
    text("step-loss", x, rows.loss, fixed(target.loss)),
    text(target.weight ? "bit" : "bit off", x, rows.weight, `× ${target.weight}`),
  );
  return part([`target:${step}`], node);
}
