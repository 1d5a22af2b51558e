// A person's translation beside the model's.

import { figure, h } from "../common/dom.js";
import { fixed, percent } from "../common/format.js";
import { t } from "../common/strings.js";
import { stepRow, stepTable } from "../common/tables.js";
import { tokenLabel } from "../common/tokens.js";
import { traceView } from "./trace.js";

/** @import { Trace } from "../common/records.js" */

/** @param {{ yours: Trace, model: Trace, mean_loss: number, chrf: number }} record */
export function judgementView({ yours, model, mean_loss, chrf }) {
  const { steps } = yours;
  const preferred = steps.map(({ probability, alternatives: [best] }) =>
    best.probability > probability ? tokenLabel(best.token) : "✓",
  );
  const columns = Object.entries({ yours, model }).map(([side, trace]) =>
    h("div.column", { "data-side": side }, h("h3", {}, t(`judge.${side}`)), traceView(trace)),
  );
  return [
    h("div.columns", {}, columns),
    stepTable([
      stepRow(
        "labels",
        t("yours"),
        steps.map(({ token }) => tokenLabel(token)),
      ),
      stepRow(
        "probability",
        t("row.probability"),
        steps.map(({ probability }) => percent(probability)),
      ),
      stepRow(
        "loss",
        t("row.unmasked"),
        steps.map(({ loss }) => fixed(loss)),
      ),
      stepRow("preferred", t("row.preferred"), preferred),
    ]),
    h(
      "div.figures",
      {},
      figure(t("mean_loss"), fixed(mean_loss, 4), "mean-loss"),
      figure(t("chrf"), fixed(chrf, 1), "chrf"),
    ),
  ];
}
