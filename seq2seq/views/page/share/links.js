// Addresses for other people.

import { button, put } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { writeFields } from "../fields.js";
import { state } from "../store.js";

/** @import { State } from "../fields.js" */

/** A page in a notebook has no address that anyone could open. */
export const hasAddress = () => location.protocol !== "about:";

/**
 * Never the query: a private Space's access token is there. The theme and the size of the type are
 * the reader's own.
 * @param {Partial<State>} changes
 */
export const linkTo = (changes = {}) =>
  location.href.split(/[?#]/)[0] + writeFields({ ...state, theme: "", present: false, ...changes });

/** @type {(label: string, text: () => string) => HTMLElement | false} */
export function copyButton(label, text) {
  const node = button(label, async () => {
    const copied = await navigator.clipboard?.writeText(text()).then(
      () => true,
      () => false,
    );
    if (!copied) return prompt(label, text());
    put(node, t("copied"));
    setTimeout(() => put(node, label), 1500);
  });
  return hasAddress() && node;
}
