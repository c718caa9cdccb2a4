// The puzzle in the page's address, so that a link reopens it.

import { blankSetup, exampleSetup, isKind } from "./puzzles.js";

/** @import { Choice, Setup } from "./api.js" */

/** @typedef {{setup: Setup, choice: Choice}} Entry All that the form holds. */

const TEXTS = /** @type {const} */ (["start", "goal", "size", "costs"]);
const SWITCHES = /** @type {const} */ (["wrap", "diagonal", "textbook"]);

/** @returns {Entry} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const named = fields.get("puzzle");
  const puzzle = isKind(named) ? named : "tiles";
  const setup = fields.has("start") ? blankSetup(puzzle) : exampleSetup(puzzle);
  for (const name of TEXTS) setup[name] = fields.get(name) ?? setup[name];
  for (const name of SWITCHES) if (fields.has(name)) setup[name] = fields.get(name) === "1";
  const [algorithm, heuristic] = [fields.get("algorithm") ?? "", fields.get("heuristic")];
  const ties = fields.get("ties") === "oldest" ? "oldest" : "newest";
  return { setup, choice: { algorithm, heuristic, ties } };
}

/** @param {Entry} entry */
export function addressOf({ setup, choice }) {
  const blank = blankSetup(setup.puzzle);
  const fields = new URLSearchParams({ puzzle: setup.puzzle, start: setup.start });
  for (const name of TEXTS) if (setup[name] !== blank[name]) fields.set(name, setup[name]);
  for (const name of SWITCHES) if (setup[name]) fields.set(name, "1");
  fields.set("algorithm", choice.algorithm);
  if (choice.heuristic) fields.set("heuristic", choice.heuristic);
  if (choice.ties === "oldest") fields.set("ties", choice.ties);
  return `#${fields}`;
}
