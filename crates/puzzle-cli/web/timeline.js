// A place in a solution. Only that board is kept, so a step costs the same in any solution.

/** @import { Move, Report } from "./api.js" */

export class Timeline {
  /** The number of moves made. */
  position = 0;
  /** Their cost. */
  cost = 0;

  #report;
  #empty;

  /**
   * @param {string[]} start
   * @param {Report} report
   * @param {string} empty The value of a cell without a piece.
   */
  constructor(start, report, empty) {
    this.values = [...start];
    this.length = report.path.length;
    this.#report = report;
    this.#empty = empty;
  }

  /**
   * The move that leads to `position`; the start has none.
   * @param {number} position
   * @returns {Move | undefined}
   */
  moveTo(position) {
    return this.#report.moves[this.#report.path[position - 1] ?? -1];
  }

  /** @param {number} wanted */
  seek(wanted) {
    const target = Math.max(0, Math.min(wanted, this.length));
    while (this.position < target) this.cost += this.#toggle(++this.position);
    while (this.position > target) this.cost -= this.#toggle(this.position--);
  }

  /**
   * Makes or unmakes a move. Either way it empties its full cells and fills its empty ones.
   * @param {number} position
   * @returns {number} The move's cost.
   */
  #toggle(position) {
    const { cells, cost } = this.moveTo(position) ?? { cells: [], cost: 0 };
    const { values } = this;
    const piece = cells.map((cell) => values[cell]).find((value) => value !== this.#empty) ?? "";
    for (const cell of cells) values[cell] = values[cell] === this.#empty ? piece : this.#empty;
    return cost;
  }
}
