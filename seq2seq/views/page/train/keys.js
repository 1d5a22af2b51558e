// The name that the server gives to pasted pairs is the key to them. The page shows only its
// start, so no link can carry it, and the rest waits in this tab's storage.

import { withStorage } from "../address.js";

/** @import { Request } from "../server.js" */

const STORAGE_KEY = "seq2seq-lens.keys";
const NAME = /^(run:pairs-[\da-f]{6})([\da-f]*)/;

/** @type {Record<string, string>} */
const keys = withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? "{}")) ?? {};

/**
 * A model's name as it may be shown.
 * @param {string} model
 */
export function withoutKey(model) {
  const [key, start] = model.match(NAME) ?? [];
  if (!key) return model;
  keys[start] = key;
  withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(keys)));
  return model.replace(key, start);
}

/** @type {(request: Request) => Request} */
export const withKey = (request) => ({
  ...request,
  model: request.model?.replace(NAME, (start) => keys[start] ?? start),
});
