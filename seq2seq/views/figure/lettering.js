// Text that the browser has laid out, as SVG text in the same places.

import { svg } from "../common/dom.js";
import { paint } from "./colours.js";

const ASCENT = 0.79; // of a line of type, in most fonts

/** @param {CSSStyleDeclaration} style */
export const font = (style) => ({
  "font-family": style.fontFamily,
  "font-size": style.fontSize,
  "font-weight": style.fontWeight !== "400" && style.fontWeight,
  "font-style": style.fontStyle !== "normal" && style.fontStyle,
  "text-decoration": style.textDecorationLine !== "none" && style.textDecorationLine,
  style:
    style.fontVariantNumeric !== "normal" && `font-variant-numeric:${style.fontVariantNumeric}`,
});

/** @param {string} text XML cannot hold these characters, even escaped. */
export const forXml = (text) => text.toWellFormed().replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, "");

/**
 * Each line that the text is broken into, without the spaces at its ends.
 * @type {(node: Text, isUpright: boolean) => { text: string, box: DOMRect }[]}
 */
function lines(node, isUpright) {
  const range = new Range();
  /** @type {(start: number, end: number) => DOMRect} */
  function measure(start, end) {
    range.setStart(node, start);
    range.setEnd(node, end);
    return range.getBoundingClientRect();
  }
  range.selectNode(node);
  const units = range.getClientRects().length > 1 ? /\S/gu : /\S(.*\S)?/gsu;
  /** @type {{ start: number, end: number, level: number }[]} */
  const found = [];
  for (const { 0: unit, index } of node.data.matchAll(units)) {
    const { top, left } = measure(index, index + unit.length);
    const [last, level] = [found.at(-1), isUpright ? top : left];
    if (last && Math.abs(last.level - level) < 4) last.end = index + unit.length;
    else found.push({ start: index, end: index + unit.length, level });
  }
  return found.map(({ start, end }) => ({
    text: node.data.slice(start, end),
    box: measure(start, end),
  }));
}

/** @type {(node: Text, style: CSSStyleDeclaration) => SVGElement[]} */
export function lettering(node, style) {
  const isUpright = style.writingMode === "horizontal-tb";
  return lines(node, isUpright).map(({ text, box }) => {
    const place = isUpright
      ? { x: box.left.toFixed(1), y: (box.top + ASCENT * box.height).toFixed(1) }
      : { transform: `translate(${box.right - ASCENT * box.width} ${box.top}) rotate(90)` };
    // The length keeps a line in its place on a computer with other fonts.
    const textLength = text.length > 1 && (isUpright ? box.width : box.height).toFixed(1);
    const spaced = style.whiteSpace.startsWith("pre") ? text : text.replace(/\s+/g, " ");
    return svg(
      "text",
      { ...place, textLength, ...font(style), ...paint("fill", style.color) },
      forXml(style.textTransform === "uppercase" ? spaced.toUpperCase() : spaced),
    );
  });
}
