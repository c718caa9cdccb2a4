// Draws a board as a grid of buttons, and slides its pieces.

import { element, isShortcut } from "./dom.js";
import { PUZZLES } from "./puzzles.js";

/** @import { Description, Kind } from "./api.js" */

/**
 * @typedef {object} Cell
 * @property {number} row
 * @property {number} column
 * @property {HTMLButtonElement} button
 * @property {HTMLElement} piece
 */

/** @type {Record<string, [down: number, right: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {Kind} */
  kind = "tiles";
  /**
   * What each cell shows, in reading order.
   * @type {string[]}
   */
  values = [];
  /**
   * The cell that was clicked first, of two to be swapped.
   * @type {number | null}
   */
  selected = null;
  /** @type {(cell: number) => void} */
  onClick = () => {};

  #root;
  #layout = "";
  /** @type {Cell[]} */
  #cells = [];
  /** @type {string[]} */
  #goal = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * Makes the cells of a puzzle. Those of an equal one are kept, and with them the focus.
   * @param {Kind} kind
   * @param {Description} description
   * @param {boolean} isEditable
   */
  layOut(kind, { rows, columns, goal }, isEditable) {
    this.#goal = goal;
    const layout = `${kind} ${rows} ${columns}`;
    if (layout === this.#layout) return;
    this.clear();
    [this.kind, this.#layout] = [kind, layout];
    this.#root.dataset.puzzle = kind;
    this.#root.style.setProperty("--rows", String(rows));
    this.#root.style.setProperty("--columns", String(columns));
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        if (PUZZLES[kind].hasCell(row, column)) this.#addCell(row, column, isEditable);
      }
    }
  }

  clear() {
    [this.#layout, this.#cells, this.values, this.selected] = ["", [], [], null];
    delete this.#root.dataset.puzzle;
    this.#root.replaceChildren();
  }

  /** @param {string[]} values */
  show(values) {
    if (values.join() !== this.values.join()) this.select(null);
    this.values = [...values];
    const look = PUZZLES[this.kind];
    this.#cells.forEach(({ row, column, button, piece }, index) => {
      const value = values[index] ?? look.empty;
      const { className, text, name } = look.piece(value, this.#goal[index]);
      const isEmpty = value === look.empty;
      for (const animation of piece.getAnimations()) animation.cancel();
      piece.className = `piece ${className}${isEmpty ? " empty" : ""}`;
      piece.dataset.value = value;
      piece.textContent = isEmpty ? "" : text;
      const label = `Row ${row + 1}, column ${column + 1}: ${isEmpty ? "empty" : name}`;
      button.setAttribute("aria-label", label);
    });
  }

  /**
   * Animates the move that led to what is shown.
   * @param {number[]} changed Its two ends, and between them the cell that was jumped, if any.
   * @param {number} milliseconds
   */
  slide(changed, milliseconds) {
    const cells = changed.flatMap((index) => this.#cells[index] ?? []);
    const jumped = cells.length === 3 ? cells.splice(1, 1)[0] : undefined;
    const isEmpty = (/** @type {Cell} */ cell) => cell.piece.classList.contains("empty");
    const [from, to] = [cells.find(isEmpty), cells.find((cell) => !isEmpty(cell))];
    if (!from || !to || REDUCED_MOTION.matches) return;
    // A ball that seems to cross the board has wrapped around, and enters from the near edge.
    const offset = (/** @type {number} */ gap) =>
      100 * (jumped || Math.abs(gap) <= 1 ? gap : -Math.sign(gap));
    const origin = `${offset(from.column - to.column)}% ${offset(from.row - to.row)}%`;
    const timing = { duration: milliseconds, easing: "ease-out" };
    to.piece.animate({ translate: [origin, "0 0"], zIndex: [2, 2] }, timing);
    jumped?.piece.animate({ opacity: isEmpty(jumped) ? [1, 0] : [0, 1] }, timing);
  }

  /** @param {number | null} selected */
  select(selected) {
    this.selected = selected;
    this.#cells.forEach(({ button }, index) => {
      if (index === selected) button.setAttribute("aria-pressed", "true");
      else button.removeAttribute("aria-pressed");
    });
  }

  /**
   * A board of this layout as people type it.
   * @param {string[]} values
   */
  write(values) {
    /** @type {string[][]} */
    const rows = [];
    this.#cells.forEach(({ row }, index) => (rows[row] ??= []).push(values[index] ?? ""));
    return PUZZLES[this.kind].write(rows);
  }

  /**
   * @param {number} row
   * @param {number} column
   * @param {boolean} isEditable
   */
  #addCell(row, column, isEditable) {
    const index = this.#cells.length;
    const piece = element("span", "piece");
    const button = element("button", "cell", piece);
    const cell = { row, column, button, piece };
    if (isEditable && PUZZLES[this.kind].isNumbered) {
      button.append(element("span", "number", String(index)));
    }
    button.style.gridArea = `${row + 1} / ${column + 1}`;
    button.disabled = !isEditable;
    // The board is one stop for Tab, and the arrow keys move within it.
    button.tabIndex = index === 0 ? 0 : -1;
    button.addEventListener("focus", () => {
      for (const other of this.#cells) other.button.tabIndex = other === cell ? 0 : -1;
    });
    button.addEventListener("keydown", (event) => this.#onKey(event, cell));
    button.addEventListener("click", () => this.onClick(index));
    this.#cells.push(cell);
    this.#root.append(button);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Cell} from
   */
  #onKey(event, from) {
    if (event.key === "Escape") this.select(null);
    const arrow = ARROWS[event.key];
    if (!arrow || isShortcut(event)) return;
    event.preventDefault();
    const [row, column] = [from.row + arrow[0], from.column + arrow[1]];
    this.#cells.find((cell) => cell.row === row && cell.column === column)?.button.focus();
  }
}
