// The puzzle in the page's address, so that a link reopens it.

import { blankSetup, exampleSetup, isKind } from "./puzzles.js";

/** @import { Choice, Setup } from "./api.js" */

/**
 * @typedef {object} Entry All that the form holds.
 * @property {Setup} setup
 * @property {Choice} choice
 * @property {Record<string, string>} limits The seconds of a run and of each compared search, where they are not the usual ones.
 */

const TEXTS = /** @type {const} */ (["start", "goal", "size", "costs"]);
const SWITCHES = /** @type {const} */ (["wrap", "diagonal", "textbook", "with_open", "no_time"]);
/** The lists of seconds, by their names in the address. */
export const LIMITS = { limit: "run-seconds", each: "compare-seconds" };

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
  const limits = Object.fromEntries([...fields].filter(([name]) => Object.hasOwn(LIMITS, name)));
  return { setup, choice: { algorithm, heuristic, ties }, limits };
}

/** @param {Entry} entry */
export function addressOf({ setup, choice, limits }) {
  const blank = blankSetup(setup.puzzle);
  const fields = new URLSearchParams({ puzzle: setup.puzzle, start: setup.start });
  for (const name of TEXTS) if (setup[name] !== blank[name]) fields.set(name, setup[name]);
  for (const name of SWITCHES) if (setup[name]) fields.set(name, "1");
  fields.set("algorithm", choice.algorithm);
  if (choice.heuristic) fields.set("heuristic", choice.heuristic);
  if (choice.ties === "oldest") fields.set("ties", choice.ties);
  for (const [name, seconds] of Object.entries(limits)) fields.set(name, seconds);
  return `#${fields}`;
}
