// Following an experiment on the server, which trains it only for as long as this goes on asking.

import { Playhead } from "../../train/playhead.js";
import { withStorage } from "../address.js";
import { ask } from "../server.js";
import { refresh } from "../store.js";
import { OWN_PAIRS, trial } from "./trial.js";

/** @import { Experiment } from "../../train/records.js" */
/** @import { Delay, Request } from "../server.js" */

const STORAGE_KEY = "seq2seq-lens.pairs";

const viewer = crypto.getRandomValues(new Uint32Array(4)).join("-");

export const playhead = new Playhead(refresh);

export const session = {
  /** Pasted pairs stay in this tab's storage, and out of its link. */
  draft: withStorage((storage) => storage.getItem(STORAGE_KEY)) ?? "",
  /** @type {string[]} How the server understood them. */
  notes: [],
  /** @type {Delay | undefined} */
  trouble: undefined,
  place: 0, // in the line
  isRefused: false,
};

let pairs = session.draft; // as last submitted
/** @type {{ pairs: string, task: string } | undefined} */
let uploaded;
let shownKey = "";
let round = 0; // a reply from an earlier round is dropped
let isFollowing = false;

/** @param {string} text */
export function editPairs(text) {
  session.draft = text;
  withStorage((storage) => storage.setItem(STORAGE_KEY, text));
}

export const lacksPairs = () => trial().task === OWN_PAIRS && !pairs.trim();

/** Trains whatever the state now describes. */
export function start() {
  pairs = session.draft;
  sync();
  if (!lacksPairs()) playhead.play();
}

/** Call at each refresh while the tab is in view. */
export function sync() {
  const chosen = trial();
  const key = JSON.stringify([chosen, chosen.task === OWN_PAIRS && pairs]);
  if (key !== shownKey) {
    [shownKey, playhead.record] = [key, undefined];
    round += 1;
    Object.assign(session, { trouble: undefined, place: 0, isRefused: false });
    playhead.stop(0);
  }
  if (playhead.isPlaying) session.isRefused = false;
  if (!isFollowing && wantsMore()) follow();
}

/** Before play is pressed, only the first frame: the untrained model's noise. */
function wantsMore() {
  const { frames, isPlaying } = playhead;
  if (session.isRefused || lacksPairs()) return false;
  return !frames.length || (isPlaying && !playhead.isLast(frames.length - 1));
}

/** One request at a time, so that they reach the server in order. */
async function follow() {
  isFollowing = true;
  while (wantsMore()) {
    const started = round;
    const seconds = await poll(() => started === round && wantsMore());
    refresh();
    if (seconds) await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
  if (!session.isRefused) Object.assign(session, { trouble: undefined, place: 0 });
  if (!playhead.isLast(playhead.frames.length - 1)) {
    const goodbye = { view: "train_stop", viewer };
    await ask(goodbye, () => !wantsMore(), Boolean);
  }
  isFollowing = false;
  refresh();
}

/**
 * @param {() => boolean} isWanted
 * @returns {Promise<number | undefined>} How long the server asks to be left alone.
 */
async function poll(isWanted) {
  let { task, ...settings } = trial();
  if (task === OWN_PAIRS) {
    if (uploaded?.pairs !== pairs) {
      session.notes = [];
      const kept = await request({ view: "train_pairs", pairs }, isWanted);
      if (!kept) return;
      [uploaded, session.notes] = [{ pairs, task: kept.task }, kept.notes];
    }
    task = uploaded.task;
  }
  const [skip, whole] = [playhead.frames.length, playhead.isPlaying];
  const news = await request({ view: "train", viewer, task, ...settings, skip, whole }, isWanted);
  if (!news) return;
  /** @type {Experiment} */
  const record = news.record;
  for (const [index, run] of record.runs.entries()) {
    run.frames.unshift(...(playhead.record?.runs[index].frames ?? []));
  }
  [playhead.record, session.place] = [record, news.place];
  return news.pause;
}

/** @type {(fields: Request, isWanted: () => boolean) => Promise<any>} */
async function request(fields, isWanted) {
  const reply = await ask(fields, isWanted, (delay) => {
    session.trouble = delay;
    refresh();
  });
  session.trouble = undefined;
  if (!reply || "result" in reply) return reply?.result;
  if (reply.kind === "pairs_forgotten") return void (uploaded = undefined); // so they are sent again
  Object.assign(session, { trouble: reply, isRefused: true });
  playhead.stop();
}
