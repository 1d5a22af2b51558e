// CSS colours and gradients, in the old spelling that slide and drawing programs read.

import { svg } from "../common/dom.js";

/** @type {Map<string, { hex: string, alpha: number }>} */
const known = new Map();

/** @param {string} colour Any that the browser knows. */
export function plainColour(colour) {
  let plain = known.get(colour);
  if (!plain) {
    const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
    );
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
    const hex = ((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0");
    known.set(colour, (plain = { hex: `#${hex}`, alpha: Number((alpha / 255).toFixed(2)) }));
  }
  return plain;
}

/** @type {(name: "fill" | "stroke", colour: string, opacity?: number) => Record<string, string | number>} */
export function paint(name, colour, opacity = 1) {
  if (colour === "none" || colour.startsWith("url(")) return { [name]: colour.replaceAll('"', "") };
  const { hex, alpha } = plainColour(colour);
  return { [name]: hex, ...(alpha * opacity < 1 && { [`${name}-opacity`]: alpha * opacity }) };
}

/**
 * @param {string} image A computed `background-image`.
 * @param {DOMRect} box
 * @returns {SVGElement | undefined} Nothing, unless it is a linear gradient.
 */
export function gradient(image, { x, y, width, height }) {
  const [, repeats, degrees = 180] =
    image.match(/^(repeating-)?linear-gradient\((?:(-?[\d.]+)deg)?/) ?? [];
  if (!image.includes("linear-gradient(")) return;
  const angle = (Number(degrees) * Math.PI) / 180;
  const [across, down] = [Math.sin(angle), -Math.cos(angle)];
  const length = Math.abs(width * across) + Math.abs(height * down);
  const stops = [...image.matchAll(/(\w+\([^()]*\))(?: ([\d.e-]+)(%|px))?/g)].map(
    ([, colour, at, unit], index, all) => {
      const share = at ? Number(at) / 100 : index / (all.length - 1);
      return { ...plainColour(colour), place: unit === "px" ? Number(at) : share * length };
    },
  );
  const period = repeats ? stops[stops.length - 1].place : length;
  const [x1, y1] = [x + (width - across * length) / 2, y + (height - down * length) / 2];
  const line = { x1, y1, x2: x1 + across * period, y2: y1 + down * period };
  return svg(
    "linearGradient",
    { ...line, gradientUnits: "userSpaceOnUse", spreadMethod: repeats && "repeat" },
    stops.map(({ hex, alpha, place }) =>
      svg("stop", { offset: place / period || 0, "stop-color": hex, "stop-opacity": alpha }),
    ),
  );
}
