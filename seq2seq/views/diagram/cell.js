// One GRU cell, opened: its vectors beside the book's equations, and one unit's arithmetic.

import { h, put, svg } from "../common/dom.js";
import { t } from "../common/strings.js";
import { plainToken } from "../common/tokens.js";
import { detail, switcher } from "./controls.js";
import { path, strokes } from "./marks.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Choose } from "./choices.js" */
/** @import { OpenCell, Unrolled } from "./records.js" */

const PITCH = 10;
const HEIGHT = 30;

// In each, _{…} is a subscript.
const EQUATIONS = /** @type {const} */ ([
  ["input", "X_{t}"],
  ["old", "H_{t−1}"],
  ["reset", "R_{t} = σ(X_{t} W_{xr} + H_{t−1} W_{hr} + b_{r})"],
  ["update", "Z_{t} = σ(X_{t} W_{xz} + H_{t−1} W_{hz} + b_{z})"],
  ["candidate", "H̃_{t} = tanh(X_{t} W_{xh} + (R_{t} ⊙ H_{t−1}) W_{hh} + b_{h})"],
  ["new", "H_{t} = Z_{t} ⊙ H_{t−1} + (1 − Z_{t}) ⊙ H̃_{t}"],
]);

/** @param {string} source */
const formula = (source) =>
  source.split(/_\{(.*?)\}/).map((piece, index) => (index % 2 ? h("sub", {}, piece) : piece));

/** @param {number} value */
const signed = (value) => value.toFixed(2).replace("-", "−");

/** @type {(name: string, values: number[], width: number) => SVGElement} */
function strip(name, values, width) {
  const gate = name === "reset" || name === "update"; // from 0 to 1, where the rest go both ways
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

/** @type {(cell: OpenCell, figure: Unrolled, choose?: Choose) => Child} */
export function cellView(cell, { bidirectional, embed_size }, choose) {
  const { place } = cell;
  const count = cell.new.length;
  const width = Math.max(count, cell.input.length) * PITCH;
  const readings = EQUATIONS.map(() => h("span.reading"));
  const arithmetic = h("span.formula");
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
    EQUATIONS.forEach(([name], row) =>
      put(readings[row], name !== "input" && signed(cell[name][unit])),
    );
    const [kept, old, candidate] = [cell.update, cell.old, cell.candidate].map((values) =>
      signed(values[unit]),
    );
    put(
      arithmetic,
      `${kept} × ${old} + (1 − ${kept}) × ${candidate} = `,
      h("b", {}, signed(cell.new[unit])),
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
  const values = { token: plainToken(cell.token), size: cell.input_size, embed: embed_size };
  const rows = h(
    "div.vectors",
    { onpointermove: point, onpointerdown: point },
    EQUATIONS.map(([name, equation], row) =>
      h(
        "div.vector",
        { "data-vector": name },
        h(
          "div",
          {},
          h("b", {}, t(`diagram.cell.${name}`)),
          h("small", {}, t(`diagram.cell.${name}.${name === "input" ? input : "hint"}`, values)),
        ),
        h("span.formula", {}, formula(equation)),
        strip(name, cell[name], width),
        readings[row],
      ),
    ),
  );
  // It opens on the unit that mixes old and new most evenly, whose arithmetic says the most.
  const lopsided = cell.update.map((kept) => Math.abs(kept - 0.5));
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
      bidirectional &&
      place.side === "encoder" &&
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
    h("p.hint", {}, t("diagram.cell.note", { shown: count, units: cell.units })),
  );
}
