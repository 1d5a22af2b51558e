// The encoder and decoder unrolled over one sentence, as SVG.

import { put, svg } from "../common/dom.js";
import { t } from "../common/strings.js";
import { attentionFlows, attentionRail } from "./attention.js";
import { stepColumn } from "./decoder.js";
import { handOver, sourceColumn } from "./encoder.js";
import { layOut } from "./layout.js";
import { box, group, path, text } from "./marks.js";

/** @import { Attributes, Child } from "../common/dom.js" */
/** @import { Lane, Layout } from "./layout.js" */
/** @import { Edits, Side, Unrolled } from "./records.js" */

/**
 * @typedef {object} Sheet What every drawing function needs.
 * @property {Unrolled} figure
 * @property {Edits} edits
 * @property {Layout} layout
 * @property {(keys: string[], node: SVGElement) => SVGElement} part
 *   marks a node as one that playback reveals and lights, by any of these keys
 * @property {(action: string, label: string) => Attributes} offer makes a node a button
 */

const TITLE_WIDTH = { bare: 90, whole: 250 };

/**
 * With `interactive`, what can be clicked has a `data-action` such as "cell:encoder:0:3".
 * @param {Unrolled} figure
 * @param {Edits} edits
 * @param {boolean} interactive
 */
export function drawFigure(figure, edits, interactive) {
  const layout = layOut(figure);
  /** @type {{ node: SVGElement, keys: string[] }[]} */
  const parts = [];
  /** @type {Sheet} */
  const sheet = {
    figure,
    edits,
    layout,
    part(keys, node) {
      parts.push({ node, keys });
      return node;
    },
    offer: (action, label) =>
      interactive
        ? { "data-action": action, role: "button", tabindex: -1, "aria-label": label }
        : {},
  };
  const { width, height, encoderRight, decoderLeft } = layout;
  const halves = [
    half(sheet, "encoder", 0, encoderRight),
    half(sheet, "decoder", decoderLeft, width),
  ];
  const sources = layout.sourceLanes.map(() => group("", {}));
  const steps = layout.stepLanes.map((_, step) => group("", { "data-column": step }));
  const hatchingId = `hatching-${Math.random().toString(36).slice(2)}`; // a page may have many figures
  const flows = group("flows", {});
  /** @type {number | undefined} */
  let attending;
  const element = svg(
    "svg",
    {
      class: figure.additive ? "machine additive" : "machine",
      viewBox: `0 0 ${width} ${height}`,
      style: `--width:${width}px;--height:${height}px;--least:${layout.leastScale}`,
      fill: `url(#${hatchingId})`, // for padding to inherit
      role: "group",
      "aria-label": t("diagram.title"),
    },
    hatching(hatchingId),
    halves.map(({ ground, title }) => [ground, title]),
    figure.columns[0].attention && attentionRail(sheet),
    flows,
    group("encoder", {}, sources),
    handOver(sheet),
    group("decoder", {}, steps),
    rowNames(sheet),
  );
  return {
    element,
    layout,
    parts,
    /** @param {number | undefined} step */
    showAttention(step) {
      if (step === attending) return;
      attending = step;
      flows.replaceChildren(...(step === undefined ? [] : attentionFlows(sheet, step)));
      steps.forEach((column, index) => column.classList.toggle("attending", index === step));
    },
    /**
     * Marks only the step that is playing, as a class on the whole figure would restyle all of it.
     * @param {number | undefined} step
     */
    showStepping(step) {
      flows.classList.toggle("stepping", step !== undefined);
      steps.forEach((column, index) => column.classList.toggle("stepping", index === step));
    },
    /**
     * Where a part stands; with no part, where the two halves meet.
     * @param {string} key
     */
    locate(key = "") {
      const [kind, ...place] = key.split(":");
      if (["", "state", "start"].includes(kind)) return layout.stateX;
      const lanes = ["source", "encoder"].includes(kind) ? layout.sourceLanes : layout.stepLanes;
      return lanes[Number(place.at(-1))].x;
    },
    /**
     * Draws the columns between two places, so a long sentence costs no more than a short one.
     * It goes `ahead` beyond each, and says whether any were new.
     * @type {(left: number, right: number, ahead: number) => boolean}
     */
    reveal(left, right, ahead) {
      const before = parts.length;
      /** @type {(node: Element, lane: Lane) => boolean} */
      const due = (node, lane) =>
        !node.firstChild && left - ahead < lane.right && lane.left < right + ahead;
      sources.forEach(
        (node, step) => due(node, layout.sourceLanes[step]) && put(node, sourceColumn(sheet, step)),
      );
      steps.forEach(
        (node, step) => due(node, layout.stepLanes[step]) && put(node, stepColumn(sheet, step)),
      );
      for (const { title, start, end } of halves) {
        const x = Math.max(start, Math.min(left, end - TITLE_WIDTH.bare)); // it stays in view
        title.setAttribute("transform", `translate(${x - start})`);
        title.classList.toggle("cramped", end - x < TITLE_WIDTH.whole);
      }
      return parts.length > before;
    },
  };
}

/** @param {string} id */
function hatching(id) {
  const tile = {
    width: 6,
    height: 6,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  return svg("pattern", { id, ...tile }, path("hatch", "M3 0v6"));
}

/**
 * The tinted ground and the title of the encoder or the decoder.
 * @param {Sheet} sheet
 * @param {Side} side
 * @param {number} start
 * @param {number} end
 */
function half({ figure, layout: { height } }, side, start, end) {
  const facts = t(figure.bidirectional ? "diagram.facts.both" : "diagram.facts", {
    cell: figure.cell.toUpperCase(),
    layers: figure.encoder.length,
    units: figure.encoder_hiddens,
  });
  const other = t("diagram.facts.decoder", {
    layers: figure.decoder.length,
    units: figure.num_hiddens,
  });
  const reversed = side === "encoder" && figure.reversed ? ".reversed" : "";
  const job = svg("tspan", { class: "job", dx: 8 }, t(`diagram.${side}.job${reversed}`));
  const title = group(
    side,
    {},
    text("heading", start + 14, 19, [t(`diagram.${side}`), job]),
    side === "encoder" && text("facts", start + 14, 40, facts),
    side === "encoder" && figure.bridged && text("facts", start + 14, 55, other),
  );
  const ground = box(`ground ${side}`, (start + end) / 2, height / 2, end - start, height);
  return { ground, title, start, end };
}

/** @type {(sheet: Sheet) => Child} */
function rowNames({ figure, layout: { rows, encoderRight, decoderLeft } }) {
  const names = {
    output: rows.output,
    ...(figure.loss === null
      ? { probability: rows.chart }
      : { label: rows.label, loss: rows.loss, weight: rows.weight }),
    input: rows.input,
  };
  return [
    Object.entries(names).map(([name, y]) =>
      text("row-name", decoderLeft - 6, y, t(`diagram.row.${name}`)),
    ),
    text("row-name after", encoderRight + 6, rows.mask, t("diagram.row.mask")),
  ];
}
