import { h } from "../common/dom.js";
import { notesView } from "../common/notes.js";
import { shadedText } from "../common/tokens.js";

/** @import { Trace } from "../common/records.js" */

/** @param {Trace} trace */
export const traceView = (trace) => [
  h("p.translation", {}, shadedText(trace)),
  notesView(trace.notes),
];
