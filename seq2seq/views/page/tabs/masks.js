// The Masks tab.

import { button, controls, h, hint, range } from "../../common/dom.js";
import { problemView } from "../../common/notes.js";
import { t } from "../../common/strings.js";
import { lossView } from "../../masks/loss.js";
import { paddingView } from "../../masks/padding.js";
import { panel, slider, stepsSlider, textField, toggle } from "../controls.js";
import { feed, Query, resultOf, troubleOf } from "../feed.js";
import { model } from "../models.js";
import { sentenceRequest } from "../sentence.js";
import { setup } from "../setup.js";
import { redraw, showWhen, state, update } from "../store.js";
import { start } from "../train/session.js";
import { gridPanel } from "./grid.js";

export const masksTab = () => [gridPanel(), lossPanel(), paddingPanel()];

/**
 * These panels only change how a finished model is run. An exercise shows what training does.
 * @type {(key: string, exercise: string) => HTMLElement}
 */
function exerciseButton(key, exercise) {
  function open() {
    update({ tab: "train", only: "", exercise, trial: {} });
    scrollTo({ top: 0 });
    start();
  }
  return button(t(key), open, { "data-train": exercise });
}

/** By default the shortest examples, so that some rows need more padding than others. */
function currentPairs() {
  if (state.pairs) return state.pairs;
  const shortest = model()
    .examples.toSorted((a, b) => a.source.length - b.source.length)
    .slice(0, 3);
  return shortest.length ? shortest.map(({ source, target }) => [source, target]) : [["", ""]];
}

function lossPanel() {
  const query = new Query(() => ({
    view: "loss",
    model: state.model,
    pairs: state.bookLoss ? null : currentPairs(),
    num_steps: state.lossSteps,
    masked: state.masked,
  }));
  const lengths = () => ({ used: query.result?.num_steps, longest: query.result?.longest });
  const book = button(
    "",
    () => update({ bookLoss: !state.bookLoss, lossSteps: null, masked: true }),
    { id: "book-loss" },
  );
  return panel(
    "loss",
    controls(
      stepsSlider("lossSteps", lengths, setup.limits.MAX_NUM_STEPS),
      toggle(t("mask_on"), "masked"),
      redraw(
        book,
        () => state.bookLoss,
        (isShown) => t(isShown ? "loss.sentences" : "loss.book"),
      ),
      exerciseButton("loss.train", "loss_mask"),
    ),
    showWhen(() => state.bookLoss, hint("loss.book.hint")),
    showWhen(() => !state.masked && !state.bookLoss, hint("loss.unmasked.hint")),
    troubleOf(query),
    redraw(
      h("div"),
      () => (state.bookLoss ? 0 : currentPairs().length),
      (count) =>
        count ? pairList(count, query) : resultOf(query, ({ rows }) => rows.map(lossView)),
    ),
  );
}

/**
 * Each pair, above its loss or the reason why it has none.
 * @param {number} count
 * @param {Query} query
 */
function pairList(count, query) {
  /** @type {(row: number, side: number) => HTMLElement} */
  function field(row, side) {
    const label = t(side ? "translation" : "source");
    return textField(
      "input",
      { "aria-label": `${label} ${row + 1}`, placeholder: label },
      () => currentPairs()[row][side],
      (text) => ({ pairs: currentPairs().with(row, currentPairs()[row].with(side, text)) }),
      () => (side ? model().target_language : model().source_language),
    );
  }
  const pairs = range(count).map((row) => {
    const remove = () => update({ pairs: currentPairs().toSpliced(row, 1) });
    return h(
      "div.pair",
      {},
      field(row, 0),
      field(row, 1),
      button("×", remove, { "aria-label": t("remove_pair"), disabled: count === 1 }),
      resultOf(query, ({ rows }) =>
        "error" in rows[row] ? problemView(rows[row]) : lossView(rows[row]),
      ),
    );
  });
  const add = () => update({ pairs: [...currentPairs(), ["", ""]] });
  return [
    pairs,
    count < setup.limits.MAX_LOSS_PAIRS && button(t("add_pair"), add, { "data-focus": "add" }),
  ];
}

function paddingPanel() {
  const bounds = () => [state.pads, 0, setup.limits.MAX_ADDED_PADS];
  return panel(
    "padding",
    controls(
      slider(t("pads"), "pads", bounds, (pads) => ({ pads })),
      exerciseButton("padding.train", "source_mask"),
    ),
    redraw(
      h("div"),
      () => model().book,
      (book) => book && !book.masks_source && hint("padding.book", { steps: book.num_steps }),
    ),
    feed(() => ({ ...sentenceRequest("padding"), pads: state.pads }), paddingView),
  );
}
