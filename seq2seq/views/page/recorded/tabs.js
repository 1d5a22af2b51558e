// The tabs of an exported file.

import { button, controls, h, hint } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { legend } from "../../common/tokens.js";
import { traceView } from "../../compare/trace.js";
import { recordedDiagramView } from "../../diagram/recorded.js";
import { occlusionView } from "../../inside/occlusion.js";
import { statesView } from "../../inside/states.js";
import { gridView, inputView } from "../../masks/grid.js";
import { lossView } from "../../masks/loss.js";
import { paddingView } from "../../masks/padding.js";
import { experimentView } from "../../train/experiment.js";
import { attentionView } from "../../translate/attention.js";
import { sentenceMasksView } from "../../translate/masks.js";
import { stepsView } from "../../translate/steps.js";
import { treeView } from "../../translate/tree.js";
import { choice, dropdown, panel, toggle } from "../controls.js";
import { DEFAULTS } from "../fields.js";
import { makeShareable } from "../share/menu.js";
import { amend, follow, redraw, showWhen, state, update } from "../store.js";
import { ofSentence, recording, sentence, sentenceOf } from "./chosen.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { RecordedSentence } from "./records.js" */

/** @returns {Record<string, () => Child>} Only those that have something to show. */
export function recordedTabs() {
  const typed = recording.models.flatMap(({ sentences }) => sentences.map(({ typed }) => typed));
  return {
    translate: translateTab,
    masks: () => [gridPanel(), lossPanel(), paddingPanel()],
    inside: insideTab,
    ...(new Set(typed).size < typed.length && { compare: compareTab }),
    ...(Object.keys(recording.exercises).length > 0 && { train: trainTab }),
  };
}

/** @type {(id: string, draw: (found: RecordedSentence) => Child) => HTMLElement} */
const sentencePanel = (id, draw) => panel(id, ofSentence(draw));

function translateTab() {
  const place = ofSentence(({ diagram }) =>
    recordedDiagramView(diagram, state.diagram, (choices) => amend({ diagram: choices })),
  );
  place.classList.add("diagram-place");
  const card = h("div", {}, place);
  makeShareable("diagram", card, t("diagram.title"));
  return [
    card,
    sentencePanel("steps", ({ trace }) => stepsView(trace)),
    sentencePanel("sentence-masks", ({ masks }) => sentenceMasksView(masks)),
    sentencePanel("attention", ({ trace }) => attentionView(trace)),
    showWhen(
      () => sentence().trace.tree.length,
      sentencePanel("tree", ({ trace }) => treeView(trace)),
    ),
  ];
}

function gridPanel() {
  const { grids } = recording.book;
  const chosen = () => Number(Array.isArray(state.grid[0][0]));
  const names = () => ["grid.book_2d", "grid.book_3d"].map((key, index) => [index, t(key)]);
  const choose = (/** @type {string} */ index) => update({ grid: grids[Number(index)].values });
  return panel(
    "grid",
    controls(dropdown("X", "grid", names, chosen, choose)),
    redraw(h("div.stages"), chosen, (index) => [
      inputView(grids[index].values, grids[index].valid_len),
      gridView(grids[index]),
    ]),
  );
}

function lossPanel() {
  const chosen = () => {
    const { losses } = sentence();
    return losses.find(({ masked }) => masked.num_steps === state.lossSteps) ?? losses[0];
  };
  const widths = dropdown(
    "num_steps",
    "lossSteps",
    () => sentence().losses.map(({ masked }) => [masked.num_steps, masked.num_steps]),
    () => chosen().masked.num_steps,
    (value) => update({ lossSteps: Number(value) }),
  );
  function draw() {
    const both = state.bookLoss ? recording.book.loss : chosen();
    return [
      state.bookLoss && hint("loss.book.hint"),
      both[state.masked ? "masked" : "unmasked"].rows.map(lossView),
    ];
  }
  return panel(
    "loss",
    controls(
      showWhen(() => !state.bookLoss, widths),
      toggle(t("mask_on"), "masked"),
      toggle(t("loss.book"), "bookLoss"),
    ),
    ofSentence(draw, () => [state.bookLoss, state.masked, state.lossSteps]),
  );
}

function paddingPanel() {
  const pads = () => (state.pads in sentence().paddings ? state.pads : DEFAULTS.pads);
  const counts = () => Object.keys(sentence().paddings).map((count) => [count, count]);
  const choose = (/** @type {string} */ count) => update({ pads: Number(count) });
  return panel(
    "padding",
    controls(dropdown(t("pads"), "pads", counts, pads, choose)),
    ofSentence(({ paddings }) => paddingView(paddings[pads()]), pads),
  );
}

const insideTab = () => [
  panel(
    "states",
    controls(choice(t("side"), "side", { encoder: "encoder", decoder: "decoder" })),
    h("p.hint", {}, t("recorded.states"), " ", t("hidden.hint")),
    ofSentence(
      ({ states }) => statesView(states[state.side]),
      () => state.side,
    ),
  ),
  sentencePanel("occlusion", ({ occlusion }) => occlusionView(occlusion)),
];

const compareTab = () =>
  sentencePanel("side-by-side", ({ typed }) => {
    const columns = recording.models.map((model) => {
      const found = sentenceOf(model, typed);
      return found && h("div.column", {}, h("h3", {}, model.name), traceView(found.trace));
    });
    return [h("div.columns", {}, columns), legend()];
  });

function trainTab() {
  const names = Object.keys(recording.exercises);
  const chosen = () => (names.includes(state.exercise) ? state.exercise : names[0]);
  const chips = names.map((exercise) => {
    const node = button(t(`exercise.${exercise}`), () => update({ exercise }));
    return follow(node, () => (node.ariaPressed = String(exercise === chosen())));
  });
  const runs = redraw(h("div"), chosen, (name) => experimentView(recording.exercises[name]));
  const card = h("section.train", { id: "train" }, runs);
  makeShareable("train", card, t("tab.train"));
  return [
    h("div.train-exercises", { role: "group", "aria-label": t("train.exercises") }, chips),
    card,
  ];
}
