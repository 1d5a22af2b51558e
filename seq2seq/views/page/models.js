// Changing the model. The page keeps the one it has until the new one has loaded.

import { arrive } from "./address.js";
import { DEFAULTS, readFields, writeFields } from "./fields.js";
import { ask } from "./server.js";
import { browserLanguage, setup } from "./setup.js";
import { forNewSentence, refresh, restore, state, update } from "./store.js";

/** @import { Model } from "../common/records.js" */
/** @import { Delay } from "./server.js" */

/** @type {Map<string, Model>} */
const loaded = new Map();

/** @type {{ wanted?: string, trouble?: Delay }} The latest attempt to change the model. */
export let attempt = {};

/** The state only ever names a model that has loaded. */
export const model = () => /** @type {Model} */ (loaded.get(state.model));

/** @type {(...more: (string | undefined)[]) => string[][]} */
export function modelOptions(...more) {
  const names = [...setup.models.map(({ name }) => name), ...loaded.keys(), ...more];
  return [...new Set(names)].flatMap((name) => (name ? [[name, name]] : []));
}

/**
 * Calls `then` with whether the model has loaded, unless another has been asked for since.
 * @type {(name: string, then: (isLoaded: boolean) => void) => Promise<void>}
 */
async function load(name, then) {
  /** @type {typeof attempt} */
  const own = (attempt = {});
  if (loaded.has(name)) return then(true);
  own.wanted = name;
  refresh();
  const reply = await ask(
    { view: "model", model: name },
    () => attempt === own,
    (delay) => {
      own.trouble = delay;
      refresh();
    },
  );
  if (!reply) return;
  if ("result" in reply) loaded.set(name, reply.result);
  attempt = "error" in reply ? { trouble: reply } : {};
  then("result" in reply);
}

/** @type {(name: string, alsoChanges?: Partial<typeof state>) => Promise<void>} */
export const chooseModel = (name, alsoChanges) =>
  load(name, (isLoaded) => (isLoaded ? switchTo(name, alsoChanges) : update({})));

/** @type {(name: string, alsoChanges?: Partial<typeof state>) => void} */
const switchTo = (name, alsoChanges) =>
  update(
    name === state.model && !alsoChanges
      ? {}
      : { model: name, ...forNewSentence(), ...alsoChanges },
  );

/** @param {string | null | undefined} text What the link has to translate. */
function firstModel(text) {
  const forChinese = setup.models.find(({ name }) => name === "zh-en");
  const suits =
    !setup.ownerChose && browserLanguage() === "zh" && (!text || /\p{Script=Han}/u.test(text));
  return ((suits && forChinese) || setup.models[0]).name;
}

/** Shows what the address says. If its model has gone, the rest opens on the host's model. */
export function openAddress() {
  const found = { ...DEFAULTS, ...readFields(arrive(), setup.limits) };
  const name = found.model || firstModel(found.text);
  const before = writeFields(state);
  load(name, (isLoaded) => {
    // What the visitor did while it loaded is newer than the address.
    if (writeFields(state) !== before) return switchTo(isLoaded ? name : state.model);
    if (isLoaded) return restore({ ...found, model: name });
    const [failure, [host]] = [attempt, setup.models];
    load(host.name, () => {
      attempt = failure;
      restore({ ...found, model: host.name, ...forNewSentence(found) });
    });
  });
}
