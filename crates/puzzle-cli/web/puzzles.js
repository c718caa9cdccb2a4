// How each puzzle looks, and how its boards are written. The rules are the server's.

/** @import { Kind, Setup } from "./api.js" */

/**
 * @typedef {object} Look
 * @property {boolean} [isFixed] Whether its size and its goal never change.
 * @property {string} [toggled] A click puts this piece in a cell, or takes it away.
 * @property {Partial<Setup>} example The puzzle that the page opens with.
 * @property {string} rules
 * @property {string} typingHint
 * @property {string} clickingHint
 * @property {string} goalPlaceholder
 * @property {string} empty The value of a cell without a piece.
 * @property {(row: number, column: number) => boolean} hasCell
 * @property {(value: string, inGoal: string | undefined) => Piece} piece
 * @property {(rows: string[][]) => string} write
 * @property {(notation: string) => string} nameMove
 */

/** @typedef {{className: string, text: string, name: string}} Piece */

export const WALL = "X";

/** @type {Record<string, string>} */
const BALLS = { R: "red", Y: "yellow", B: "blue", G: "green", [WALL]: "wall" };
/** @type {Record<string, string>} */
const DIRECTIONS = { U: "up", D: "down", L: "left", R: "right" };

/** @param {string[][]} rows */
const writeLetters = (rows) => rows.map((row) => row.join("")).join(" ");

/** @type {Record<Kind, Look>} */
export const PUZZLES = {
  fixme: {
    example: { start: "RR_ BB_ GG_", goal: "RRB BG_ G__" },
    rules: "Slide balls into empty cells until the board matches the goal, as cheaply as possible.",
    typingHint: "R, Y, B and G in reading order; _ is empty.",
    clickingHint: "Click either board.",
    goalPlaceholder: "",
    empty: "_",
    hasCell: () => true,
    piece: (value) => ({
      className: value === WALL ? "wall" : "ball",
      text: value,
      name: BALLS[value] ?? value,
    }),
    write: writeLetters,
    nameMove: (notation) => notation,
  },
  tiles: {
    example: { start: "125340678", textbook: true },
    rules: "Slide tiles into the blank until the board matches the goal, in the fewest moves.",
    typingHint: "The tiles in reading order, with 0 for the blank.",
    clickingHint: "Click two cells of either board to swap them. Green tiles are in place.",
    goalPlaceholder: "0 1 2 … in order",
    empty: "0",
    hasCell: () => true,
    piece: (value, inGoal) => ({
      className: value === inGoal ? "tile home" : "tile",
      text: value,
      name: `tile ${value}`,
    }),
    write: (rows) => rows.flat().join(rows.flat().length <= 10 ? "" : " "),
    nameMove: (notation) => `Blank ${[...notation].map((way) => DIRECTIONS[way]).join("-")}`,
  },
  hiriq: {
    isFixed: true,
    toggled: "W",
    example: { start: "BBW BWW BWBBWWB BBBBBBB BBBBBBB BBB BBB" },
    rules: "Jump a peg over another to remove it, or undo a jump, until one is left in the centre.",
    typingHint: "33 letters, W for a peg and B for a hole; or config and weight, as in 1626 6.",
    clickingHint: "Click a hole to add or remove its peg.",
    goalPlaceholder: "",
    empty: "B",
    hasCell: (row, column) => [row, column].some((index) => index >= 2 && index <= 4),
    piece: () => ({ className: "peg", text: "", name: "peg" }),
    write: writeLetters,
    nameMove: (notation) => `${notation} (${notation.includes("W") ? "jump" : "undo"})`,
  },
};

/**
 * @param {string | null} name
 * @returns {name is Kind}
 */
export function isKind(name) {
  return name !== null && Object.hasOwn(PUZZLES, name);
}

/**
 * @param {Kind} puzzle
 * @returns {Setup}
 */
export function blankSetup(puzzle) {
  const switches = { wrap: false, diagonal: false, textbook: false };
  return { puzzle, start: "", goal: "", size: "3x3", costs: "", ...switches };
}

/**
 * @param {Kind} puzzle
 * @returns {Setup}
 */
export function exampleSetup(puzzle) {
  return { ...blankSetup(puzzle), ...PUZZLES[puzzle].example };
}
