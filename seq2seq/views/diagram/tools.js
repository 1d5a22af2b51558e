// The controls that ask the server for something: the mode, the reference, and the row of tools.

import { button, h } from "../common/dom.js";
import { t } from "../common/strings.js";
import { NO_EDITS } from "./choices.js";
import { createSlot, switcher } from "./controls.js";
import { toggleWrong } from "./edits.js";

/** @import { Choices, Choose } from "./choices.js" */
/** @import { DiagramAnswer } from "./records.js" */

/**
 * @param {Choose} choose
 * @param {(changes: Partial<Choices>) => void} edit
 * @param {<Name extends "code" | "bleu">(name: Name, choice: Choices[Name]) => void} open
 */
export function createTools(choose, edit, open) {
  /** @type {DiagramAnswer} */
  let record;
  /** @type {Choices} */
  let choices;

  const modes = createSlot("modes");
  const modeNames = new Map([
    [false, t("diagram.predicting")],
    [true, t("diagram.training")],
  ]);
  const type = () => choose({ reference: field.value }, { merge: true });
  /** @type {HTMLInputElement} */
  const field = h("input", {
    name: "reference",
    spellcheck: "false",
    autocomplete: "off",
    oninput: (event) => event.isComposing || type(),
    oncompositionend: type,
  });
  const reference = h("label.reference", {}, h("span", {}, t("diagram.reference")), field);

  /** @type {(name: string, onclick: () => void) => HTMLElement} */
  const tool = (name, onclick) => button(t(`diagram.tool.${name}`), onclick, { name });
  const toggles = {
    wrong: tool("wrong", () => edit(toggleWrong(choices, record.figure, choices.wrong?.[0] ?? 0))),
    code: tool("code", () => open("code", choices.code ? null : "sentence")),
    bleu: tool("bleu", () => open("bleu", choices.bleu ? null : 2)),
  };
  const restore = tool("restore", () => edit({ ...NO_EDITS, wrong: choices.wrong }));
  const clicks = h("span.hint");

  return {
    above: modes.element,
    below: [h("div.tools", {}, Object.values(toggles), restore, clicks), reference],

    /** @type {(answer: DiagramAnswer, chosen: Choices) => void} */
    show(answer, chosen) {
      [record, choices] = [answer, chosen];
      const { training, hidden, pointed, bleu } = choices;
      modes.show([training], () =>
        switcher("mode", modeNames, training, (next) => edit({ training: next })),
      );
      for (const name of /** @type {const} */ (["wrong", "code", "bleu"])) {
        toggles[name].ariaPressed = String(choices[name] !== null);
      }
      restore.hidden = !hidden.length && !pointed;
      clicks.textContent = t(
        record.figure.columns[0].attention ? "diagram.clicks.attention" : "diagram.clicks",
      );
      reference.hidden = !training && !bleu;
      if (document.activeElement !== field) field.value = choices.reference || record.reference;
    },
  };
}
