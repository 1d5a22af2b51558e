// What the diagram's controls and details share.

import { button, h, put } from "../common/dom.js";
import { t } from "../common/strings.js";

/** @import { Child } from "../common/dom.js" */

/**
 * Buttons of which one is down. Its label is the string `diagram.<name>`.
 * @template T
 * @param {string} name
 * @param {Map<T, string>} options each value's label
 * @param {T} current
 * @param {(value: T) => void} pick
 */
export function switcher(name, options, current, pick) {
  const buttons = [...options].map(([value, label]) => {
    const state = { name: `${name}-${value}`, "aria-pressed": String(value === current) };
    return h("button", { type: "button", onclick: () => pick(value), ...state }, label);
  });
  return h("div.choice", { role: "group", "aria-label": t(`diagram.${name}`) }, buttons);
}

/** @type {(name: string, heading: Child, close: (() => void) | undefined, ...body: Child[]) => HTMLElement} */
export const detail = (name, heading, close, ...body) =>
  h(
    `section.detail.${name}`,
    {},
    h(
      "div.detail-head",
      {},
      heading,
      close && button("✕", close, { "aria-label": t("diagram.close") }),
    ),
    body,
  );

/** @type {() => ScrollBehavior} */
export const motion = () =>
  matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";

/** A place for content that is redrawn only when it must be, and then keeps its focused control. */
export function createSlot(name = "slot") {
  const element = h(`div.${name}`);
  /** @type {unknown[]} */
  let drawn = [];
  return {
    element,
    /** @type {(basis: unknown[], draw: () => Child) => void} */
    show(basis, draw) {
      if (basis.every((part, index) => part === drawn[index])) return;
      drawn = basis;
      const { activeElement } = document;
      const focused = element.contains(activeElement) && activeElement?.getAttribute("name");
      put(element, draw());
      const control = focused && element.querySelector(`[name="${focused}"]`);
      if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    },
  };
}
