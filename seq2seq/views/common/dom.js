// Building elements. A string child always becomes a text node, so typed text is never markup.

import { t } from "./strings.js";

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes A function listens: `onclick` to "click". */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
  append(node, children);
  return node;
}

/** @type {(node: Element, child: Child) => void} */
function append(node, child) {
  if (Array.isArray(child)) for (const inner of child) append(node, inner);
  else if (typeof child === "number") node.append(String(child));
  else if (child) node.append(child);
}

/**
 * Replaces a node's children.
 * @template {Element} T
 * @param {T} node
 * @param {Child[]} children
 */
export function put(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? Named<Tag>
 *   : S extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[S] : HTMLElement} Named
 */

/**
 * `h("p.note.wide", { title: "…" }, "text", child, [more])`
 * @template {string} S
 * @param {S} selector
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = fill(document.createElement(tag), attributes, children);
  if (classes.length) node.classList.add(...classes);
  return /** @type {Named<S>} */ (node);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * Wide content scrolls by itself, and the keyboard can reach it.
 * @param {Child[]} children
 */
export const scroller = (...children) => h("div.scroller", { tabindex: 0 }, children);

/** @type {(key: string, values?: Record<string, string | number>) => HTMLElement} */
export const hint = (key, values) => h("p.hint", {}, t(key, values));

/** @type {(label: Child, value: string, name: string) => HTMLElement} */
export const figure = (label, value, name) =>
  h("div.figure", {}, h("span", {}, label), h("b", { "data-figure": name }, value));

/** @type {(label: Child, onclick?: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes) =>
  h("button.plain", { type: "button", onclick, ...attributes }, label);

/** @param {Child[]} children */
export const controls = (...children) => h("div.controls", {}, children);
