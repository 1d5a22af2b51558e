import { hasString, t } from "../common/strings.js";

/** @import { Experiment, Value } from "./records.js" */

/** @type {(setting: string, value: Value) => string} */
export function valueLabel(setting, value) {
  const key = [`knob.${setting}.${value}`, `knob.${value}`].find(hasString);
  return key ? t(key) : String(value);
}

/** @type {(record: Experiment, index: number) => string} */
export const runLabel = ({ setting, runs }, index) =>
  t("train.run", { setting: t(`knob.${setting}`), value: valueLabel(setting, runs[index].value) });
