// Turns clicks on the boards into new text for their fields.

import { byId, element } from "./dom.js";
import { messages } from "./messages.js";
import { PUZZLES, WALL } from "./puzzles.js";

/** @import { Description, Setup } from "./api.js" */
/** @import { Board } from "./board.js" */

/** @typedef {"start" | "goal"} Side */

const SIDES = /** @type {const} */ (["start", "goal"]);
const SWAP = "swap";

export class Editor {
  /** While the boards do not show what is typed, a click would overwrite that. */
  isLocked = true;
  #boards;
  #onEdit;
  #palette = byId("palette", HTMLElement);
  #tools = "";
  #tool = SWAP;

  /**
   * @param {Record<Side, Board>} boards
   * @param {(fields: Partial<Setup>) => void} onEdit
   */
  constructor(boards, onEdit) {
    this.#boards = boards;
    this.#onEdit = onEdit;
    for (const side of SIDES) boards[side].onClick = (cell) => this.#click(side, cell);
  }

  /**
   * Offers what may stand on a Fix me board: the colours, and perhaps walls.
   * @param {Description} description
   * @param {boolean} hasWalls
   */
  offerTools({ costs }, hasWalls) {
    const tools = [SWAP, ...Object.keys(costs), ...(hasWalls ? [WALL] : []), PUZZLES.fixme.empty];
    if (tools.join() === this.#tools) return;
    this.#tools = tools.join();
    if (!tools.includes(this.#tool)) this.#tool = SWAP;
    this.#palette.replaceChildren(...tools.map((tool) => this.#toolButton(tool)));
  }

  /** @param {string} tool */
  #toolButton(tool) {
    const input = Object.assign(element("input", ""), { type: "radio", name: "tool" });
    input.checked = tool === this.#tool;
    input.addEventListener("change", () => (this.#tool = tool));
    if (tool === SWAP) return element("label", "", input, "Swap");
    if (tool === PUZZLES.fixme.empty) return element("label", "", input, "Clear");
    const { className, text, name } = PUZZLES.fixme.piece(tool, undefined);
    const piece = element("span", `piece ${className}`, text);
    piece.dataset.value = tool;
    input.setAttribute("aria-label", name);
    return element("label", "", input, piece);
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  #click(side, cell) {
    if (this.isLocked) return messages.revealFault();
    const board = this.#boards[side];
    const { values, selected, kind } = board;
    const { toggled, empty } = PUZZLES[kind];
    if (toggled) {
      this.#change(side, (cells) => cells.with(cell, values[cell] === toggled ? empty : toggled));
    } else if (kind === "fixme" && this.#tool !== SWAP) {
      this.#change(side, (cells) => cells.with(cell, this.#tool));
    } else if (selected === null) {
      board.select(cell);
    } else {
      board.select(null);
      this.#change(side, (cells) =>
        cells.with(cell, cells[selected] ?? "").with(selected, cells[cell] ?? ""),
      );
    }
  }

  /**
   * @param {Side} side
   * @param {(cells: string[]) => string[]} edit
   */
  #change(side, edit) {
    const boards = this.#boards;
    const edited = { start: boards.start.values, goal: boards.goal.values };
    // Walls stand in the same cells of both boards.
    const movesWalls = wallsOf(edit(edited[side])) !== wallsOf(edited[side]);
    for (const one of movesWalls ? SIDES : [side]) edited[one] = edit(edited[one]);
    const changed = SIDES.filter((one) => edited[one].join() !== boards[one].values.join());
    if (changed.length === 0) return;
    this.#onEdit(Object.fromEntries(changed.map((one) => [one, boards[one].write(edited[one])])));
    // The next click may come before the server has read the new text.
    for (const one of changed) boards[one].show(edited[one]);
    this.isLocked = false;
  }
}

/** @param {string[]} cells */
function wallsOf(cells) {
  return cells.map((value) => value === WALL).join();
}
