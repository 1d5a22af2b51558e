// The view of each record that can stand alone, by the name of its Python class.

import { h, hint, put } from "../common/dom.js";
import { shapeText } from "../common/format.js";
import { lightRelatives } from "../common/relatives.js";
import { t } from "../common/strings.js";
import { judgementView } from "../compare/judgement.js";
import { traceView } from "../compare/trace.js";
import { bleuView } from "../diagram/bleu.js";
import { cellView } from "../diagram/cell.js";
import { NO_EDITS } from "../diagram/choices.js";
import { codeView } from "../diagram/code.js";
import { createDiagram } from "../diagram/diagram.js";
import { recordedDiagramView } from "../diagram/recorded.js";
import { occlusionView } from "../inside/occlusion.js";
import { pathView, statesView } from "../inside/states.js";
import { gridView } from "../masks/grid.js";
import { lossView } from "../masks/loss.js";
import { paddingView } from "../masks/padding.js";
import { experimentView } from "../train/experiment.js";
import { attentionView } from "../translate/attention.js";
import { stepsView } from "../translate/steps.js";
import { sourceTokensView } from "../translate/translation.js";
import { treeView } from "../translate/tree.js";
import { evaluationView, plainTable, runView } from "./training.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Trace } from "../common/records.js" */
/** @import { Unrolled, Walkthrough } from "../diagram/records.js" */

/** @param {Child} detail The diagram's styles reach only what is inside it. */
const asDetail = (detail) => h("div.live-diagram.bare", {}, detail);

/** @param {Trace} trace */
function wholeTraceView(trace) {
  /** @type {(id: string, view: Child) => Child} */
  const folded = (id, view) => h("details", {}, h("summary", {}, t(id)), view);
  const parts = [
    sourceTokensView(trace),
    traceView(trace),
    stepsView(trace),
    trace.steps[0]?.attention && folded("attention", attentionView(trace)),
    trace.tree.length > 0 && folded("tree", treeView(trace)),
  ];
  return lightRelatives(h("div", {}, parts), () => trace);
}

/** @param {Unrolled} figure */
function unrolledView(figure) {
  const { element, show } = createDiagram();
  const details = { cell: null, code: null, bleu: null };
  show({ figure, edits: NO_EDITS, text: "", reference: "", ...details });
  return element;
}

/** @param {Walkthrough} walkthrough */
function walkthroughView(walkthrough) {
  const node = asDetail(null);
  /** @type {(kind: string) => HTMLElement} */
  const seek = (kind) => put(node, codeView(walkthrough, kind, null, { seek }));
  return seek("output");
}

/** @param {{ stage: string, name: string, arguments: string, inputs: number[][], outputs: number[][] }[]} calls */
function shapesView(calls) {
  const rows = calls.map(({ stage, name, arguments: given, inputs, outputs }) => [
    stage,
    given ? `${name}(${given})` : name,
    inputs.map(shapeText).join(" "),
    `→ ${outputs.map(shapeText).join(" ")}`,
  ]);
  return plainTable(rows);
}

/** @type {Record<string, (record: any) => Child>} */
export const RECORD_VIEWS = {
  Trace: wholeTraceView,
  MaskSteps: (record) => h("div.stages", {}, gridView(record)),
  LossRow: lossView,
  LossView: ({ rows }) => rows.map(lossView),
  PaddingView: paddingView,
  Shapes: shapesView,
  GateView: statesView,
  Units: statesView,
  StatePath: pathView,
  Occlusion: (record) => [hint("occlusion.hint"), occlusionView(record)],
  Judgement: judgementView,
  Experiment: experimentView,
  Unrolled: unrolledView,
  RecordedDiagram: recordedDiagramView,
  OpenCell: (cell) => asDetail(cellView(cell)),
  Walkthrough: walkthroughView,
  WorkedBleu: (worked) => asDetail(bleuView(worked, null)),
  Trainer: runView,
  Metrics: runView,
  Evaluation: evaluationView,
};
