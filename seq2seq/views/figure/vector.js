// Any laid-out view as plain SVG shapes and text. A foreignObject would be far shorter, but slide
// programs, Inkscape and LaTeX leave it blank.

import { svg } from "../common/dom.js";
import { gradient, paint, plainColour } from "./colours.js";
import { font, forXml, lettering } from "./lettering.js";

/** @import { Child } from "../common/dom.js" */

const SIDES = /** @type {const} */ (["Top", "Right", "Bottom", "Left"]);
const STROKE = ["width", "dasharray", "linecap", "linejoin"].map((name) => `stroke-${name}`);
const GEOMETRY = /^(d|points|[cd]?[xy][12]?|r[xy]?|width|height|id|pattern\w+|textLength)$/;

let gradients = 0;

/** @type {(element: HTMLElement, title: string) => SVGElement} */
export function toVector(element, title) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const picture = svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    svg("title", {}, forXml(title)),
    svg("g", { transform: `translate(${-x} ${-y})` }, drawn(element)),
  );
  picture.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return picture;
}

/** @type {(element: Element) => Child} */
function drawn(element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") return;
  const content =
    element instanceof SVGElement ? drawnSvg(element, style) : drawnHtml(element, style);
  return style.opacity === "1" ? content : svg("g", { opacity: style.opacity }, content);
}

/** @type {(element: Element, style: CSSStyleDeclaration) => Child} */
function drawnHtml(element, style) {
  const boxes = [...element.getClientRects()].filter(({ width, height }) => width && height);
  return [
    boxes.map((box) => [background(box, style), border(box, style)]),
    element instanceof HTMLCanvasElement && boxes.map((box) => pixels(element, box)),
    [...element.childNodes].map((node) =>
      node instanceof Text ? lettering(node, style) : node instanceof Element && drawn(node),
    ),
  ];
}

/** @type {(box: DOMRect, style: CSSStyleDeclaration, inset?: number) => Record<string, string>} */
function outline({ x, y, width, height }, { borderTopLeftRadius: radius }, inset = 0) {
  const rx = Math.min(parseFloat(radius), width / 2, height / 2);
  const shape = {
    x: x + inset,
    y: y + inset,
    width: width - 2 * inset,
    height: height - 2 * inset,
  };
  return Object.fromEntries(
    Object.entries({ ...shape, rx }).map(([key, n]) => [key, n.toFixed(1)]),
  );
}

/** @type {(box: DOMRect, style: CSSStyleDeclaration) => Child} */
function background(box, style) {
  const { backgroundColor: colour, backgroundImage } = style;
  const shading = gradient(backgroundImage, box);
  if (shading) shading.id = `shading-${gradients++}`;
  return [
    plainColour(colour).alpha > 0 &&
      svg("rect", { ...outline(box, style), ...paint("fill", colour) }),
    shading && [shading, svg("rect", { ...outline(box, style), fill: `url(#${shading.id})` })],
  ];
}

/** @type {(box: DOMRect, style: CSSStyleDeclaration) => Child} */
function border(box, style) {
  const pens = SIDES.map((side) => {
    const width = parseFloat(style[`border${side}Width`]);
    const dashes = style[`border${side}Style`] !== "solid" && `${2 * width} ${1.5 * width}`;
    const ink = width && paint("stroke", style[`border${side}Color`]);
    return ink ? { ...ink, "stroke-width": width, "stroke-dasharray": dashes, fill: "none" } : null;
  });
  if (pens[0] && new Set(pens.map((pen) => JSON.stringify(pen))).size === 1) {
    return svg("rect", { ...outline(box, style, pens[0]["stroke-width"] / 2), ...pens[0] });
  }
  const { top, right, bottom, left } = box;
  return pens.map((pen, side) => {
    const half = (pen?.["stroke-width"] ?? 0) / 2;
    const edges = [
      `M${left} ${top + half}H${right}`,
      `M${right - half} ${top}V${bottom}`,
      `M${left} ${bottom - half}H${right}`,
      `M${left + half} ${top}V${bottom}`,
    ];
    return pen && svg("path", { d: edges[side], ...pen });
  });
}

/** @type {(canvas: HTMLCanvasElement, box: DOMRect) => SVGElement} */
function pixels(canvas, { x, y, width, height }) {
  const stretched = { preserveAspectRatio: "none", "image-rendering": "optimizeSpeed" };
  const image = svg("image", { x, y, width, height, ...stretched });
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
  return image;
}

/**
 * Groups are flattened: each shape gets its whole transform, and its styles as attributes.
 * @type {(element: SVGElement, style: CSSStyleDeclaration) => Child}
 */
function drawnSvg(element, style) {
  const { localName: tag, children } = element;
  if (["svg", "g", "defs"].includes(tag)) return [...children].map(drawn);
  if (tag === "title") return;
  const geometry = [...element.attributes].filter(({ name }) => GEOMETRY.test(name));
  const isText = element instanceof SVGTextContentElement;
  const isPlaced =
    element instanceof SVGGraphicsElement && !element.parentElement?.closest("text, pattern");
  const matrix = isPlaced && element.getScreenCTM();
  const attributes = {
    ...Object.fromEntries(geometry.map(({ name, value }) => [name, value])),
    transform:
      matrix &&
      `matrix(${[matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f].map((n) => +n.toFixed(4))})`,
    ...paint("fill", style.fill, Number(style.fillOpacity)),
    ...paint("stroke", style.stroke, Number(style.strokeOpacity)),
    ...(style.stroke !== "none" &&
      Object.fromEntries(STROKE.map((name) => [name, style.getPropertyValue(name)]))),
    ...(tag === "rect" && style.rx !== "auto" && { rx: parseFloat(style.rx) }),
    "vector-effect": style.vectorEffect !== "none" && style.vectorEffect,
    ...(isText && {
      ...font(style),
      "text-anchor": style.textAnchor,
      "paint-order": style.paintOrder,
    }),
    ...(tag === "text" && /central|middle/.test(style.dominantBaseline) && { dy: "0.35em" }),
  };
  const content = [...element.childNodes].map((node) =>
    node instanceof Text ? forXml(node.data) : node instanceof Element && drawn(node),
  );
  return svg(tag, attributes, content);
}
