import { hint } from "../common/dom.js";
import { matrix } from "../common/tables.js";

/** @import { Trace } from "../common/records.js" */

/** @param {Trace} trace */
export function attentionView({ source_tokens, steps }) {
  if (!steps[0]?.attention) return hint("no_attention");
  const tokens = steps.map(({ token }) => token);
  const weights = steps.map(({ attention }) => attention ?? []);
  return matrix(source_tokens, tokens, weights, 1, (weight) => (weight * 100).toFixed(0));
}
