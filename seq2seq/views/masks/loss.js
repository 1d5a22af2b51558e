// The masked loss of one sentence of a batch.

import { figure, h } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { t } from "../common/strings.js";
import { cutNotes, lossRows, stepRow, stepTable } from "../common/tables.js";
import { tokenLabel } from "../common/tokens.js";

/** @import { LossRow } from "../common/records.js" */

/** @param {LossRow} row */
export function lossView(row) {
  const tokens = row.decoder_input?.map(tokenLabel);
  const input = tokens && stepRow("decoder-input", t("row.decoder_input"), tokens, row.valid_len);
  return h(
    "div.loss-block",
    {},
    h("div", {}, stepTable([input, lossRows(row)]), cutNotes(row)),
    h(
      "div.figures",
      {},
      figure(t("loss.by_steps"), fixed(row.loss_by_steps, 4), "by-steps"),
      figure(t("loss.by_tokens"), fixed(row.loss_by_tokens, 4), "by-tokens"),
    ),
  );
}
