// The live page in a notebook's frame, which standalone/widget.js has joined to the kernel.

import { joinHost } from "../standalone/host.js";
import { replaceAddress } from "./address.js";
import { DEFAULTS, writeFields } from "./fields.js";
import { start as startPage } from "./main.js";

/** @import { State } from "./fields.js" */
/** @import { setup } from "./setup.js" */

/**
 * @param {HTMLElement} root
 * @param {typeof setup & { opening: Partial<State> }} given
 */
export function start(root, { opening, ...given }) {
  const frame = /** @type {Element & { ask: typeof setup.send }} */ (frameElement);
  joinHost(frame);
  if (!location.hash) replaceAddress(writeFields({ ...DEFAULTS, ...opening }));
  startPage(root, { ...given, send: async (request) => frame.ask(request) });
}
