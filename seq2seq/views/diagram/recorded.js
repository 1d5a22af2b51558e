// The diagram with no server: in a notebook, or in an exported file.

import { createDiagram, DEFAULT_CHOICES } from "./diagram.js";

/** @import { Choices } from "./choices.js" */
/** @import { RecordedDiagram } from "./records.js" */

/**
 * @param {RecordedDiagram} recorded
 * @param {Partial<Choices>} start
 * @param {(choices: Choices) => void} [onChoose]
 */
export function recordedDiagramView(recorded, start = {}, onChoose) {
  let choices = DEFAULT_CHOICES;
  const { element, show } = createDiagram({
    choose(changes) {
      choose(changes);
      onChoose?.(choices);
    },
    live: false,
  });

  /** @param {Partial<Choices>} changes */
  function choose(changes) {
    choices = { ...choices, ...changes };
    const { plain, mistaken } = choices.training ? recorded.training : recorded.predicting;
    const code = choices.code === "book" ? recorded.book : plain.code;
    const bleu = recorded.bleu[(choices.bleu ?? 1) - 1];
    show({ ...(choices.mistake ? mistaken : plain), code, bleu }, choices);
  }
  choose(start);
  return element;
}
