// Everything that can be changed, and the box for one's own pairs.

import { button, controls, h, hint } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { valueLabel } from "../../train/labels.js";
import { dropdown } from "../controls.js";
import { setup } from "../setup.js";
import { follow, redraw, refresh, state, update } from "../store.js";
import { editPairs, session, start } from "./session.js";
import { choicesOf, comparable, knobs, tasks, trial } from "./trial.js";

/** @import { Value } from "../../train/records.js" */

/** @type {(label: string, name: string, options: () => [Value, string][], read: () => Value) => HTMLElement} */
function picker(label, name, options, read) {
  /** @param {string} json */
  function choose(json) {
    const changes = { ...state.trial, [name]: JSON.parse(json) };
    if (name === "setting") delete changes.value;
    update({ trial: changes });
    start();
  }
  const encoded = () => options().map(([value, text]) => [JSON.stringify(value), text]);
  return dropdown(label, `train-${name}`, encoded, () => JSON.stringify(read()), choose);
}

/** @type {(name: string, without?: Value) => [Value, string][]} */
const valuesOf = (name, without) =>
  choicesOf(name)
    .filter((value) => value !== without)
    .map((value) => [value, valueLabel(name, value)]);

/** @type {(label: string, name: string) => HTMLElement} */
const sharedPicker = (label, name) =>
  picker(
    label,
    name,
    () => valuesOf(name),
    () => trial().shared[name],
  );

export function settingsForm() {
  const task = picker(
    t("train.task"),
    "task",
    () => tasks().map((name) => [name, t(`task.${name}`)]),
    () => trial().task,
  );
  const setting = picker(
    t("train.compare"),
    "setting",
    () => comparable().map((name) => [name, t(`knob.${name}`)]),
    () => trial().setting,
  );
  const second = picker(
    t("train.second"),
    "value",
    () => valuesOf(trial().setting, trial().shared[trial().setting]),
    () => trial().value,
  );
  const shared = knobs().map((name) => {
    const node = h("div", { title: name }, sharedPicker(t(`knob.${name}`), name));
    return follow(node, () => node.classList.toggle("series-0", name === trial().setting));
  });
  second.classList.add("series-1");
  return h(
    "div.train-settings",
    {},
    h("div.knobs.wide", {}, task, setting, second),
    hint("train.shared"),
    h("div.knobs", {}, shared),
  );
}

export function pairsForm() {
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea.boxed", {
    name: "train-pairs",
    spellcheck: "false",
    "aria-label": t("task.pairs"),
    placeholder: t("train.pairs.placeholder"),
    oninput: () => {
      editPairs(box.value);
      refresh();
    },
  });
  box.value = session.draft;
  const submit = button(t("train.pairs.submit"), start, { id: "train-pairs" });
  const limit = setup.limits.MAX_OWN_PAIRS_CHARACTERS.toLocaleString();
  return h(
    "div.train-pairs",
    {},
    box,
    controls(
      follow(submit, () => (submit.disabled = !session.draft.trim())),
      hint("train.pairs.hint", { limit }),
    ),
    redraw(
      h("div", { lang: "en" }),
      () => session.notes,
      (notes) => notes.map((note) => h("p.note", {}, note)),
    ),
  );
}
