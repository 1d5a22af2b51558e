// The Translate tab. Its panels draw the same reply as the translation does.

import { button, controls, h, hint, range } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { isPlain } from "../../diagram/choices.js";
import { createDiagram, requestFields } from "../../diagram/diagram.js";
import { download } from "../../figure/save.js";
import { attentionView } from "../../translate/attention.js";
import { sentenceMasksView } from "../../translate/masks.js";
import { stepsView } from "../../translate/steps.js";
import { treeView } from "../../translate/tree.js";
import { dropdown, panel, stepsSlider } from "../controls.js";
import { Query, resultOf, troubleOf, watch } from "../feed.js";
import { model } from "../models.js";
import { aboutTranslation, translated, translation } from "../sentence.js";
import { setup } from "../setup.js";
import { makeShareable } from "../share/menu.js";
import { follow, forNewSentence, showWhen, state, update } from "../store.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { Trace } from "../../common/records.js" */

/** @param {(trace: Trace) => Child} view */
const ofTrace = (view) =>
  resultOf(translation, ({ trace }) => (trace?.steps.length ? view(trace) : nothingYet()));

const nothingYet = () => h("p.hint.empty", {}, t("nothing_yet"));

export const translateTab = () => [
  diagramCard(),
  stepsPanel(),
  masksPanel(),
  panel("attention", ofTrace(attentionView)),
  panel("tree", ofTrace(treeView)),
];

/** The diagram holds a text field and a place in its playback, so it stays through every reply. */
function diagramCard() {
  const query = new Query(() => aboutTranslation("diagram", requestFields(state.diagram)), {
    known: () => isPlain(state.diagram) && translated()?.diagram,
  });
  const { element, show } = createDiagram({
    choose: (changes, options) =>
      element.isConnected &&
      update(
        { diagram: { ...state.diagram, ...changes } },
        options?.merge ? String(Object.keys(changes)) : undefined,
      ),
    language: () => model().target_language,
  });
  const node = h("div.diagram-place");
  /** @type {{ record?: Parameters<typeof show>[0], choices?: object }} */
  let shown = {};
  function draw() {
    const [record, choices] = [query.result ?? shown.record, state.diagram];
    if (!record || (record === shown.record && choices === shown.choices)) return;
    if (!shown.record) node.append(element);
    shown = { record, choices };
    show(record, choices);
  }
  const hasSteps = () => !translation.reply || translated()?.trace?.steps.length;
  watch(node, query, draw, ".viewport");
  const card = h("div", {}, troubleOf(query), node);
  makeShareable("diagram", card, t("diagram.title"));
  return showWhen(hasSteps, card);
}

/** The visitor chose the last token of each prefix. A later choice may have overwritten it. */
function changedSteps() {
  const current = state.forced.at(-1) ?? [];
  return state.forced
    .filter((prefix) => prefix.every((token, step) => token === current[step]))
    .map((prefix) => prefix.length - 1);
}

/** @type {(forced: number[][], beam?: number | null) => void} */
const searchAgain = (forced, beam = state.beam) => update({ ...forNewSentence(), forced, beam });

function stepsPanel() {
  const force = (/** @type {number[]} */ prefix) => searchAgain([...state.forced, prefix]);
  const beamSize = () => state.beam ?? model().beam_size;
  const beams = range(setup.limits.MAX_BEAM_SIZE).map((index) => [
    index + 1,
    index ? t("beam", { size: index + 1 }) : t("greedy"),
  ]);
  const undo = button(t("undo"), () => searchAgain(state.forced.slice(0, -1)), {
    id: "undo",
  });
  const save = button(t("download"), downloadTrace);
  return panel(
    "steps",
    ofTrace((trace) => stepsView(trace, { changed: changedSteps(), force })),
    controls(
      dropdown(
        t("search"),
        "beam",
        () => beams,
        beamSize,
        (value) => searchAgain(state.forced, Number(value)),
      ),
      follow(undo, () => (undo.disabled = !state.forced.length)),
      follow(save, () => (save.disabled = !translation.isFresh || !translated()?.trace)),
      showWhen(() => beamSize() > 1, hint("beam.hint")),
    ),
  );
}

function masksPanel() {
  function lengths() {
    const { trace, masks } = translated() ?? {};
    const longest = Math.max(trace?.steps.length ?? 0, trace?.source_tokens.length ?? 0);
    return { used: masks?.num_steps, longest };
  }
  return panel(
    "sentence-masks",
    controls(stepsSlider("numSteps", lengths, setup.limits.MAX_NUM_STEPS)),
    resultOf(translation, ({ masks }) => (masks ? sentenceMasksView(masks) : nothingYet())),
  );
}

function downloadTrace() {
  const json = JSON.stringify(translated()?.trace, null, 2);
  download(new Blob([json], { type: "application/json" }), "trace.json");
}
