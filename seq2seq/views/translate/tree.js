// The beam search: a column for each step, with its candidates from best to worst.

import { h, hint, scroller, svg } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { t } from "../common/strings.js";
import { labelWidth, plainToken } from "../common/tokens.js";

/** @import { Trace } from "../common/records.js" */

const [GAP, ROW_HEIGHT, BOX_HEIGHT, NUMBER_WIDTH] = [30, 34, 26, 58];

/** @param {Trace} trace */
export function treeView({ tree }) {
  if (!tree.length) return hint("tree.greedy");
  const boxWidth =
    NUMBER_WIDTH + tree.reduce((most, { token }) => Math.max(most, labelWidth(token)), 60);
  /** @type {number[]} */
  const filled = [];
  const places = tree.map(({ step }) => {
    filled[step] = (filled[step] ?? 0) + 1;
    return { x: 2 + step * (boxWidth + GAP), y: 2 + (filled[step] - 1) * ROW_HEIGHT };
  });
  const edges = tree.map(({ parent, fate }, index) => {
    if (parent === null) return null;
    const [x1, y1] = [places[parent].x + boxWidth, places[parent].y + BOX_HEIGHT / 2];
    const [x2, y2] = [places[index].x, places[index].y + BOX_HEIGHT / 2];
    return svg("path", { class: fate, d: `M${x1},${y1} C${x2},${y1} ${x1},${y2} ${x2},${y2}` });
  });
  const boxes = tree.map(({ token, fate, log_probability, score }, index) => {
    const values = {
      token: plainToken(token),
      total: fixed(log_probability, 3),
      score: fixed(score, 3),
    };
    return svg(
      "g",
      { class: fate, transform: `translate(${places[index].x},${places[index].y})` },
      svg("title", {}, t("tree.node", values)),
      svg("rect", { width: boxWidth, height: BOX_HEIGHT, rx: 6 }),
      svg("text", { class: "label", x: 8, y: 17 }, values.token),
      svg("text", { x: boxWidth - 6, y: 17, "text-anchor": "end" }, fixed(log_probability)),
    );
  });
  const size = {
    width: filled.length * (boxWidth + GAP),
    height: Math.max(...filled) * ROW_HEIGHT,
  };
  const key = ["chosen", "kept", "pruned"].map((fate) =>
    h("span", {}, h(`i.${fate}`), t(`tree.${fate}`)),
  );
  return [
    h("p.legend", {}, key),
    scroller(
      svg("svg", { class: "tree", role: "img", "aria-label": t("tree"), ...size }, edges, boxes),
    ),
  ];
}
