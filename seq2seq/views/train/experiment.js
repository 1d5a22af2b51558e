// Two runs side by side: a play button, their curves and their translations.

import { h, hint, put, svg } from "../common/dom.js";
import { t } from "../common/strings.js";
import { curvesView } from "./curves.js";
import { runLabel } from "./labels.js";
import { Playhead } from "./playhead.js";
import { samplesView } from "./samples.js";

/** @import { Experiment } from "./records.js" */

const FRAMES = 40; // after the first
const ICONS = {
  play: "M9 5.5v13l10-6.5z",
  stop: "M7 6h3.6v12H7zM13.4 6H17v12h-3.6z",
  again: "M12 6V2.5L7 7l5 4.5V8a4.5 4.5 0 1 1-4.5 4.5h-2A6.5 6.5 0 1 0 12 6z",
};

/**
 * A recorded experiment. It opens on its result, and can be played again.
 * @param {Experiment} record
 */
export function experimentView(record) {
  const playhead = new Playhead(() => draw());
  const { element, draw } = playerView(playhead);
  playhead.record = record;
  playhead.stop(FRAMES);
  return h("div", {}, lessonView(record.exercise), element);
}

/**
 * What to look for is said only of the settings that it was measured with.
 * @param {string | null} exercise
 */
export const lessonView = (exercise) =>
  h(
    "div.train-lesson",
    {},
    h("h2", {}, t(`exercise.${exercise ?? "own"}.question`)),
    h("p", {}, t(`exercise.${exercise ?? "own"}.look`)),
  );

/**
 * Call `draw` whenever the playhead or its record has changed.
 * @param {Playhead} playhead
 */
export function playerView(playhead) {
  const icon = svg("path");
  const onclick = () => (playhead.isPlaying ? playhead.stop() : playhead.play());
  const play = h(
    "button.train-play",
    { type: "button", onclick },
    svg("svg", { viewBox: "0 0 24 24" }, icon),
  );
  /** @type {HTMLInputElement} */
  const scrubber = h("input", {
    type: "range",
    max: FRAMES,
    "aria-label": t("train.step"),
    oninput: () => playhead.stop(scrubber.valueAsNumber),
  });
  const [counter, key, results] = [h("output"), h("div.train-key"), h("div")];
  /** @type {unknown[]} */
  let drawn = [];

  function draw() {
    const { record, position, frames, isPlaying } = playhead;
    const action = isPlaying ? "stop" : playhead.isLast(position) ? "again" : "play";
    icon.setAttribute("d", ICONS[action]);
    play.dataset.action = action;
    play.title = play.ariaLabel = t(`train.${action}`);
    scrubber.value = String(position);
    const now = [record, frames[position]];
    if (now.every((part, index) => part === drawn[index])) return;
    drawn = now;
    put(counter, h("b", {}, frames[position]?.step ?? 0), record && ` / ${record.steps}`);
    put(key, record && keyView(record));
    put(
      results,
      record && [
        curvesView(record, position),
        samplesView(record, position),
        record.left_out > 0 && hint("train.left_out", { count: record.left_out }),
      ],
    );
  }
  const clock = h("div.train-clock", {}, h("span.eyebrow", {}, t("train.step")), counter);
  const bar = h("div.train-bar", {}, play, clock, scrubber, key);
  return { element: h("div.train-player", {}, bar, results), draw };
}

/** @param {Experiment} record */
const keyView = (record) =>
  record.runs.map(({ parameters }, index) =>
    h(
      `p.series-${index}`,
      {},
      h("b", {}, runLabel(record, index)),
      parameters > 0 && t("train.parameters", { count: parameters.toLocaleString() }),
    ),
  );
