// Which frame of an experiment is shown. It moves at a pace that the eye can follow, whether the
// frames are still arriving or were all there at once.

/** @import { Experiment } from "./records.js" */

const FRAME_MS = 90;

export class Playhead {
  /** @type {Experiment | undefined} */
  record;
  position = 0;
  #timer = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  /** Those that have arrived, of the first run. */
  get frames() {
    return this.record?.runs[0].frames ?? [];
  }

  /** @param {number} index */
  isLast(index) {
    return Boolean(this.record) && this.frames[index]?.step === this.record?.steps;
  }

  play() {
    if (this.isLast(this.position)) this.position = 0;
    this.#timer ||= setInterval(() => this.#advance(), FRAME_MS);
    this.#onChange();
  }

  /** Stops, and shows that frame or the latest that there is. */
  stop(position = this.position) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.position = Math.max(0, Math.min(position, this.frames.length - 1));
    this.#onChange();
  }

  #advance() {
    if (this.position + 1 >= this.frames.length) return;
    this.position += 1;
    if (this.isLast(this.position)) this.stop();
    else this.#onChange();
  }
}
