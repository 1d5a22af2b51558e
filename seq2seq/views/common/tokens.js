// Drawing tokens: as labels, and as text shaded by probability.

import { h } from "./dom.js";
import { percent } from "./format.js";
import { t } from "./strings.js";

/** @import { Child } from "./dom.js" */
/** @import { Trace } from "./records.js" */

const BANDS = [0.9, 0.6, 0.3, 0]; // the lowest probability of each shade

/** @param {number} probability */
export const band = (probability) => BANDS.findIndex((lowest) => probability >= lowest);

/** @param {string} token */
export function tokenLabel(token) {
  if (/^<.+>$/.test(token)) return h("span.token.special", {}, token);
  if (token.startsWith("▁")) return h("span.token.starts-word", {}, token.slice(1));
  return h("span.token", {}, token);
}

/** @param {string} token */
export const plainToken = (token) => (token === "▁" ? "␣" : token.replace("▁", ""));

/**
 * The trace's text, exactly, with each token's span shaded and its probability under it.
 * @param {Trace} trace
 * @returns {Child}
 */
export function shadedText(trace) {
  const letters = [...trace.text]; // spans count code points
  const parts = [];
  let word;
  let place = 0;
  for (const [index, { span, token, probability }] of trace.steps.entries()) {
    const [start, end] = span;
    if (start === end) continue;
    if (start > place) parts.push(letters.slice(place, start).join(""));
    const text = letters.slice(start, end).join("");
    // A line may break between words, or anywhere in Chinese, but not between a word's tokens.
    if (start > place || !word || /\p{Script=Han}/u.test(text)) parts.push((word = h("span.word")));
    const attributes = {
      "data-step": index,
      "data-percent": Math.round(probability * 100),
      title: `${plainToken(token)}: ${percent(probability)}`,
    };
    word.append(h(`span.shade.band-${band(probability)}`, attributes, text));
    place = end;
  }
  return [parts, letters.slice(place).join("")];
}

export function legend() {
  const labels = ["≥ 90%", "60–90%", "30–60%", "< 30%"];
  const shades = labels.map((label, index) => h("span", {}, h(`i.band-${index}`), label));
  return h("p.legend.shades", {}, t("legend"), shades);
}

/**
 * About how many pixels a token takes in an SVG label, which cannot wrap or grow by itself.
 * @param {string} token
 */
export const labelWidth = (token) =>
  7.5 * plainToken(token).replace(/\p{Script=Han}/gu, "..").length;
