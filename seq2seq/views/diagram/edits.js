// Interfering with the model: what each click changes, and the sentence that reports the result.

import { h } from "../common/dom.js";
import { t } from "../common/strings.js";
import { plainToken } from "../common/tokens.js";

/** @import { Child } from "../common/dom.js" */
/** @import { DiagramAnswer, Edits, Unrolled } from "./records.js" */

/** @type {(edits: Edits, source: number) => Partial<Edits>} */
export const toggleHidden = ({ hidden }, source) => ({
  hidden: hidden.includes(source)
    ? hidden.filter((other) => other !== source)
    : [...hidden, source],
});

/** @type {(edits: Edits, step: number, source: number) => Partial<Edits>} */
export const togglePointed = ({ pointed }, step, source) => ({
  pointed: pointed?.[0] === step && pointed[1] === source ? null : [step, source],
});

/**
 * The wrong token is the least likely runner-up, as the first is often just as good a choice.
 * @type {(edits: Edits, figure: Unrolled, step: number) => Partial<Edits>}
 */
export function toggleWrong({ wrong }, { columns }, step) {
  if (wrong?.[0] === step) return { wrong: null };
  const { likeliest, output, target } = columns[step];
  const other = likeliest.findLast(
    ({ token }) => token !== output.token && token !== target?.label,
  );
  return { wrong: other ? [step, other.token_id] : null };
}

/** @type {(record: DiagramAnswer) => Child} */
export function describeEdits({ figure: { source, columns, loss }, edits, text }) {
  const { hidden, pointed, wrong } = edits;
  /** @param {number} place */
  const quoted = (place) => t("diagram.quoted", { token: plainToken(source[place]) });
  const said = [];
  if (hidden.length) said.push(t("diagram.edit.hidden", { tokens: hidden.map(quoted).join(" ") }));
  if (pointed)
    said.push(t("diagram.edit.pointed", { step: pointed[0] + 1, token: quoted(pointed[1]) }));
  if (wrong) {
    const [step] = wrong;
    const count = columns.slice(step + 1).filter(({ changed }) => changed).length;
    const { output, target } = columns[step];
    const outcome = target ? "training" : count ? "spread" : "contained";
    const values = {
      step: step + 1,
      count,
      token: plainToken(output.token),
      label: plainToken(target?.label ?? ""),
    };
    said.push(t(`diagram.edit.wrong.${outcome}`, values));
  }
  const rewritten = loss === null && [h("b.rewritten", {}, text), " "];
  return said.length > 0 && [rewritten, said.join(" ")];
}
