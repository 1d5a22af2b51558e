// A model's learning curve and its card.

import { lineChart } from "../common/charts.js";
import { h } from "../common/dom.js";
import { t } from "../common/strings.js";

/**
 * @typedef {object} Card
 * @property {string} html
 * @property {{ step: number, train_loss: number, valid_loss: number | null }[]} curve
 * @property {boolean} held_out Whether `valid_loss` is of pairs that training did not see.
 */

/** @param {Card} record */
export function cardView({ html, curve, held_out }) {
  const card = h("div.model-card", { lang: "en" });
  card.innerHTML = html; // the server renders it with HTML, links and images turned off
  return [curveView(curve, held_out), card];
}

/**
 * @param {Card["curve"]} curve
 * @param {boolean} isHeldOut
 * @param {number[][]} trained The training loss at each step, if more is known than `curve` holds.
 */
export function curveView(
  curve,
  isHeldOut,
  trained = curve.map(({ step, train_loss }) => [step, train_loss]),
) {
  const checked = curve.flatMap(({ step, valid_loss }) =>
    valid_loss === null ? [] : [[step, valid_loss]],
  );
  const series = [
    { name: t("train_loss"), points: trained },
    { name: t(isHeldOut ? "valid_loss" : "seen_loss"), points: checked },
  ].filter(({ points }) => points.length);
  // A check that covers only the end of training would be a blob on the whole run's axis.
  const isBrief = checked.length > 1 && checked[0][0] > 0.75 * trained[trained.length - 1][0];
  const charts = (isBrief ? series.map((one) => [one]) : [series]).map((shown) =>
    lineChart(shown, t("curve.steps")),
  );
  return series.length > 0 && [h("h3", {}, t("curve")), h("div.curves", {}, charts)];
}
