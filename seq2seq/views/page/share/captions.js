// What a view needs said about it once it has left the page.

import { hasString, t } from "../../common/strings.js";
import { state } from "../store.js";

/** @import { Trace } from "../../common/records.js" */

const OF_THE_SENTENCE = [
  ...["diagram", "steps", "sentence-masks", "attention", "tree"],
  ...["padding", "states", "occlusion"],
];
const OF_THE_MODEL = ["loss", "judge", "card"];

/** @type {() => Trace | null | undefined} */
let currentTrace = () => null;

/** @param {typeof currentTrace} read */
export const captionFrom = (read) => (currentTrace = read);

/**
 * The panel's hint, without its invitations to click.
 * @param {string} id
 */
export function captionOf(id) {
  const key = [`caption.${id}`, `${id}.hint`].find(hasString);
  return key ? t(key) : "";
}

/** @param {string} id */
export function subjectOf(id) {
  const { source, text } = currentTrace() ?? {};
  if (source && text && OF_THE_SENTENCE.includes(id)) {
    return t("subject.sentence", { model: state.model, source, text });
  }
  const isOfModel = OF_THE_MODEL.includes(id) && !(id === "loss" && state.bookLoss);
  return isOfModel ? t("subject.model", { model: state.model }) : "";
}
