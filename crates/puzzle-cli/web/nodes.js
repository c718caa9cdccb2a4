// A node of the search as a card: a small board, its g, h and f, and what has become of it.

import { element } from "./dom.js";
import { count } from "./format.js";
import { PUZZLES } from "./puzzles.js";

/** @import { Description, Kind } from "./api.js" */
/** @import { Shown } from "./film.js" */

/** All in pixels. The rest of a card holds its figures and its caption. */
const [LARGEST_CELL, LONGEST_SIDE, LEAST_LEGIBLE_CELL] = [18, 72, 11];
const [REST_OF_WIDTH, REST_OF_HEIGHT, FIGURES_HEIGHT] = [56, 28, 45];

export class NodeCards {
  #look;
  #description;
  #cell;

  /**
   * @param {Kind} kind
   * @param {Description} description
   */
  constructor(kind, description) {
    const { rows, columns } = description;
    this.#look = PUZZLES[kind];
    this.#description = description;
    this.#cell = Math.min(LARGEST_CELL, Math.floor(LONGEST_SIDE / Math.max(rows, columns)));
    this.width = Math.max(columns * this.#cell + REST_OF_WIDTH, this.#look.cardWidth ?? 0);
    this.height = Math.max(rows * this.#cell, FIGURES_HEIGHT) + REST_OF_HEIGHT;
  }

  /**
   * Sizes all cards within `root`.
   * @param {HTMLElement} root
   */
  size(root) {
    root.style.setProperty("--node-width", `${this.width}px`);
    root.style.setProperty("--node-height", `${this.height}px`);
    root.style.setProperty("--node-cell", `${this.#cell}px`);
    root.style.setProperty("--node-columns", String(this.#description.columns));
  }

  /**
   * @param {Shown} node
   * @param {boolean} isBare Whether it is too small to read, and shows only its colour.
   */
  draw(node, isBare = false) {
    const card = element("div", `node ${node.status}`);
    card.classList.toggle("on-solution", node.on_solution);
    if (isBare) return card;
    const figures = Object.entries({ g: node.g, h: node.h, f: node.f }).map(([name, value]) =>
      element("span", name, element("i", "", name), ` ${value === null ? "∞" : count(value)}`),
    );
    const caption = [element("span", "", node.action || "start"), element("b", "", node.label)];
    card.append(
      this.#board(node.cells.split(" ")),
      element("div", "costs", ...figures),
      element("div", "caption", ...caption),
    );
    return card;
  }

  /** @param {string[]} values */
  #board(values) {
    const { rows, columns, goal } = this.#description;
    const board = element("div", "mini");
    board.setAttribute("role", "img");
    board.setAttribute("aria-label", values.join(" "));
    let index = 0;
    for (let place = 0; place < rows * columns; place++) {
      const cell = board.appendChild(element("span", ""));
      if (!this.#look.hasCell(Math.floor(place / columns), place % columns)) continue;
      const [value = "_", inGoal] = [values[index], goal[index++]];
      const { className, text } = this.#look.piece(value, inGoal);
      const isEmpty = value === this.#look.empty || value === "_";
      cell.className = isEmpty ? "hollow" : className;
      cell.dataset.value = value;
      if (!isEmpty && this.#cell >= LEAST_LEGIBLE_CELL) cell.textContent = text;
    }
    return board;
  }
}
