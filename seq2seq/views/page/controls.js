// Controls. Each shows a part of the state, and changes it only through the store.

import { button, h, hint } from "../common/dom.js";
import { t } from "../common/strings.js";
import { typing } from "../common/typing.js";
import { makeShareable } from "./share/menu.js";
import { endGesture, follow, redraw, state, update } from "./store.js";

/** @import { Attributes, Child } from "../common/dom.js" */
/** @import { State } from "./fields.js" */

const LONG_DELETION = 12; // characters; more than a word

/**
 * @param {"input" | "input.short" | "textarea" | "textarea.boxed"} selector
 * @param {Attributes} attributes
 * @param {() => string} read
 * @param {(text: string) => Partial<State>} changes
 * @param {() => string | null} [language] What is being typed.
 */
export function textField(selector, attributes, read, changes, language) {
  let erased = 0; // the length of the selection that the next edit replaces
  function write() {
    // Replacing or deleting much starts a new step, so Back brings it back.
    if (erased > LONG_DELETION || read().length - field.value.length > LONG_DELETION) endGesture();
    erased = 0;
    update(changes(field.value), field);
  }
  const { listeners, show } = typing(write, language);
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const field = h(selector, {
    spellcheck: "false",
    autocomplete: "off",
    ...attributes,
    onbeforeinput: () => (erased ||= (field.selectionEnd ?? 0) - (field.selectionStart ?? 0)),
    ...listeners,
    onblur: endGesture,
  });
  return follow(field, () => show(field, read()));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {() => number[]} read Gives the value, the lowest and the highest.
 * @param {(value: number) => Partial<State>} changes
 */
export function slider(label, name, read, changes) {
  const output = h("output");
  const oninput = () => update(changes(input.valueAsNumber), input);
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "range",
    name,
    "aria-label": label,
    oninput,
    onpointerdown: endGesture,
  });
  follow(input, () => {
    [output.value, input.min, input.max] = read().map(String);
    input.value = output.value;
  });
  return h("label.control", {}, h("span", {}, label), input, output);
}

/**
 * A num_steps that the server chooses until the slider is moved.
 * @param {"numSteps" | "lossSteps"} name
 * @param {() => { used?: number, longest?: number }} read `longest` is a sentence's length.
 * @param {number} limit
 */
export function stepsSlider(name, read, limit) {
  let highest = 40; // it only grows, or the thumb would jump under the pointer
  function bounds() {
    const { used, longest = 0 } = read();
    const value = state[name] ?? used ?? 1;
    highest = Math.min(limit, Math.max(highest, value, longest + 10));
    return [value, 1, highest];
  }
  const reset = button(t("automatic"), () => update({ [name]: null }), { "data-reset": name });
  return [
    slider("num_steps", name, bounds, (value) => ({ [name]: value })),
    follow(reset, () => (reset.disabled = state[name] === null)),
  ];
}

/** @type {(label: string, name: "masked" | "drifting" | "bookLoss") => HTMLElement} */
export function toggle(label, name) {
  const onchange = () => update({ [name]: input.checked });
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", role: "switch", name, onchange });
  follow(input, () => (input.checked = state[name]));
  return h("label.control", {}, input, h("span", {}, label));
}

/**
 * A row of buttons.
 * @param {string} label
 * @param {keyof State} name
 * @param {Record<string, string>} options Maps each value to its label's key.
 * @param {() => unknown} read Gives the value that is in effect.
 */
export function choice(label, name, options, read = () => state[name]) {
  const buttons = Object.entries(options).map(([value, key]) => {
    const node = h("button", { onclick: () => update({ [name]: value }) }, t(key));
    return follow(node, () => (node.ariaPressed = String(read() === value)));
  });
  return h("div.choice", { role: "group", "aria-label": label }, buttons);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {() => (string | number)[][]} options Gives [value, label] pairs.
 * @param {() => string | number} read
 * @param {(value: string) => unknown} choose
 */
export function dropdown(label, name, options, read, choose) {
  /** @type {HTMLSelectElement} */
  const select = h("select", { name, "aria-label": label, onchange: () => choose(select.value) });
  redraw(select, options, (pairs) => pairs.map(([value, text]) => h("option", { value }, text)));
  return follow(
    h("label.control", {}, h("span", {}, label), select),
    () => (select.value = String(read())),
  );
}

/**
 * One question, folded or open. Its title and hint are the strings `${id}` and `${id}.hint`.
 * @param {string} id
 * @param {Child[]} children
 */
export function panel(id, ...children) {
  /** @param {boolean} isOpen */
  function record(isOpen) {
    const others = state.open.filter((other) => other !== id);
    if (isOpen !== state.open.includes(id)) update({ open: isOpen ? [...others, id] : others });
  }
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault(); // the toggle event comes late, when a reply may have refreshed the page
    record(!node.open);
  }
  const body = h("div.panel-body", {}, hint(`${id}.hint`), children);
  makeShareable(id, body);
  /** @type {HTMLDetailsElement} */
  const node = h(
    "details.panel",
    { id, ontoggle: () => record(node.open) },
    h("summary", { onclick }, h("h2", {}, t(id))),
    body,
  );
  return follow(node, () => (node.open = state.open.includes(id)));
}
