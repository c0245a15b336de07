// Laying out text is the dear part of a frame, so a slow device gives its frames to the plots.

import { clamp } from "./dom.js";

const SLOW_FRAME = 19; // ms, on average
const PAUSE = 250; // ms between two frames that are not of one movement
const [READABLE, STALE] = [160, 400]; // ms; nobody reads numbers that change faster, or trusts older
const SHARE = 1 / 8; // of a slow device's time, for the frames that have words

export class Pace {
  #frameTime = 0;
  #slow = false;
  #drawnAt = 0;
  #writtenAt = 0;
  #interval = READABLE;

  /**
   * Whether words should be rewritten in this frame.
   * @type {(time: number, must: boolean) => boolean}
   */
  writes(time, must) {
    const gap = time - this.#drawnAt;
    // Once slow it stays so until the movement ends, or words would take every other frame.
    if (gap > PAUSE) [this.#frameTime, this.#slow] = [0, false];
    else this.#frameTime += (gap - this.#frameTime) / 3;
    this.#slow ||= this.#frameTime > SLOW_FRAME;
    if (this.#writtenAt === this.#drawnAt) this.#interval = clamp(gap / SHARE, READABLE, STALE);
    this.#drawnAt = time;
    if (this.#slow && !must && time - this.#writtenAt < this.#interval) return false;
    this.#writtenAt = time;
    return true;
  }
}
