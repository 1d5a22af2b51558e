// Saving a view as a file.

import { h } from "../common/dom.js";
import { layOutSheet } from "./sheet.js";
import { toVector } from "./vector.js";

const PNG_SCALE = 2;
const MOST_PIXELS = 16e6; // Safari leaves a larger canvas blank
const LONGEST_SIDE = 16_000;

/**
 * @param {HTMLElement} view
 * @param {{ name: string, title: string, captions: string[] }} words
 * @param {"svg" | "png"} format
 */
export async function saveFigure(view, { name, title, captions }, format) {
  const caption = captions.map((text) => text && h("p.hint", {}, text));
  const sheet = layOutSheet(view, h("h2", {}, title), h("div.captions", {}, caption));
  const picture = new XMLSerializer().serializeToString(toVector(sheet, title));
  sheet.remove();
  const file = new Blob([picture], { type: "image/svg+xml" });
  download(format === "svg" ? file : await toPng(file), `${name}.${format}`);
}

/** @param {Blob} vector */
async function toPng(vector) {
  const image = h("img", { src: URL.createObjectURL(vector) });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    PNG_SCALE,
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @type {(file: Blob, name: string) => void} */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
