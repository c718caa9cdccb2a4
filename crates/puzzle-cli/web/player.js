// Steps through a solution: the buttons, the slider, the keys and the readout.

import { byId, isShortcut, onClick, setText } from "./dom.js";
import { NOTHING, count } from "./format.js";
import { PUZZLES } from "./puzzles.js";
import { Timeline } from "./timeline.js";

/** @import { Report } from "./api.js" */
/** @import { Board } from "./board.js" */

const SLIDE_MILLISECONDS = 220;

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const BUTTON_STEPS = { first: -Infinity, previous: -1, next: 1, last: Infinity };

export class Player {
  #board;
  #slider = byId("position", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  /** @type {Timeline | null} */
  #timeline = null;
  /**
   * The animation frame that is awaited while it plays.
   * @type {number | null}
   */
  #frame = null;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    for (const [id, moves] of Object.entries(BUTTON_STEPS)) onClick(id, () => this.#step(moves));
    onClick("play", () => (this.#frame === null ? this.#play() : this.#pause()));
    this.#slider.addEventListener("input", () => {
      this.#step(this.#slider.valueAsNumber - (this.#timeline?.position ?? 0));
    });
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.#showPosition();
  }

  /**
   * @param {string[]} start
   * @param {Report} report
   */
  load(start, report) {
    this.clear();
    if (report.cost === null) return;
    this.#timeline = new Timeline(start, report, PUZZLES[this.#board.kind].empty);
    this.#board.show(start);
    this.#showPosition();
  }

  /** Puts the board back to the start, and forgets the solution. */
  clear() {
    this.#step(-Infinity);
    this.#timeline = null;
    this.#showPosition();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const moves = KEY_STEPS[event.key];
    const isInField =
      event.target instanceof Element && event.target.matches("input, select, textarea, .scroller");
    if (!moves || !this.#timeline || isInField || event.defaultPrevented || isShortcut(event))
      return;
    event.preventDefault();
    this.#step(moves);
  }

  /** @param {number} moves */
  #step(moves) {
    this.#pause();
    this.#advance(moves, SLIDE_MILLISECONDS);
  }

  /**
   * @param {number} moves
   * @param {number} slideMilliseconds
   */
  #advance(moves, slideMilliseconds) {
    const timeline = this.#timeline;
    if (!timeline) return;
    const before = timeline.position;
    timeline.seek(before + moves);
    if (timeline.position === before) return;
    this.#board.show(timeline.values);
    if (Math.abs(timeline.position - before) === 1) {
      const move = timeline.moveTo(Math.max(before, timeline.position));
      this.#board.slide(move?.cells ?? [], slideMilliseconds);
    }
    this.#showPosition();
  }

  #play() {
    const timeline = this.#timeline;
    if (!timeline?.length) return;
    const isReplay = timeline.position === timeline.length;
    if (isReplay) this.#advance(-Infinity, 0);
    let movesDue = isReplay ? 0 : 1;
    let previous = performance.now();
    const onFrame = () => {
      const [now, speed] = [performance.now(), Number(this.#speed.value)];
      // A hidden tab gets no frames, and should go on where it was left.
      movesDue += Math.min((now - previous) / 1000, 0.25) * speed;
      previous = now;
      this.#advance(Math.floor(movesDue), Math.min(SLIDE_MILLISECONDS, 900 / speed));
      movesDue %= 1;
      if (timeline.position === timeline.length) this.#pause();
      else this.#frame = requestAnimationFrame(onFrame);
    };
    this.#frame = requestAnimationFrame(onFrame);
    this.#showPlaying(true);
  }

  #pause() {
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#showPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #showPlaying(isPlaying) {
    setText("play", isPlaying ? "Pause" : "Play");
    byId("readout", HTMLElement).setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  #showPosition() {
    const timeline = this.#timeline;
    const { position, length } = timeline ?? { position: 0, length: 0 };
    const move = timeline?.moveTo(position);
    const step = timeline ? `${count(position + 1)} of ${count(length + 1)}` : NOTHING;
    const withoutMove = timeline ? "Start" : NOTHING;
    setText("step", step);
    setText("move", move ? PUZZLES[this.#board.kind].nameMove(move.notation) : withoutMove);
    setText("cost-so-far", count(timeline?.cost ?? null));
    Object.assign(this.#slider, { max: length, value: position, disabled: length === 0 });
    this.#slider.setAttribute("aria-valuetext", step);
    for (const [id, moves] of Object.entries(BUTTON_STEPS)) {
      markIdle(id, position === (moves < 0 ? 0 : length));
    }
    markIdle("play", length === 0);
  }
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {string} id
 * @param {boolean} isIdle
 */
function markIdle(id, isIdle) {
  byId(id, HTMLButtonElement).setAttribute("aria-disabled", String(isIdle));
}
