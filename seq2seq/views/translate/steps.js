// A card for each step: the chosen token, and the runners-up.

import { h } from "../common/dom.js";
import { percent } from "../common/format.js";
import { t } from "../common/strings.js";
import { band, plainToken, tokenLabel } from "../common/tokens.js";

/** @import { Attributes } from "../common/dom.js" */
/** @import { Alternative, Trace } from "../common/records.js" */

/** @type {(selector: string, candidate: Alternative, attributes: Attributes) => HTMLElement} */
function bar(selector, { token, probability }, attributes) {
  const style = `--level:${probability * 100}%`;
  const chance = h("span.chance", {}, percent(probability));
  return h(selector, { style, ...attributes }, tokenLabel(token), chance);
}

/**
 * @param {Trace} trace
 * @param {{ changed?: number[], force?: (prefix: number[]) => void }} actions
 *   `changed` lists the steps whose token the reader chose.
 */
export function stepsView({ steps }, { changed = [], force } = {}) {
  const ids = steps.map(({ token_id }) => token_id);
  const cards = steps.map((step, index) => {
    const focus = { "data-focus": `step-${index}` };
    const others = step.alternatives.map((other) => {
      if (!force) return bar("div.bar", other, {});
      // The second click of a double click would land on the new translation.
      /** @param {MouseEvent} event */
      const onclick = ({ detail }) => detail < 2 && force([...ids.slice(0, index), other.token_id]);
      const title = t("force", { token: plainToken(other.token) });
      return bar("button.bar", other, { ...focus, title, onclick });
    });
    return h(
      "li.step",
      { "data-step": index },
      h("span.eyebrow", {}, index + 1, changed.includes(index) && h("em", {}, t("forced"))),
      bar(`div.bar.chosen.band-${band(step.probability)}`, step, { ...focus, tabindex: -1 }),
      others,
    );
  });
  return h("ol.steps", {}, cards);
}
