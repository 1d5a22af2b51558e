// A whole text's translation, with one of its sentences shaded.

import { h, hint } from "../common/dom.js";
import { legend, shadedText, tokenLabel } from "../common/tokens.js";
import { t } from "../common/strings.js";

/** @import { LossView, Note, Trace } from "../common/records.js" */

/**
 * @typedef {object} Translation
 * @property {{ gap: string, text: string, is_sentence: boolean }[]} segments Of the source.
 * @property {{ text: string, notes: Note[] }[]} sentences Translated.
 * @property {number} index The sentence that `trace` and `masks` are about.
 * @property {Trace | null} trace
 * @property {LossView | null} masks
 * @property {import("../diagram/records.js").DiagramAnswer | null} [diagram] With nothing chosen.
 */

/**
 * @param {Translation} translation
 * @param {{ inspect?: (sentence: number) => void, language?: string | null }} options
 */
export function translationView({ segments, sentences, index, trace }, { inspect, language } = {}) {
  /** @param {number} own */
  function sentence(own) {
    const focus = { "data-focus": `sentence-${own}`, tabindex: own === index ? -1 : 0 };
    if (own === index && trace) return h("span.chosen-sentence", focus, shadedText(trace));
    if (!inspect) return sentences[own].text;
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      node.click();
    }
    const attributes = {
      role: "button",
      title: t("inspect"),
      onclick: () => inspect(own),
      onkeydown,
    };
    const node = h("span.other-sentence", { ...focus, ...attributes }, sentences[own].text);
    return node;
  }
  let next = 0;
  const parts = segments.map(({ gap, text, is_sentence }) => [
    gap,
    is_sentence ? sentence(next++) : text,
  ]);
  const text = h("p.translation.whole", { id: "translation", lang: language }, parts);
  requestAnimationFrame(() => {
    const chosen = text.querySelector(".chosen-sentence");
    if (!(chosen instanceof HTMLElement) || sentences.length < 2) return;
    text.scrollTop = chosen.offsetTop - Math.max(0, text.clientHeight - chosen.offsetHeight) / 2;
  });
  return [
    text,
    inspect && sentences.length > 1 && hint("inspect.hint"),
    Boolean(trace?.steps.length) && legend(),
  ];
}

/** @param {Trace} trace */
export function sourceTokensView({ source_tokens }) {
  const chips = source_tokens.map((token, index) =>
    h("span.chip", { "data-source": index }, tokenLabel(token)),
  );
  return h("p.source-tokens", {}, chips);
}
