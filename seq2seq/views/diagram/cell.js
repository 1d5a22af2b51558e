// One cell, opened: its vectors beside the book's equations, and one unit's arithmetic.

import { h, put, svg } from "../common/dom.js";
import { t } from "../common/strings.js";
import { plainToken } from "../common/tokens.js";
import { detail, switcher } from "./controls.js";
import { EQUATIONS } from "./equations.js";
import { path, strokes } from "./marks.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Choose } from "./choices.js" */
/** @import { OpenCell } from "./records.js" */

const PITCH = 10;
const HEIGHT = 30;

/** @param {string} source */
const formula = (source) =>
  source.split(/_\{(.*?)\}/).map((piece, index) => (index % 2 ? h("sub", {}, piece) : piece));

/** @param {number} value */
const signed = (value) => value.toFixed(2).replace("-", "−");

/** @type {(name: string, values: number[], width: number, gate: boolean) => SVGElement} */
function strip(name, values, width, gate) {
  const reach = gate ? HEIGHT - 2 : (HEIGHT / 2 - 1) / Math.max(1, ...values.map(Math.abs));
  const zero = gate ? HEIGHT - 1 : HEIGHT / 2;
  const lengths = values.map((value) => value * reach);
  return svg(
    "svg",
    {
      class: gate ? "strip gate" : "strip",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      preserveAspectRatio: "none",
    },
    name !== "input" && svg("rect", { class: "cursor", width: PITCH, height: HEIGHT }),
    path("zero", `M0 ${zero}H${width}`),
    path("values", strokes(lengths, (values.length * PITCH) / 2, PITCH, zero)),
  );
}

/** @type {(cell: OpenCell, choose?: Choose) => Child} */
export function cellView(cell, choose) {
  const { place, kind, vectors } = cell;
  const { rows: equations, gates, work } = EQUATIONS[kind];
  const count = vectors.new.length;
  const width = Math.max(count, vectors.input.length) * PITCH;
  const readings = equations.map(() => h("span.reading"));
  const arithmetic = h("span.arithmetic");
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    name: "unit",
    min: 0,
    max: count - 1,
    oninput: () => read(slider.valueAsNumber),
  });
  const unitName = h("span");

  /** @param {number} unit */
  function read(unit) {
    rows.style.setProperty("--cursor", `${unit * PITCH}px`);
    slider.value = String(unit);
    put(unitName, t("diagram.cell.unit", { unit }));
    /** @param {string} name */
    const at = (name) => signed(vectors[name][unit]);
    equations.forEach(([name], row) => put(readings[row], name !== "input" && at(name)));
    put(
      arithmetic,
      work(at).map((line) => h("span.formula", {}, line)),
    );
  }

  /** @param {PointerEvent} event */
  function point({ target, clientX }) {
    const bounds = target instanceof Element && target.closest(".strip")?.getBoundingClientRect();
    if (!bounds) return;
    const unit = Math.floor((((clientX - bounds.left) / bounds.width) * width) / PITCH);
    read(Math.max(0, Math.min(count - 1, unit)));
  }

  const input = place.layer ? "below" : place.side;
  const values = { token: plainToken(cell.token), size: cell.input_size };
  /** @param {string} name */
  const hintOf = (name) => `diagram.cell.${name}.${{ input, new: kind }[name] ?? "hint"}`;
  const rows = h(
    "div.vectors",
    { onpointermove: point, onpointerdown: point },
    equations.map(([name, equation], row) =>
      h(
        "div.vector",
        { "data-vector": name },
        h(
          "div",
          {},
          h("b", {}, t(`diagram.cell.${name}`)),
          h("small", {}, t(hintOf(name), values)),
        ),
        h("span.formula", {}, formula(equation)),
        strip(name, vectors[name], width, gates.includes(name)),
        readings[row],
      ),
    ),
  );
  // It opens on the unit that mixes old and new most evenly, whose arithmetic says the most.
  const lopsided = (vectors[gates[0]] ?? [0]).map((kept) => Math.abs(kept - 0.5));
  read(lopsided.indexOf(Math.min(...lopsided)));

  const directions = new Map([
    [false, t("diagram.direction.forward")],
    [true, t("diagram.direction.backward")],
  ]);
  const where = {
    side: t(`diagram.${place.side}`),
    layer: place.layer + 1,
    step: place.step + 1,
    token: values.token,
  };
  const heading = [
    h("h3", {}, t("diagram.cell.title", where)),
    choose &&
      cell.bidirectional &&
      switcher("direction", directions, place.backward, (backward) =>
        choose({ cell: { ...place, backward } }),
      ),
  ];
  return detail(
    `open-cell.${place.side}`,
    heading,
    choose && (() => choose({ cell: null })),
    rows,
    h("label.control.unit", {}, unitName, slider, arithmetic),
    h(
      "p.hint",
      {},
      t("diagram.cell.note", { shown: count, units: cell.units }),
      t(`diagram.cell.note.${kind}`),
    ),
  );
}
