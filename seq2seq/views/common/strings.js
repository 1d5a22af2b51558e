// The reader's language. Whoever shows the views calls `useStrings` first.

/** @type {Record<string, string>} */
let strings = {};
let current = "en";

/** @type {(code: string, translated: Record<string, string>) => void} */
export function useStrings(code, translated) {
  current = code;
  strings = translated;
}

export const language = () => current;

/** @param {string} key */
export const hasString = (key) => Object.hasOwn(strings, key);

/**
 * The string with this key, with each `{name}` in it replaced by that value.
 * @type {(key: string, values?: Record<string, string | number>) => string}
 */
export const t = (key, values = {}) =>
  (strings[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} code */
export function languageName(code) {
  try {
    return new Intl.DisplayNames([current], { type: "language" }).of(code) ?? code;
  } catch {
    return code; // browsers refuse some valid codes, such as zh-yue
  }
}
