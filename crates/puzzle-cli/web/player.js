// Steps through a solution, on the board and in the readout.

import { setText } from "./dom.js";
import { NOTHING, count } from "./format.js";
import { PUZZLES } from "./puzzles.js";
import { Stepper } from "./stepper.js";
import { Timeline } from "./timeline.js";

/** @import { Report } from "./api.js" */
/** @import { Board } from "./board.js" */

const SLIDE_MILLISECONDS = 220;

export class Player {
  #board;
  /** @type {Timeline | null} */
  #timeline = null;
  #stepper = new Stepper("", {
    onMove: (before, milliseconds) => this.#follow(before, milliseconds),
    takesKeys: (target) => !target.closest("#tree-card"),
  });

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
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
    this.#stepper.reset(0, this.#timeline.length);
    this.#board.show(start);
    this.#showPosition();
  }

  /** Puts the board back to the start, and forgets the solution. */
  clear() {
    this.#stepper.goTo(0);
    this.#stepper.reset(0, 0);
    this.#timeline = null;
    this.#showPosition();
  }

  /**
   * @param {number} before
   * @param {number} milliseconds
   */
  #follow(before, milliseconds) {
    const timeline = this.#timeline;
    if (!timeline) return;
    timeline.seek(this.#stepper.position);
    this.#board.show(timeline.values);
    if (Math.abs(timeline.position - before) === 1) {
      const move = timeline.moveTo(Math.max(before, timeline.position));
      this.#board.slide(move?.cells ?? [], Math.min(milliseconds, SLIDE_MILLISECONDS));
    }
    this.#showPosition();
  }

  #showPosition() {
    const timeline = this.#timeline;
    const { position, length } = timeline ?? { position: 0, length: 0 };
    const move = timeline?.moveTo(position);
    const withoutMove = timeline ? "Start" : NOTHING;
    setText("step", timeline ? `${count(position + 1)} of ${count(length + 1)}` : NOTHING);
    setText("move", move ? PUZZLES[this.#board.kind].nameMove(move.notation) : withoutMove);
    setText("cost-so-far", count(timeline?.cost ?? null));
  }
}
