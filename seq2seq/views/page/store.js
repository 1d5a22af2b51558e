// The one owner of the page's state. Each change is a step in the browser's history.

import { put } from "../common/dom.js";
import { forNewSentence as diagramForNewSentence } from "../diagram/diagram.js";
import { pushAddress, replaceAddress } from "./address.js";
import { DEFAULTS, writeFields } from "./fields.js";

/** @import { Child } from "../common/dom.js" */
/** @import { State } from "./fields.js" */

/** @type {Readonly<State>} */
export let state = DEFAULTS;

/** @type {unknown} */
let lastGesture;
/** @type {Map<() => void, Element>[]} Controls first, as they may show or hide an answer. */
const [controls, answers] = [new Map(), new Map()];

/**
 * @param {Partial<State>} changes
 * @param {unknown} [gesture] Changes in a row with one gesture, such as typing, are one step.
 */
export function update(changes, gesture) {
  const before = writeFields(state);
  state = { ...state, ...changes };
  const hash = writeFields(state);
  if (hash !== before) {
    const continues = gesture !== undefined && gesture === lastGesture;
    (continues ? replaceAddress : pushAddress)(hash);
    lastGesture = gesture;
  }
  refresh();
}

/**
 * Adds to the present step what follows from it.
 * @param {Partial<State>} changes
 */
export function amend(changes) {
  state = { ...state, ...changes };
  replaceAddress(writeFields(state));
  refresh();
}

/** The changes that drop what pointed at the last translation's tokens. All that was typed stays. */
export const forNewSentence = ({ diagram } = state) => ({
  forced: [],
  diagram: diagramForNewSentence(diagram),
});

export function endGesture() {
  lastGesture = undefined;
}

/**
 * Takes the state that the address holds: at the start, and after Back or Forward.
 * @param {State} found
 */
export function restore(found) {
  state = found;
  endGesture();
  refresh();
}

/** Brings the page into step with the state. A node that has left the page is forgotten. */
export function refresh() {
  for (const watchers of [controls, answers]) {
    for (const [sync, node] of watchers) {
      if (node.isConnected) sync();
      else watchers.delete(sync);
    }
  }
}

/**
 * Calls `sync` at each refresh, and gives the node back.
 * @type {<T extends Element>(node: T, sync: (node: T) => unknown) => T}
 */
export function follow(node, sync) {
  controls.set(() => sync(node), node);
  return node;
}

/**
 * As `follow`, once every control has had its turn.
 * @type {typeof follow}
 */
export function followLast(node, sync) {
  answers.set(() => sync(node), node);
  return node;
}

/**
 * Draws the node's content again whenever the value of `read` changes.
 * @type {<T extends Element, V>(node: T, read: () => V, draw: (value: V) => Child) => T}
 */
export function redraw(node, read, draw) {
  /** @type {string | undefined} */
  let drawn;
  return follow(node, () => {
    const value = read();
    const key = JSON.stringify([value]);
    if (key !== drawn) keepingFocus(node, () => put(node, draw(value)));
    drawn = key;
  });
}

/**
 * If `change` replaces the focused element, the new one with its `data-focus` takes the focus.
 * @type {(node: Element, change: () => unknown) => void}
 */
export function keepingFocus(node, change) {
  const focused = document.activeElement;
  const name = node.contains(focused) && focused?.getAttribute("data-focus");
  change();
  const twin = name && node.querySelector(`[data-focus="${name}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @type {<T extends HTMLElement>(test: () => unknown, node: T) => T} */
export const showWhen = (test, node) => follow(node, () => node.toggleAttribute("hidden", !test()));
