// One sentence with pads after it, translated with a mask and without.

import { lineChart } from "../common/charts.js";
import { figure, h, hint, scroller } from "../common/dom.js";
import { percent } from "../common/format.js";
import { t } from "../common/strings.js";
import { tokenLabel } from "../common/tokens.js";

/**
 * @typedef {object} PaddedRun
 * @property {string} text
 * @property {number} similarity
 * @property {number[] | null} attention
 * @property {number | null} leak
 * @property {number[][]} curve
 */
/** @typedef {{ source_tokens: string[], valid_len: number, masked: PaddedRun, unmasked: PaddedRun }} Padding */

const RUNS = /** @type {const} */ (["masked", "unmasked"]);

/** @param {Padding} view */
export function paddingView(view) {
  const series = RUNS.map((run) => ({ name: t(`run.${run}`), points: view[run].curve }));
  const marker = view.source_tokens.length - view.valid_len;
  return [
    h(
      "div.columns",
      {},
      RUNS.map((run) => paddedRun(view, run)),
    ),
    h("h3", {}, t("similarity")),
    lineChart(series, t("pads"), { yIncludes: [0.9, 1], marker }),
  ];
}

/** @type {(view: Padding, name: "masked" | "unmasked") => HTMLElement} */
function paddedRun(view, name) {
  const { text, similarity, attention, leak } = view[name];
  const tallest = Math.max(...RUNS.flatMap((run) => view[run].attention ?? []));
  const columns = attention?.map((share, index) => {
    const attributes = { title: percent(share), style: `--level:${(share / tallest) * 100}%` };
    const label = tokenLabel(view.source_tokens[index]);
    return h(index < view.valid_len ? "div" : "div.padding", attributes, h("i"), label);
  });
  return h(
    "div.column",
    { "data-run": name },
    h("h3", {}, t(`run.${name}`)),
    h("p.result", {}, text || tokenLabel("<eos>")),
    h(
      "div.figures",
      {},
      figure(t("similarity"), similarity.toFixed(4), "similarity"),
      leak !== null && figure(t("leak"), percent(leak), "leak"),
    ),
    columns && [
      scroller(h("div.shares", { role: "img", "aria-label": t("attention") }, columns)),
      hint("shares"),
    ],
  );
}
