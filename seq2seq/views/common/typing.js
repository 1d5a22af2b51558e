// When what is in a field counts as typed.

/**
 * A keyboard may hold a word open while it is typed. Android's does so with plain Latin words,
 * which are text already. Pinyin is not text until its characters have been chosen.
 * @type {(composed: string, language?: string | null) => boolean}
 */
const isUnfinished = (composed, language) =>
  /^(zh|yue|ja)\b/.test(language ?? "") || !/^[\p{Script=Latin}\p{M}\p{N}\p{P}]*$/u.test(composed);

/**
 * Listeners for a field, which call `write` after each finished edit.
 * @param {() => unknown} write
 * @param {() => string | null} [language] What is being typed.
 */
export function typing(write, language) {
  let waiting = false;
  const listeners = {
    oninput(/** @type {InputEvent} */ { isComposing, data }) {
      waiting = isComposing && isUnfinished(data ?? "", language?.());
      if (!waiting) write();
    },
    oncompositionend() {
      waiting = false;
      write();
    },
  };
  /** @type {(field: HTMLInputElement | HTMLTextAreaElement, text: string) => void} */
  function show(field, text) {
    if (language) field.lang = language() ?? "";
    if (!waiting && field.value !== text) field.value = text;
  }
  return { listeners, show };
}
