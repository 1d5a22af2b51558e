// The small shapes that the figure is made of. Most are path data, as one path draws many cheaply.

import { svg } from "../common/dom.js";
import { plainToken } from "../common/tokens.js";
import { CHIP_HEIGHT, chipWidth, isSpecial } from "./layout.js";

/** @import { Attributes, Child } from "../common/dom.js" */

/** @type {(name: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const group = (name, attributes, ...children) =>
  svg("g", { class: name, ...attributes }, children);

/** @type {(name: string, d: string, attributes?: Attributes) => SVGElement} */
export const path = (name, d, attributes) => svg("path", { class: name, d, ...attributes });

/** @type {(name: string, x: number, y: number, words: Child) => SVGElement} */
export const text = (name, x, y, words) => svg("text", { class: name, x, y }, words);

/** @type {(name: string, x: number, y: number, width: number, height: number) => SVGElement} */
export const box = (name, x, y, width, height) =>
  svg("rect", { class: name, x: x - width / 2, y: y - height / 2, width, height, rx: 7 });

/** @type {(token: string, x: number, y: number) => SVGElement[]} */
export const chip = (token, x, y) => [
  box("face", x, y, chipWidth(token), CHIP_HEIGHT),
  text(isSpecial(token) ? "name control-token" : "name", x, y, plainToken(token)),
];

/** @type {(x: number, from: number, to: number) => string} */
export const up = (x, from, to) => `M${x} ${from}V${to}m-2.5 3l2.5 -3l2.5 3`;

/**
 * A row of upright strokes, centred on `x`, that start at the height `y`.
 * @type {(lengths: number[], x: number, pitch: number, y: number) => string}
 */
export function strokes(lengths, x, pitch, y) {
  const left = x - ((lengths.length - 1) * pitch) / 2;
  return lengths
    .map((length, index) => `M${(left + index * pitch).toFixed(1)} ${y}v${(-length).toFixed(1)}`)
    .join("");
}

/**
 * Goes on rightwards at the height `fromY`, down the line `x`, then right again.
 * @type {(fromY: number, x: number, to: [number, number], room?: number) => string}
 */
export function bend(fromY, x, [toX, toY], room = Infinity) {
  const [out, back] = [Math.min(6, room), Math.min(6, toX - x)];
  const down = `H${x - out}Q${x} ${fromY} ${x} ${fromY + 6}V${toY - 6}`;
  return `${down}Q${x} ${toY} ${x + back} ${toY}H${toX}`;
}

/**
 * From one step's top to the next one's foot.
 * @type {(from: [number, number], x: number, to: [number, number]) => string}
 */
export const loop = ([fromX, fromY], x, to) => `M${fromX} ${fromY}${bend(fromY, x, to, x - fromX)}`;
