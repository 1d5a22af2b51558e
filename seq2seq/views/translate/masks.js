// One sentence and its translation as a padded batch of one.

import { figure, h } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { t } from "../common/strings.js";
import { cutNotes, lossRows, stepRow, stepTable, validLenLabel } from "../common/tables.js";
import { tokenLabel } from "../common/tokens.js";

/** @import { LossView } from "../common/records.js" */

/** @param {LossView} view */
export function sentenceMasksView({ num_steps, rows: [row] }) {
  const total = fixed(
    row.masked_loss.reduce((sum, loss) => sum + loss, 0),
    4,
  );
  // An encoder with no mask reads past valid_len, and its row of weights shows that.
  const validLen = (row.source?.findLastIndex((token) => token !== "<pad>") ?? -1) + 1;
  const source = [
    stepRow(
      "source",
      validLenLabel(t("row.source"), validLen),
      row.source?.map(tokenLabel) ?? [],
      validLen,
    ),
    stepRow(
      "source-weights",
      t("row.source_mask"),
      row.source_weights ?? [],
      row.source_valid_len ?? 0,
    ),
  ];
  const bySteps = [
    h("code", {}, "MaskedSoftmaxCELoss()"),
    t("by_steps", { total, count: num_steps }),
  ];
  const byTokens = [
    h("code", {}, 'normalize="tokens"'),
    t("by_tokens", { total, count: row.valid_len }),
  ];
  return [
    stepTable(source, lossRows(row)),
    cutNotes(row),
    h(
      "div.figures",
      {},
      figure(bySteps, fixed(row.loss_by_steps, 4), "by-steps"),
      figure(byTokens, fixed(row.loss_by_tokens, 4), "by-tokens"),
    ),
  ];
}
