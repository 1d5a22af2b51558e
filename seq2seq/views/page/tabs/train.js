// The Train tab.

import { button, controls, h, hint } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { lessonView, playerView } from "../../train/experiment.js";
import { delayView } from "../feed.js";
import { chooseModel } from "../models.js";
import { ask } from "../server.js";
import { setup } from "../setup.js";
import { makeShareable } from "../share/menu.js";
import { follow, followLast, redraw, refresh, showWhen, state, update } from "../store.js";
import { withoutKey } from "../train/keys.js";
import { lacksPairs, playhead, session, start, sync } from "../train/session.js";
import { pairsForm, settingsForm } from "../train/settings.js";
import { exerciseName, isMeasured, OWN_PAIRS, trial } from "../train/trial.js";

/** @import { State } from "../fields.js" */

const SETTINGS = "train-settings";

const hasOwnPairs = () => trial().task === OWN_PAIRS;

export function trainTab() {
  const player = playerView(playhead);
  followLast(player.element, (node) => {
    if (state.tab === "train") sync();
    node.hidden = lacksPairs();
    player.draw();
  });
  const lesson = redraw(h("div"), () => (isMeasured() ? exerciseName() : null), lessonView);
  const task = redraw(
    h("p.hint"),
    () => trial().task,
    (name) => t(`task.${name}.hint`),
  );
  const own = chip(OWN_PAIRS, { exercise: "attention", trial: { task: OWN_PAIRS } }, hasOwnPairs);
  const card = h(
    "section.train",
    { id: "train" },
    h("div.train-head", {}, lesson, controls(own, settingsButton())),
    showWhen(() => state.open.includes(SETTINGS), settingsForm()),
    showWhen(hasOwnPairs, pairsForm()),
    status(),
    player.element,
    showWhen(() => playhead.record, h("div.sample.foot", {}, task, [0, 1].map(modelButtons))),
  );
  makeShareable("train", card, t("tab.train"));
  return [exerciseButtons(), card];
}

/** @type {(name: string, changes: Partial<State>, isChosen: () => boolean) => HTMLElement} */
function chip(name, changes, isChosen) {
  function choose() {
    update(changes);
    start();
  }
  const node = button(t(`exercise.${name}`), choose, { "data-exercise": name });
  return follow(node, () => (node.ariaPressed = String(isChosen())));
}

function exerciseButtons() {
  const row = h(
    "div.train-exercises",
    { role: "group", "aria-label": t("train.exercises") },
    Object.keys(setup.playground.exercises).map((exercise) =>
      chip(exercise, { exercise, trial: {} }, () => isMeasured() && exerciseName() === exercise),
    ),
  );
  // On a phone the row scrolls, and a link may have chosen an exercise at its far end.
  /** @type {HTMLElement | null} */
  let shown = null;
  return followLast(row, () => {
    /** @type {HTMLElement | null} */
    const chosen = state.tab === "train" ? row.querySelector("[aria-pressed=true]") : null;
    if (chosen && chosen !== shown) row.scrollLeft = chosen.offsetLeft - row.clientWidth / 3;
    shown = chosen;
  });
}

function settingsButton() {
  const isOpen = () => state.open.includes(SETTINGS);
  const others = () => state.open.filter((id) => id !== SETTINGS);
  const toggle = () => update({ open: isOpen() ? others() : [...others(), SETTINGS] });
  const node = button(t("train.change"), toggle, { id: SETTINGS });
  return follow(node, () => (node.ariaExpanded = String(isOpen())));
}

const status = () =>
  redraw(
    h("div"),
    () => ({ trouble: session.trouble, place: session.place }),
    ({ trouble, place }) =>
      trouble ? delayView(trouble) : place > 0 && hint("train.waiting", { place }),
  );

/** @param {number} index */
function modelButtons(index) {
  const name = () => playhead.record?.runs[index].name ?? "";
  async function open() {
    // It opens on an example of its own, which keeps pasted sentences out of the address.
    const onExample = { tab: "translate", only: "", text: null, example: 0, sentence: null };
    await chooseModel(withoutKey(name()), onExample);
    scrollTo(0, 0);
  }
  const buttons = [
    button(t("train.open"), open, { "data-open": index }),
    button(t("train.download"), () => download(name()), { "data-download": index }),
  ];
  return follow(controls(buttons), () => {
    for (const one of buttons) one.disabled = !playhead.isLast(playhead.position);
  });
}

/** @param {string} name */
async function download(name) {
  /** @param {typeof session.trouble} trouble */
  function show(trouble) {
    session.trouble = trouble;
    refresh();
  }
  const reply = await ask({ view: "train_download", model: name }, () => true, show);
  show(reply && "error" in reply ? reply : undefined);
  if (!reply || "error" in reply) return;
  const { file, zip } = reply.result;
  h("a", { href: `data:application/zip;base64,${zip}`, download: file }).click();
}
