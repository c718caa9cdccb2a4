// How each puzzle looks, and how its boards are written. The rules are the server's.

/** @import { Description, Kind, Setup } from "./api.js" */

/**
 * @typedef {object} Look
 * @property {boolean} [isFixed] Whether its size and its goal never change.
 * @property {string} [toggled] A click puts this piece in a cell, or takes it away.
 * @property {Partial<Setup>} example The puzzle that the page opens with.
 * @property {boolean} [isNumbered] Whether its moves name cells by their numbers.
 * @property {number} [cardWidth] The pixels that a node needs for the caption of its move.
 * @property {string} rules
 * @property {Record<string, string>} heuristics What each estimates.
 * @property {string} notation
 * @property {string} typingHint
 * @property {string} clickingHint
 * @property {string} goalPlaceholder
 * @property {string} empty The value of a cell without a piece.
 * @property {(row: number, column: number) => boolean} hasCell
 * @property {(value: string, inGoal: string | undefined) => Piece} piece
 * @property {(rows: string[][]) => string} write
 * @property {(text: string) => string[]} split The cells of a typed board.
 * @property {(notation: string) => string} nameMove
 */

/** @typedef {{className: string, text: string, name: string}} Piece */

export const WALL = "X";
export const NAMED_GOALS = ["blank-first", "blank-last", "spiral"];

/** @type {Record<string, string>} */
const BALLS = { R: "red", Y: "yellow", B: "blue", G: "green", [WALL]: "wall" };
/** @type {Record<string, string>} */
const DIRECTIONS = { U: "up", D: "down", L: "left", R: "right" };

/** @param {string[][]} rows */
const writeLetters = (rows) => rows.map((row) => row.join("")).join(" ");
/** @param {string} text */
const splitLetters = (text) => text.match(/[a-z_]/gi) ?? [];

/** Up to so many tiles are written without spaces. */
const MOST_DIGITS = 10;

/**
 * Slashes give it its shape, unless it is square.
 * @param {string[][]} rows
 */
function writeTiles(rows) {
  const space = rows.flat().length <= MOST_DIGITS ? "" : " ";
  const between = rows.length === rows[0]?.length ? space : `${space}/${space}`;
  return rows.map((row) => row.join(space)).join(between);
}

/** @param {string} text */
function splitTiles(text) {
  const words = text.match(/[\w*]+/g) ?? [];
  return words.join("").length <= MOST_DIGITS ? [...words.join("")] : words;
}

/** @type {Record<Kind, Look>} */
export const PUZZLES = {
  fixme: {
    example: { start: "RR_ BB_ GG_", goal: "RRB BG_ G__" },
    rules: "Slide balls into empty cells until the board matches the goal, as cheaply as possible.",
    heuristics: {
      manhattan: "each ball's cost to its nearest goal cell",
      matching: "the cheapest way to pair each colour's balls with its goal cells",
      pairs: "the exact cost for two colours at a time, without the others",
    },
    notation:
      "For example, (2,1):B:(3,1) moves a blue ball from row 2, column 1 to row 3, column 1.",
    cardWidth: 136,
    typingHint: "Rows of R, Y, B and G, parted by spaces; _ is empty, X a wall.",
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
    split: splitLetters,
    nameMove: (notation) => notation,
  },
  tiles: {
    example: { start: "125340678", textbook: true },
    rules: "Slide tiles into the blank until the board matches the goal, in the fewest moves.",
    heuristics: {
      manhattan: "the rows and columns between each tile and its place",
      euclidean: "the straight line from each tile to its place",
      chessboard: "a king's moves from each tile to its place",
      "linear-conflict": "Manhattan distance, and two moves where tiles must pass each other",
      pdb: "the exact moves for groups of tiles, from tables",
      "pdb-7-8": "the exact moves for 7 and for 8 tiles of a 4x4 board, from large tables",
      "pdb-6-6-6-6": "the exact moves for four groups of 6 tiles of a 5x5 board, from large tables",
    },
    notation: "A move is named by the way that the blank goes: U, D, L or R in the tree.",
    typingHint: "The tiles in reading order, with 0 for the blank. Slashes may part the rows.",
    clickingHint: "Click two cells of either board to swap them. Green tiles are in place.",
    goalPlaceholder: "0 1 2 … in order",
    empty: "0",
    hasCell: () => true,
    piece: (value, inGoal) => ({
      className: value === inGoal ? "tile home" : "tile",
      text: value,
      name: `tile ${value}`,
    }),
    write: writeTiles,
    split: splitTiles,
    nameMove: (notation) => `Blank ${[...notation].map((way) => DIRECTIONS[way]).join("-")}`,
  },
  hiriq: {
    isFixed: true,
    isNumbered: true,
    toggled: "W",
    example: { start: "BBW BWW BWBBWWB BBBBBBB BBBBBBB BBB BBB" },
    rules: "Jump a peg over another to remove it, or undo a jump, until one is left in the centre.",
    heuristics: {
      pegs: "the pegs less one",
      config: "how far the board's number is from the goal's, which may be too high",
    },
    notation:
      "Holes are numbered from 0. In 18W16 the peg in 18 jumps to 16 and takes the peg between. " +
      "In 18B16 the peg in 16 jumps to 18 and leaves a new peg between.",
    typingHint: "33 letters, W for a peg and B for none; or config and weight, as in 1626 6.",
    clickingHint: "Click a hole to add or remove its peg.",
    goalPlaceholder: "",
    empty: "B",
    hasCell: (row, column) => [row, column].some((index) => index >= 2 && index <= 4),
    piece: () => ({ className: "peg", text: "", name: "peg" }),
    write: writeLetters,
    split: splitLetters,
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

/** @param {string} goal */
export function isNamedGoal(goal) {
  return NAMED_GOALS.includes(goal.trim().toLowerCase().replace(/[_ ]/g, "-"));
}

/** @param {Setup} setup */
export function rulesOf({ puzzle, wrap, diagonal }) {
  const rules = [PUZZLES[puzzle].rules];
  if (wrap) rules.push("A ball that leaves by an edge comes back by the opposite one.");
  if (diagonal) rules.push("Tiles also slide diagonally.");
  return rules.join(" ");
}

/** @param {Description} description */
export function sizeOf({ rows, columns }) {
  return `${rows}x${columns}`;
}

/**
 * @param {Kind} puzzle
 * @returns {Setup}
 */
export function blankSetup(puzzle) {
  const switches = { wrap: false, diagonal: false, textbook: false };
  const fileLines = { with_open: false, no_time: false };
  return { puzzle, start: "", goal: "", size: "3x3", costs: "", ...switches, ...fileLines };
}

/**
 * @param {Kind} puzzle
 * @returns {Setup}
 */
export function exampleSetup(puzzle) {
  return { ...blankSetup(puzzle), ...PUZZLES[puzzle].example };
}
