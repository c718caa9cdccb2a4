// A recorded search in words: what happens in each step, and which bound holds then.

import { boundText } from "./film.js";
import { count } from "./format.js";

/** @import { Report } from "./api.js" */
/** @import { Film, Shown } from "./film.js" */

const LABELS = ["open", "pruned", "at limit", "duplicate"];

/**
 * Where the bound of the first pass comes from, and that of a later one.
 * @type {Record<string, [first: string, later: string]>}
 */
const ORIGINS = {
  dfid: ["the first depth to try", "one more than in the pass before"],
  dfbnb: ["just below the start's f plus a margin", "after the margin was doubled"],
  "idastar-doubling": ["the start's f", "raised so as to double the work"],
};
const USUAL_ORIGINS = ["the start's f", "the least f that the pass before pruned"];

/**
 * @param {Film} film
 * @param {number} step
 * @param {Report} report
 */
export function narrate(film, step, report) {
  const isLast = step + 1 === film.length && !film.isCutShort;
  const found = report.cost === null ? "" : `, cost ${count(report.cost)}`;
  const ending = isLast ? ` The search ends here. ${report.verdict}${found}.` : "";
  return happening(film, step) + ending;
}

/**
 * @param {Film} film
 * @param {number} step
 */
function happening(film, step) {
  const [node, pass] = [film.nodeAt(step), film.passAt(step)];
  if (!node) {
    const bound = film.passes[pass];
    return film.hasPasses && bound
      ? `Pass ${pass + 1} begins at the start, with ${boundText(bound)}.`
      : "The search begins with the start.";
  }
  const made = film.nodesAt(step).filter(({ born }) => born === step);
  const [own, others] = [true, false].map((isOwn) =>
    tally(made.filter(({ parent }) => (parent === node.index) === isOwn)),
  );
  // A search that makes one successor at a time may back up before it expands the next node.
  const elsewhere = others ? ` Back at earlier nodes: ${others}.` : "";
  if (node.status === "goal") {
    const goesOn = step + 1 < film.length ? " Only a cheaper one counts from here on." : "";
    return `A goal: this is a solution of cost ${count(node.g)}.${goesOn}${elsewhere}`;
  }
  const costs = `g ${count(node.g)}, h ${count(node.h)} and f ${count(node.f)}`;
  return `The node with ${costs} is expanded. New nodes: ${own || "none"}.${elsewhere}`;
}

/** @param {Shown[]} nodes */
function tally(nodes) {
  const counts = LABELS.flatMap((kind) => {
    const { length } = nodes.filter(({ label }) => label === kind);
    return length > 0 ? [`${length} ${kind}`] : [];
  });
  return counts.join(", ");
}

/**
 * The bound that prunes in a step, and where it came from.
 * @param {Film} film
 * @param {number} step
 * @param {string} algorithm
 */
export function boundInForce(film, step, algorithm) {
  const pass = film.passAt(step);
  const bound = film.passes[pass];
  if (!film.hasPasses || !bound) return "";
  const best = film.bestAt(step);
  // The others end at their first solution.
  if (best && ["dfbnb", "idastar-doubling"].includes(algorithm)) {
    const since = count((best.settled ?? 0) + 1);
    return `Bound: f < ${count(best.g)}, the cost of the solution in step ${since}.`;
  }
  return `Bound: ${boundText(bound)}, ${(ORIGINS[algorithm] ?? USUAL_ORIGINS)[Math.min(pass, 1)]}.`;
}
