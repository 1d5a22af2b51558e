// The window onto the figure: it lights a stage, scrolls to it, and passes clicks and keys on.

import { h, put } from "../common/dom.js";
import { motion } from "./controls.js";
import { drawFigure } from "./figure.js";

/** @import { Edits, Unrolled } from "./records.js" */
/** @import { Stage } from "./stages.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {((action: string) => void) | undefined} act without it, nothing can be clicked */
export function createViewport(act) {
  /** @type {ReturnType<typeof drawFigure> | undefined} */
  let drawing;
  /** @type {number | undefined} */
  let attending; // the step whose attention is drawn while the pointer is on no other
  /** @type {{ key: string | undefined } | null} */
  let followed = null; // the part that was last scrolled to

  /** @type {HTMLElement} */
  const element = h("div.viewport", {
    tabindex: !act && 0,
    onscroll: scrolled,
    onclick: press,
    onkeydown: onKey,
    onpointerover: glance,
    onfocusin: glance,
    onpointerleave: () => drawing?.showAttention(attending),
  });
  new ResizeObserver(() => followed && follow(followed.key, "instant")).observe(element);

  const scale = () => element.scrollWidth / (drawing?.layout.width ?? 1);
  const buttons = () => [
    .../** @type {NodeListOf<SVGElement>} */ (element.querySelectorAll("[data-action]")),
  ];
  /** @type {(target: EventTarget | null, selector: string) => SVGElement | null} */
  const around = (target, selector) =>
    target instanceof Element ? target.closest(selector) : null;

  /**
   * Scrolls to a part; for the whole picture, to where the two halves meet.
   * @type {(key: string | undefined, behavior: ScrollBehavior) => void}
   */
  function follow(key, behavior) {
    if (!drawing) return;
    followed = { key };
    const x =
      drawing.parts.find(({ keys }) => key && keys.includes(key))?.x ?? drawing.layout.stateX;
    element.scrollTo({ left: x * scale() - element.clientWidth / 2, behavior });
    scrolled();
  }

  /** Keeps the titles in view, and fades each edge that has more beyond it. */
  function scrolled() {
    const { scrollLeft, scrollWidth, clientWidth } = element;
    drawing?.keepTitles(scrollLeft / scale());
    element.classList.toggle("more-before", scrollLeft > 1);
    element.classList.toggle("more-after", scrollLeft < scrollWidth - clientWidth - 1);
  }

  /** @param {Event} event */
  function press(event) {
    const action = around(event.target, "[data-action]")?.dataset.action;
    if (action) act?.(action);
  }

  /** @param {Event} event */
  function glance(event) {
    const step = around(event.target, "[data-column]")?.dataset.column;
    if (step) drawing?.showAttention(Number(step));
  }

  /**
   * The figure is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    const from = around(event.target, "[data-action]");
    const direction = ARROWS[event.key];
    if (!from || !(direction || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    if (!direction) return press(event);
    const next = nearest(from, direction, buttons());
    if (!next) return;
    [from.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }

  return {
    element,

    /** @type {(figure: Unrolled, edits: Edits, newSentence: boolean) => void} */
    draw(figure, edits, newSentence) {
      const focused =
        element.contains(document.activeElement) && around(document.activeElement, "[data-action]");
      drawing = drawFigure(figure, edits, Boolean(act));
      // Swapped in one call, so that the scroll position survives.
      if (element.firstChild) element.firstChild.replaceWith(drawing.element);
      else put(element, drawing.element);
      const all = buttons();
      const stop =
        all.find(({ dataset }) => focused && dataset.action === focused.dataset.action) ?? all[0];
      stop?.setAttribute("tabindex", "0");
      if (focused) stop?.focus({ preventScroll: true });
      if (newSentence) followed = null;
      else scrolled();
    },

    /**
     * Lights one stage and hides what only later ones make. Stage 0 shows everything.
     * @type {(stages: Stage[], position: number, restingStep: number) => void}
     */
    light(stages, position, restingStep) {
      if (!drawing) return;
      const now = new Set(stages[position].lights);
      const made = new Set(stages.slice(0, position + 1).flatMap(({ lights }) => lights));
      for (const { node, keys } of drawing.parts) {
        node.classList.toggle(
          "now",
          keys.some((key) => now.has(key)),
        );
        node.classList.toggle("later", position > 0 && !keys.some((key) => made.has(key)));
      }
      const { step } = stages[position];
      attending = position ? (made.has(`attention:${step}`) ? step : undefined) : restingStep;
      drawing.showAttention(attending);
      const [key] = stages[position].lights;
      if (!followed || followed.key !== key) follow(key, followed ? motion() : "instant");
    },

    /** @param {string | null} action the button to show as held down */
    mark(action) {
      for (const node of element.querySelectorAll(".held")) node.classList.remove("held");
      element.querySelector(`[data-action="${action}"]`)?.classList.add("held");
    },
  };
}

/** @type {(from: Element, direction: [number, number], others: SVGElement[]) => SVGElement | undefined} */
function nearest(from, [right, down], others) {
  /** @param {Element} node */
  const middle = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [fromX, fromY] = middle(from);
  const ahead = others.flatMap((node) => {
    const [x, y] = middle(node);
    const along = (x - fromX) * right + (y - fromY) * down;
    const aside = Math.abs((x - fromX) * down + (y - fromY) * right);
    return along > 4 ? [{ node, distance: along + 10 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.node;
}
