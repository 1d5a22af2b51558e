// The experiment that the address describes: an exercise, and what the visitor has changed in it.

import { setup } from "../setup.js";
import { state } from "../store.js";

/** @import { Exercise, Value } from "../../train/records.js" */

export const OWN_PAIRS = "pairs";

export const tasks = () => [...setup.playground.tasks, OWN_PAIRS];
export const knobs = () => Object.keys(setup.playground.knobs);
/** The two runs are compared step by step, so they share their length. */
export const comparable = () => knobs().filter((name) => name !== "steps");
/** @param {string} name */
export const choicesOf = (name) => setup.playground.knobs[name][1];

export function exerciseName() {
  const names = Object.keys(setup.playground.exercises);
  return names.includes(state.exercise) ? state.exercise : names[0];
}

/**
 * With every setting filled in. What a link gets wrong falls back on the exercise.
 * @param {Record<string, Value>} changes
 * @returns {Exercise}
 */
export function trial(changes = state.trial) {
  const exercise = setup.playground.exercises[exerciseName()];
  /** @type {<T extends Value>(options: T[], ...wanted: unknown[]) => T | undefined} */
  const first = (options, ...wanted) =>
    /** @type {any} */ (wanted.find((one) => options.some((option) => option === one)));
  const shared = Object.fromEntries(
    Object.entries(setup.playground.knobs).map(([name, [initial, choices]]) => [
      name,
      first(choices, changes[name], exercise.shared[name], initial) ?? null,
    ]),
  );
  const setting = first(comparable(), changes.setting) ?? exercise.setting;
  const others = choicesOf(setting).filter((choice) => choice !== shared[setting]);
  const usual = setting === exercise.setting ? exercise.value : undefined;
  const value = first(others, changes.value, usual, others[0]) ?? null;
  return { task: first(tasks(), changes.task) ?? exercise.task, setting, value, shared };
}

/** Whether this is the exercise as it was measured, which was with every seed. */
export const isMeasured = () =>
  JSON.stringify(trial()) === JSON.stringify(trial({ seed: state.trial.seed }));
