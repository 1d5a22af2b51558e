// A still copy of a view, laid out off the screen: whole, with its settings as words.

import { h } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */

const WIDTH = 900;

/** @param {Element} root */
const everything = (root) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll("*")]);

/**
 * What is scrolled out of sight, in each part that scrolls sideways.
 * @param {Element} root
 */
export const scrolledParts = (root) =>
  everything(root)
    .map((part) => ({ part, hidden: part.scrollWidth - part.clientWidth }))
    .filter(({ part, hidden }) => hidden > 1 && getComputedStyle(part).overflowX === "auto");

/**
 * The caller removes the sheet from the page.
 * @type {(view: HTMLElement, heading: Child, caption: Child) => HTMLElement}
 */
export function layOutSheet(view, heading, caption) {
  const copy = wholeCopy(view);
  const [originals, copies] = [view, copy].map((root) => [
    ...root.querySelectorAll("canvas, select, input, textarea"),
  ]);
  originals.forEach((original, index) => freeze(original, copies[index]));
  const sheet = h("div.sheet", { inert: true }, heading, copy, caption);
  view.closest(".lens")?.append(sheet);
  // Two columns share any width that is added, so once may not be enough.
  for (let width = WIDTH, tries = 0; tries < 5; tries++) {
    sheet.style.width = `${width}px`;
    width += Math.max(0, ...scrolledParts(sheet).map(({ hidden }) => hidden));
  }
  spellOutPseudoElements(sheet);
  return sheet;
}

/**
 * A view may draw only what is in sight, so each scrolling part is opened wide for the copy.
 * @param {HTMLElement} view
 */
function wholeCopy(view) {
  const opened = scrolledParts(view).map(({ part }) => ({ part, left: part.scrollLeft }));
  for (const { part } of opened) {
    part.style.minWidth = `${part.scrollWidth}px`;
    part.dispatchEvent(new Event("scroll"));
  }
  for (const { part } of opened) part.style.minWidth = "";
  const copy = /** @type {HTMLElement} */ (view.cloneNode(true));
  for (const { part, left } of opened) {
    part.scrollTo({ left, behavior: "instant" });
    part.dispatchEvent(new Event("scroll"));
  }
  return copy;
}

/** @type {(original: Element, copy: Element) => void} */
function freeze(original, copy) {
  if (original instanceof HTMLCanvasElement) {
    /** @type {HTMLCanvasElement} */ (copy).getContext("2d")?.drawImage(original, 0, 0);
  } else if (original instanceof HTMLSelectElement) {
    copy.replaceWith(h("b", {}, original.selectedOptions[0]?.text));
  } else {
    const { type, checked, value, hidden } = /** @type {HTMLInputElement} */ (original);
    if (type === "range" || hidden)
      copy.remove(); // a slider's number stands beside it
    else if (type === "checkbox") copy.replaceWith(h("b", {}, checked ? "✓" : "✗"));
    else copy.replaceWith(h("div.typed", {}, value));
  }
}

/**
 * A ::before or an ::after cannot be measured, so a real element takes its place.
 * @param {HTMLElement} sheet
 */
function spellOutPseudoElements(sheet) {
  /** @type {Record<string, number>} */
  const counters = {};
  /** @type {(() => void)[]} They wait until all is read, as a change costs a new layout. */
  const changes = [];
  for (const element of everything(sheet)) {
    for (const place of element instanceof HTMLElement ? ["::before", "::after"] : []) {
      const style = getComputedStyle(element, place);
      const [found, text, attribute, counter] =
        style.content.match(/^"(.*)"$|^attr\((.*)\)$|^counter\((.*)\)$/) ?? [];
      if (!found) continue;
      if (counter) counters[counter] = (counters[counter] ?? 0) + 1;
      const twin = h("span", {}, text ?? counters[counter] ?? element.getAttribute(attribute));
      for (const name of style) twin.style.setProperty(name, style.getPropertyValue(name));
      changes.push(() => element[place === "::before" ? "prepend" : "append"](twin));
    }
  }
  for (const change of changes) change();
  sheet.classList.add("spelled-out");
}
