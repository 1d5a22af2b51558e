// One record, in a frame in a notebook's output.

import { put } from "../common/dom.js";
import { useStrings } from "../common/strings.js";
import { joinHost } from "./host.js";
import { RECORD_VIEWS } from "./records.js";

/**
 * @param {HTMLElement} root
 * @param {{ kind: string, record: unknown, language: string, strings: Record<string, Record<string, string>> }} given
 */
export function start(root, { kind, record, language, strings }) {
  const code = (language || navigator.language).startsWith("zh") ? "zh" : "en";
  useStrings(code, strings[code]);
  root.lang = code === "zh" ? "zh-CN" : code;
  root.classList.add("cell-output");
  put(root, RECORD_VIEWS[kind](record));

  const frame = /** @type {HTMLElement} */ (frameElement);
  frame.nextElementSibling?.remove(); // the plain text
  joinHost(frame);
  new ResizeObserver(() => (frame.style.height = `${root.offsetHeight + 1}px`)).observe(root);
}
