// What each run makes of a few sources, with the parts that are already right picked out.

import { h } from "../common/dom.js";
import { t } from "../common/strings.js";
import { runLabel } from "./labels.js";

/** @import { Experiment } from "./records.js" */

// A word, or one digit, Chinese character or mark; each with the space before it.
const PART = /\s*(?:(?:(?!\p{Script=Han})[\p{L}\p{M}])+|\S)/gu;

/** @param {string} text */
const partsOf = (text) => text.match(PART) ?? [];

/**
 * The places in `parts` of its longest common subsequence with `wanted`.
 * @type {(parts: string[], wanted: string[]) => number[]}
 */
function rightPlaces(parts, wanted) {
  /** @type {number[][]} For each prefix of `wanted`, the best so far. */
  let best = [[], ...wanted.map(() => [])];
  for (const [place, part] of parts.entries()) {
    const before = best;
    best = [[]];
    for (const [index, other] of wanted.entries()) {
      const options = [before[index + 1], best[index]];
      if (part.trim() === other.trim()) options.push([...before[index], place]);
      best.push(options.reduce((a, b) => (b.length > a.length ? b : a)));
    }
  }
  return best[wanted.length];
}

/** @type {(output: string, target: string) => HTMLElement} */
function attempt(output, target) {
  const right = rightPlaces(partsOf(output), partsOf(target));
  const parts = partsOf(output).map((part, place) =>
    h(right.includes(place) ? "span.right" : "span", {}, part),
  );
  const mark = output === target && h("span.tick", { title: t("train.right") }, "✓");
  return h("div.attempt", { title: output }, h("span.output", {}, parts), mark);
}

/** @type {(record: Experiment, position: number) => HTMLElement} */
export function samplesView(record, position) {
  const head = h(
    "div.sample.head",
    {},
    h("span.eyebrow", {}, t("train.samples")),
    record.runs.map((_, index) => h(`span.eyebrow.series-${index}`, {}, runLabel(record, index))),
  );
  const rows = record.samples.map(({ source, target, held_out }, row) =>
    h(
      "div.sample",
      {},
      h(
        "div",
        {},
        h("p", {}, source, h("small", {}, t(held_out ? "train.unseen" : "train.seen"))),
        h("p.hint", {}, target),
      ),
      record.runs.map(({ frames }, index) =>
        h(`div.series-${index}`, {}, attempt(frames[position]?.translations[row] ?? "", target)),
      ),
    ),
  );
  return h("div.train-samples", {}, head, rows);
}
