// The Compare tab.

import { button, controls, h, hint } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { legend } from "../../common/tokens.js";
import { cardView } from "../../compare/card.js";
import { judgementView } from "../../compare/judgement.js";
import { traceView } from "../../compare/trace.js";
import { choice, dropdown, panel, textField, toggle } from "../controls.js";
import { feed } from "../feed.js";
import { model, modelOptions } from "../models.js";
import { currentText, sentenceRequest, withText } from "../sentence.js";
import { setup } from "../setup.js";
import { showWhen, state, update } from "../store.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { State } from "../fields.js" */

const LONG_ENGLISH =
  "My neighbor told me yesterday that her son had found a new job in a small town near the sea.";

export const compareTab = () => [
  sideBySidePanel(),
  judgePanel(),
  panel(
    "card",
    feed(() => ({ view: "card", model: state.model }), cardView),
  ),
];

const sourceLanguage = () => model().source_language;

/** The classic model against attention; or one's own model against its likeliest rival. */
function defaultPair() {
  if (setup.models.some(({ name, bundled }) => bundled && name === state.model)) {
    return { leftModel: "en-fr-classic", rightModel: "en-fr", longText: LONG_ENGLISH };
  }
  return { leftModel: state.model, rightModel: rival() ?? state.model, longText: currentText() };
}

/** Another of the host's own models, if this is one; or else the nearest bundled model. */
function rival() {
  const hosts = setup.models.filter(({ bundled }) => !bundled).map(({ name }) => name);
  if (hosts.length > 1 && hosts.includes(state.model))
    return hosts.find((name) => name !== state.model);
  const readers = setup.models.filter(
    ({ languages: [source] }) => source === (sourceLanguage() ?? "en"),
  );
  const { target_language } = model();
  return (readers.find(({ languages: [, target] }) => target === target_language) ?? readers[0])
    ?.name;
}

/** @param {"leftModel" | "rightModel" | "longText"} name */
const chosen = (name) => state[name] ?? defaultPair()[name];

/** @type {(name: string, read: () => string, changes: (text: string) => Partial<State>) => HTMLElement} */
const sourceField = (name, read, changes) =>
  textField(
    "textarea.boxed",
    { name, rows: 2, "aria-label": t("source"), placeholder: t("placeholder") },
    read,
    changes,
    sourceLanguage,
  );

function sideBySidePanel() {
  /** @type {(mode: string, ...children: Child[]) => HTMLElement} */
  const inMode = (mode, ...children) =>
    showWhen(() => state.compare === mode, h("div", {}, children));
  /** @type {(name: string, control: Child, read: () => { model: string, text: string }) => HTMLElement} */
  const column = (name, control, read) =>
    h(
      "div.column",
      { "data-result": name },
      control,
      feed(() => ({ view: "trace", drifting: state.drifting, ...read() }), traceView),
    );
  /** @param {"leftModel" | "rightModel"} name */
  function modelColumn(name) {
    const picker = dropdown(
      t("model"),
      name,
      () => modelOptions(chosen(name)),
      () => chosen(name),
      (value) => update({ [name]: value }),
    );
    return column(name, picker, () => ({ model: chosen(name), text: chosen("longText") }));
  }
  /** @type {typeof sourceField} */
  const textColumn = (name, read, changes) =>
    column(name, sourceField(name, read, changes), () => ({ model: state.model, text: read() }));
  const otherText = () => state.otherText ?? model().examples[1]?.source ?? "";
  function useMine() {
    // The default pair reads English. Models that the visitor has chosen stay.
    const isMissing = sourceLanguage() !== "en" && chosen("leftModel") !== state.model;
    const rightModel = state.rightModel ?? (isMissing ? state.model : null);
    update({ longText: currentText(), rightModel });
  }
  return panel(
    "side-by-side",
    controls(
      choice(t("tab.compare"), "compare", { models: "two_models", sentences: "two_sentences" }),
      toggle(t("drifting"), "drifting"),
    ),
    showWhen(() => state.drifting, hint("drifting.hint")),
    showWhen(() => model().book?.drifting, hint("drifting.always")),
    inMode(
      "models",
      sourceField(
        "longText",
        () => chosen("longText"),
        (longText) => ({ longText }),
      ),
      controls(button(t("use_mine"), useMine)),
      h("div.columns", {}, modelColumn("leftModel"), modelColumn("rightModel")),
    ),
    inMode(
      "sentences",
      h(
        "div.columns",
        {},
        textColumn("text", currentText, withText),
        textColumn("otherText", otherText, (text) => ({ otherText: text })),
      ),
    ),
    legend(),
  );
}

function judgePanel() {
  const yours = () =>
    state.yours ?? model().examples.find(({ source }) => source === currentText())?.target ?? "";
  const yoursField = textField(
    "textarea.boxed",
    { name: "yours", rows: 2 },
    yours,
    (text) => ({ yours: text }),
    () => model().target_language,
  );
  /** @type {(key: string, field: Child) => HTMLElement} */
  const labelled = (key, field) => h("label", {}, h("span.eyebrow", {}, t(key)), field);
  const request = () => ({ ...sentenceRequest("judge"), translation: yours() });
  return panel(
    "judge",
    h(
      "div.columns",
      {},
      labelled("source", sourceField("judged", currentText, withText)),
      labelled("yours", yoursField),
    ),
    showWhen(() => yours().trim(), h("div", {}, feed(request, judgementView))),
  );
}
