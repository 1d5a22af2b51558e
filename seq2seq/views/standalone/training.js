// A training run and an evaluation, which only a notebook shows.

import { figure, h, hint, scroller } from "../common/dom.js";
import { fixed, percent } from "../common/format.js";
import { t } from "../common/strings.js";
import { curveView } from "../compare/card.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Card } from "../compare/card.js" */
/** @typedef {{ bleu: number, chrf: number, sentences: number }} Score */

/** @type {(rows: Child[][], head?: string[]) => HTMLElement} */
export function plainTable(rows, head = []) {
  const lines = [
    head.map((name) => h("th", {}, name)),
    ...rows.map((row) => row.map((cell) => h("td", {}, cell))),
  ];
  return scroller(
    h(
      "table.plain-rows",
      {},
      lines.map((cells) => h("tr", {}, cells)),
    ),
  );
}

/** @type {(score: Score, ...more: Child[]) => HTMLElement} */
const scoreView = ({ bleu, chrf }, ...more) =>
  h(
    "div.figures",
    {},
    figure("BLEU", fixed(bleu, 1), "bleu"),
    figure("chrF", fixed(chrf, 1), "chrf"),
    more,
  );

/** @param {{ curve: Card["curve"], scores: Record<string, Score>, held_out: boolean, losses?: number[][] }} run */
export const runView = ({ curve, scores, held_out, losses }) => [
  curveView(curve, held_out, losses?.length ? losses : undefined) || hint("run.empty"),
  Object.entries(scores).map(([name, score]) => [
    scoreView(score),
    hint("scored.on", { name, count: score.sentences }),
  ]),
];

/** @param {{ score: Score, exact: number, rows: Record<string, string>[] }} evaluation */
export const evaluationView = ({ score, exact, rows }) => [
  scoreView(score, figure(t("scored.exact"), percent(exact), "exact")),
  plainTable(
    rows.map((row) => [row.source, row.reference, row.output, row.exact ? "✓" : "✗"]),
    [t("source"), t("scored.reference"), t("translation"), t("scored.exact")],
  ),
  rows.length < score.sentences &&
    hint("scored.rows", { shown: rows.length, count: score.sentences }),
];
