// The live diagram: the figure, its playback, and the details that open under it.

import { h } from "../common/dom.js";
import { t } from "../common/strings.js";
import { bleuView } from "./bleu.js";
import { cellView } from "./cell.js";
import { DEFAULT_CHOICES, NO_DETAILS } from "./choices.js";
import { codeView } from "./code.js";
import { createSlot, motion } from "./controls.js";
import { describeEdits, toggleHidden, togglePointed, toggleWrong } from "./edits.js";
import { createPlayer } from "./player.js";
import { sharpestStep, tellStory } from "./stages.js";
import { createTools } from "./tools.js";
import { createViewport } from "./viewport.js";

/** @import { Choices, Choose } from "./choices.js" */
/** @import { DiagramAnswer, Side } from "./records.js" */
/** @import { Stage } from "./stages.js" */

export { cleanChoices, DEFAULT_CHOICES, forNewSentence, requestFields } from "./choices.js";

/**
 * Without `choose` it plays its one record, and shows the details that the record has.
 * Unless it is `live`, it offers only the choices that a RecordedDiagram has an answer to.
 * @param {{ choose?: Choose, live?: boolean, language?: () => string | null }} actions
 *   `language` is the one that the model writes
 */
export function createDiagram({ choose, live = Boolean(choose), language } = {}) {
  /** @type {DiagramAnswer} */
  let record;
  let choices = DEFAULT_CHOICES;
  /** @type {Stage[]} */
  let stages = [];
  /** @type {number | null} */
  let aiming = null; // the step that will attend to the next source token that is clicked
  /** @type {keyof typeof details | null} */
  let opening = null; // the detail that was asked for, to scroll to when it comes

  const player = createPlayer(showStage, (stage) => choose?.({ stage }, { merge: true }));
  const viewport = createViewport(live ? act : undefined);
  const tools = choose && createTools(choose, edit, open, live, language);
  const caption = createSlot("caption");
  caption.element.ariaLive = "polite";
  const details = { bleu: createSlot(), cell: createSlot(), code: createSlot() };
  const element = h(
    "section.live-diagram",
    {
      id: live && "diagram",
      "aria-label": t("diagram.title"),
      onkeydown: ({ key }) => key === "Escape" && aim(null),
    },
    h("div.bar-above", {}, player.element, tools?.above),
    viewport.element,
    caption.element,
    tools?.below,
    Object.values(details).map((slot) => slot.element),
  );

  /** @param {Partial<Choices>} changes they show in the whole picture, so playback returns there */
  function edit(changes) {
    player.load(stages, 0);
    choose?.({ ...foundMistake(), ...changes, stage: 0 });
  }

  /** @type {<Name extends keyof typeof details>(name: Name, choice: Choices[Name]) => void} */
  function open(name, choice) {
    opening = choice ? name : null;
    // One at a time, so that it is next to the figure.
    choose?.({ ...foundMistake(), ...NO_DETAILS, [name]: choice });
  }

  /** Saves the server from looking for the same wrong token again. */
  function foundMistake() {
    const { wrong } = record.edits;
    return live && choices.mistake && wrong ? { mistake: false, wrong } : {};
  }

  /** @param {number | null} step */
  function aim(step) {
    aiming = step;
    showStage(player.position());
  }

  /** @param {string} action as `drawFigure` names them */
  function act(action) {
    const [kind, ...rest] = action.split(":");
    const [index, aimed] = [Number(rest.at(-1)), aiming];
    aim(kind === "attention" && aimed !== index ? index : null);
    if (kind === "output")
      edit({ ...toggleWrong(record.edits, record.figure, index), mistake: false });
    if (kind === "source") {
      edit(aimed === null ? toggleHidden(choices, index) : togglePointed(choices, aimed, index));
    }
    if (kind === "cell") {
      const [side, layer] = [/** @type {Side} */ (rest[0]), Number(rest[1])];
      open("cell", action === openCell() ? null : { side, layer, step: index, backward: false });
    }
  }

  function openCell() {
    const { cell } = choices;
    return cell && `cell:${cell.side}:${cell.layer}:${cell.step}`;
  }

  /** @param {string} kind */
  function seek(kind) {
    player.seek(stages.findIndex((stage) => stage.kind === kind));
  }

  /**
   * A detail closes at once, before the record that leaves it out has come.
   * @type {<Name extends keyof typeof details>(name: Name) => DiagramAnswer[Name] | null}
   */
  const shown = (name) => (!choose || choices[name] ? record[name] : null);

  /** @param {number} position */
  function showStage(position) {
    const { kind, caption: sentence } = stages[position];
    const example = aiming ?? record.edits.pointed?.[0] ?? sharpestStep(record.figure);
    const held = aiming === null ? openCell() : `attention:${aiming}`;
    viewport.light({ stages, position, example, held });
    element.classList.toggle("aiming", aiming !== null);
    element.dataset.stage = kind;
    const edited = position === 0 && aiming === null && describeEdits(record);
    const words = aiming === null ? sentence : t("diagram.aiming", { step: aiming + 1 });
    caption.show([words, edited && record.figure], () => edited || words);
    const [code, kinds] = [shown("code"), stages.map((stage) => stage.kind)];
    details.code.show(
      [code, kind, choices.code],
      () => code && codeView(code, kind, choices.code, { seek, choose, kinds }),
    );
  }

  /** Scrolls a newly opened detail into view, but never so far that the figure leaves it. */
  function reveal() {
    if (!opening || !shown(opening)) return;
    const hidden = details[opening].element.getBoundingClientRect().bottom + 20 - innerHeight;
    const top = Math.min(hidden, element.getBoundingClientRect().top - 4);
    if (top > 0) scrollBy({ top, behavior: motion() });
    opening = null;
  }

  /** @type {(answer: DiagramAnswer, chosen?: Choices) => void} */
  function show(answer, chosen = DEFAULT_CHOICES) {
    const newSentence = String(answer.figure.source) !== String(record?.figure.source);
    const moved = newSentence || chosen.stage !== choices.stage;
    if (answer.figure !== record?.figure) {
      stages = tellStory(answer.figure);
      viewport.draw(answer.figure, answer.edits, newSentence);
      aiming = null;
    }
    [record, choices] = [answer, chosen];
    tools?.show(record, choices);
    const [cell, bleu] = [shown("cell"), shown("bleu")];
    details.cell.show([cell], () => cell && cellView(cell, choose));
    details.bleu.show(
      [bleu, choices.bleu],
      () => bleu && bleuView(bleu, choices.bleu, choose, live),
    );
    player.load(stages, moved || !player.isPlaying() ? choices.stage : undefined);
    reveal();
  }

  return { element, show };
}
