/** @import { Trace } from "./records.js" */

const TOKENS = "[data-step], [data-source]";

/**
 * Pointing at a step or a source token lights it everywhere within `scope`, and its relatives by
 * their attention.
 * @param {HTMLElement} scope
 * @param {() => Trace | null | undefined} currentTrace
 */
export function lightRelatives(scope, currentTrace) {
  /** @param {Event} event */
  function light({ target }) {
    const pointed = /** @type {Element} */ (target).closest(TOKENS);
    const { step, source } = /** @type {HTMLElement | null} */ (pointed)?.dataset ?? {};
    const steps = currentTrace()?.steps;
    for (const node of /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll(TOKENS))) {
      const own = node.dataset;
      const same = Boolean((step && own.step === step) || (source && own.source === source));
      const attention = steps?.[Number(step ?? own.step)]?.attention;
      const weight = (!same && attention?.[Number(source ?? own.source)]) || 0;
      node.classList.toggle("lit", same);
      if (node.classList.toggle("related", weight >= 0.1)) {
        node.style.setProperty("--relation", String(weight));
      }
    }
  }
  for (const type of ["pointerover", "pointerleave", "focusin"])
    scope.addEventListener(type, light);
  return scope;
}
