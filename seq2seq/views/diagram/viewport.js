// The window onto the figure: it lights a stage, scrolls to it, and passes clicks and keys on.

import { h, put } from "../common/dom.js";
import { motion } from "./controls.js";
import { drawFigure } from "./figure.js";

/** @import { Edits, Unrolled } from "./records.js" */
/** @import { Stage } from "./stages.js" */

// How far beyond each edge it is drawn. A column's wires reach back into the one before.
const AHEAD = { always: 20, forArrows: 130 };
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(target: EventTarget | null, selector: string) => SVGElement | null} */
const around = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * @typedef {object} Lighting
 * @property {Stage[]} stages
 * @property {number} position the stage to light; what only later ones make is hidden, unless it is 0
 * @property {number} example the step whose attention the whole picture shows
 * @property {string | null} held the action of a button to show as held down
 */

/** @param {((action: string) => void) | undefined} act without it, nothing can be clicked */
export function createViewport(act) {
  /** @type {ReturnType<typeof drawFigure>} */
  let drawing;
  /** @type {Lighting} */
  let lighting;
  /** @type {{ key: string | undefined } | null} */
  let followed = null; // the part that was last scrolled to
  /** @type {string | undefined} */
  let refocus; // the action of the button that had the focus in the last drawing

  /** @type {HTMLElement} */
  const element = h("div.viewport", {
    tabindex: act ? -1 : 0,
    onscroll: () => extend() && paint(),
    onclick: press,
    onkeydown: onKey,
    onpointerover: glance,
    onfocusin: glance,
    onpointerleave: () => lighting && paint(),
  });
  new ResizeObserver(() => {
    if (!followed) return;
    follow(followed.key, "instant");
    if (extend()) paint();
  }).observe(element);

  const scale = () => element.scrollWidth / drawing.layout.width;
  const buttons = () =>
    /** @type {SVGElement[]} */ ([...element.querySelectorAll("[data-action]")]);

  /** @type {(key: string | undefined, behavior: ScrollBehavior) => void} */
  function follow(key, behavior) {
    followed = { key };
    element.scrollTo({ left: drawing.locate(key) * scale() - element.clientWidth / 2, behavior });
  }

  /** Draws what has come into view, and says whether there was anything. */
  function extend(ahead = AHEAD.always) {
    const { scrollLeft, scrollWidth, clientWidth } = element;
    if (!clientWidth) return false; // it is not on the page yet
    const grew = drawing.reveal(scrollLeft / scale(), (scrollLeft + clientWidth) / scale(), ahead);
    element.classList.toggle("more-before", scrollLeft > 1);
    element.classList.toggle("more-after", scrollLeft < scrollWidth - clientWidth - 1);
    return grew;
  }

  function paint() {
    const { stages, position, example, held } = lighting;
    const { kind, lights, step } = stages[position];
    const now = new Set(lights);
    const made = new Set(stages.slice(0, position + 1).flatMap((stage) => stage.lights));
    for (const { node, keys } of drawing.parts) {
      const [isNow, isMade] = [now, made].map((lit) => keys.some((key) => lit.has(key)));
      node.classList.toggle("now", isNow);
      node.classList.toggle("later", position > 0 && !isMade);
    }
    drawing.showStepping(kind === "step" ? step : undefined);
    drawing.showAttention(
      position === 0 ? example : made.has(`attention:${step}`) ? step : undefined,
    );

    const all = buttons();
    for (const node of all) node.classList.toggle("held", node.dataset.action === held);
    const focused = all.find(({ dataset }) => dataset.action === refocus);
    if (!all.some(({ tabIndex }) => tabIndex === 0))
      (focused ?? all[0])?.setAttribute("tabindex", "0");
    focused?.focus({ preventScroll: true });
    refocus = undefined;
  }

  /** @param {Event} event */
  function press(event) {
    const action = around(event.target, "[data-action]")?.dataset.action;
    if (action) act?.(action);
  }

  /** @param {Event} event */
  function glance(event) {
    const step = around(event.target, "[data-column]")?.dataset.column;
    if (step && lighting.position === 0) drawing.showAttention(Number(step));
  }

  /**
   * The figure is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    const from = around(event.target, "[data-action]");
    const direction = ARROWS[event.key];
    if (!from || event.altKey || !(direction || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    if (!direction) return press(event);
    if (extend(AHEAD.forArrows)) paint();
    const next = nearest(from, direction, buttons());
    if (!next) return;
    for (const node of buttons()) node.tabIndex = node === next ? 0 : -1;
    next.focus();
  }

  return {
    element,

    /**
     * Starts a new drawing, which shows at the next `light`.
     * @type {(figure: Unrolled, edits: Edits, newSentence: boolean) => void}
     */
    draw(figure, edits, newSentence) {
      const { activeElement } = document;
      if (element.contains(activeElement))
        refocus = around(activeElement, "[data-action]")?.dataset.action;
      drawing = drawFigure(figure, edits, Boolean(act));
      put(element, drawing.element);
      if (newSentence) followed = null;
    },

    /** @param {Lighting} wanted */
    light(wanted) {
      lighting = wanted;
      const [key] = wanted.stages[wanted.position].lights;
      if (!followed || followed.key !== key) follow(key, followed ? motion() : "instant");
      extend();
      paint();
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
