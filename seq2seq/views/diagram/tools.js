// The controls that ask for another record: the mode, the reference, and the row of tools.

import { button, h } from "../common/dom.js";
import { problemView } from "../common/notes.js";
import { t } from "../common/strings.js";
import { typing } from "../common/typing.js";
import { createSlot, switcher } from "./controls.js";

/** @import { Choices, Choose } from "./choices.js" */
/** @import { DiagramAnswer } from "./records.js" */

/**
 * @param {Choose} choose
 * @param {(changes: Partial<Choices>) => void} edit
 * @param {<Name extends "code" | "bleu">(name: Name, choice: Choices[Name]) => void} open
 * @param {boolean} live whether a server answers
 * @param {() => string | null} [language] the reference's
 */
export function createTools(choose, edit, open, live, language) {
  /** @type {Choices} */
  let choices;

  const modes = createSlot("modes");
  const modeNames = new Map([
    [false, t("diagram.predicting")],
    [true, t("diagram.training")],
  ]);
  const typed = typing(() => choose({ reference: field.value }, { merge: true }), language);
  /** @type {HTMLInputElement} */
  const field = h("input", {
    name: "reference",
    readonly: !live,
    spellcheck: "false",
    autocomplete: "off",
    ...typed.listeners,
  });
  const reference = h(
    "label.reference",
    {},
    h("span", {}, t(live ? "diagram.reference" : "diagram.bleu.label")),
    field,
  );

  /** @type {(name: string, onclick: () => void) => HTMLElement} */
  const tool = (name, onclick) => button(t(`diagram.tool.${name}`), onclick, { name });
  const toggles = {
    wrong: tool("wrong", () => edit({ mistake: !choices.mistake && !choices.wrong, wrong: null })),
    code: tool("code", () => open("code", choices.code ? null : "sentence")),
    bleu: tool("bleu", () => open("bleu", choices.bleu ? null : 2)),
  };
  const restore = tool("restore", () => edit({ hidden: [], pointed: null }));
  const problem = createSlot();
  const clicks = h("span.hint", { hidden: !live });

  return {
    above: modes.element,
    below: [
      h("div.tools", {}, Object.values(toggles), restore, clicks),
      reference,
      problem.element,
    ],

    /** @type {(record: DiagramAnswer, chosen: Choices) => void} */
    show(record, chosen) {
      choices = chosen;
      const { training, hidden, pointed, wrong, mistake, code, bleu } = choices;
      modes.show([training], () =>
        switcher("mode", modeNames, training, (next) => edit({ training: next })),
      );
      toggles.wrong.ariaPressed = String(mistake || wrong !== null);
      toggles.code.ariaPressed = String(code !== null);
      toggles.bleu.ariaPressed = String(bleu !== null);
      restore.hidden = !hidden.length && !pointed;
      clicks.textContent = t(
        record.figure.columns[0].attention ? "diagram.clicks.attention" : "diagram.clicks",
      );
      reference.hidden = !training && !bleu;
      const { refused } = record;
      problem.show([refused?.error], () => refused && problemView(refused));
      const isBeingCleared = choices.reference === "" && document.activeElement === field;
      typed.show(field, isBeingCleared ? "" : choices.reference || record.reference);
    },
  };
}
