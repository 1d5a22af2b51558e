// Play, pause, step and scrub through a list of stages.

import { h, put, svg } from "../common/dom.js";
import { t } from "../common/strings.js";

/** @import { Stage } from "./stages.js" */

const NEW_IDEA_MS = 2600; // long enough to read its sentence
const SAME_IDEA_MS = 700;
const DECODER_STEP_MS = 1400;
const ICONS = {
  play: "M5 2.5v11l9-5.5z",
  pause: "M4 3h2.5v10H4zM9.5 3H12v10H9.5z",
  back: "M3.5 3.5h1v9h-1zM12.5 3.5v9L6.5 8z",
  next: "M11.5 3.5h1v9h-1zM3.5 3.5v9L9.5 8z",
};

/** @param {keyof typeof ICONS} name */
const icon = (name) =>
  svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * @param {(position: number) => void} onMove at every change of stage
 * @param {(position: number) => void} onRest when it stops at one
 */
export function createPlayer(onMove, onRest) {
  /** @type {Stage[]} */
  let stages = [];
  let position = 0;
  let timer = 0;

  const play = h("button.play", { type: "button", onclick: toggle });
  /** @type {HTMLInputElement} */
  const scrubber = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("diagram.scrub"),
    oninput: () => seek(scrubber.valueAsNumber),
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (event.key !== " ") return;
      event.preventDefault();
      toggle();
    },
  });
  /** @type {(name: "back" | "next", by: number) => HTMLElement} */
  const stepper = (name, by) => {
    const label = t(`diagram.${name}`);
    const onclick = () => seek((position + by + stages.length) % stages.length);
    return h(
      "button.nudge",
      { type: "button", title: label, "aria-label": label, onclick },
      icon(name),
    );
  };
  const element = h("div.player", {}, play, stepper("back", -1), stepper("next", 1), scrubber);

  /** @param {number} delay 0 to stop */
  function schedule(delay) {
    clearTimeout(timer);
    const wasPlaying = timer !== 0;
    timer = delay && setTimeout(advance, delay);
    const name = timer ? "pause" : "play";
    // Rebuilt only when it changes, or a click that straddles two stages would be lost.
    if (wasPlaying !== (timer !== 0) || !play.firstChild)
      put(play, icon(name), t(`diagram.${name}`));
  }

  /** @param {number} to */
  function move(to) {
    position = Math.min(to, stages.length - 1);
    scrubber.value = String(position);
    scrubber.style.setProperty("--done", `${(100 * position) / (stages.length - 1)}%`);
    scrubber.setAttribute("aria-valuetext", stages[position].caption);
    onMove(position);
  }

  /** @param {number} to */
  function seek(to) {
    schedule(0);
    move(to);
    onRest(position);
  }

  function advance() {
    if (!element.isConnected) return schedule(0);
    if (position === stages.length - 1) return seek(0);
    move(position + 1);
    const { kind } = stages[position];
    if (position === stages.length - 1 || kind !== stages[position - 1].kind) schedule(NEW_IDEA_MS);
    else schedule(kind === "step" ? DECODER_STEP_MS : SAME_IDEA_MS);
  }

  function toggle() {
    if (timer) return seek(position);
    if (position === stages.length - 1) move(0);
    advance();
  }

  schedule(0);
  return {
    element,
    seek,
    position: () => position,
    isPlaying: () => timer !== 0,
    /**
     * Takes new stages. It plays on, unless it is told where to stop.
     * @type {(told: Stage[], stopAt?: number) => void}
     */
    load(told, stopAt) {
      stages = told;
      scrubber.max = String(stages.length - 1);
      if (stopAt !== undefined) schedule(0);
      move(stopAt ?? position);
    },
  };
}
