// Answers on the screen are painted before those off it are drawn, so a key shows sooner.

import { refresh } from "./store.js";

/** @type {Set<Element>} */
const onScreen = new Set();
let holding = false;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) onScreen.add(target);
    else onScreen.delete(target);
  }
  if (holding) refresh();
});

/** @param {Element} node */
export const takeTurns = (node) => observer.observe(node);

/**
 * Whether a node must put off drawing its answer. If so, a later refresh lets it.
 * @type {(node: Element, isFresh: boolean) => boolean}
 */
export function mustWait(node, isFresh) {
  if (onScreen.has(node)) holding ||= !isFresh;
  else if (holding && isFresh && node.ariaBusy === "true") {
    requestAnimationFrame(() => requestAnimationFrame(release));
    return true;
  }
  return false;
}

function release() {
  if (!holding || [...onScreen].some((node) => node.ariaBusy === "true")) return;
  holding = false;
  refresh();
}
