import { matrix } from "../common/tables.js";

/** @param {{ source_tokens: string[], target_tokens: string[], loss_increase: number[][] }} record */
export function occlusionView({ source_tokens, target_tokens, loss_increase }) {
  const largest = Math.max(1, ...loss_increase.map((row) => Math.max(...row)));
  return matrix(source_tokens, target_tokens, loss_increase, largest, (rise) => rise.toFixed(1));
}
