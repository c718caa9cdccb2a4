// What one search found, and the work that it took.

import { byId, element, setText } from "./dom.js";
import { saveText } from "./files.js";
import { count, duration, sentence } from "./format.js";

/** @import { Catalog, Choice, Report } from "./api.js" */

/** Tables that take less are not worth a word. */
const MIN_TABLE_SECONDS = 0.05;

/**
 * @param {Catalog} catalog
 * @param {string} algorithm
 */
export function algorithmTitle(catalog, algorithm) {
  return catalog.algorithms.find(({ name }) => name === algorithm)?.title ?? algorithm;
}

/**
 * @param {Catalog} catalog
 * @param {Choice} choice
 */
export function searchTitle(catalog, { algorithm, heuristic, ties }) {
  const order = algorithm === "astar" && ties === "oldest" ? ", oldest first" : "";
  return algorithmTitle(catalog, algorithm) + (heuristic ? ` with ${heuristic}` : "") + order;
}

/**
 * What there is to say about the tables of some searches.
 * @param {Report[]} reports
 */
export function tableNotes(reports) {
  const seconds = reports.reduce((sum, report) => sum + report.table_seconds, 0);
  const time = `preparing tables took ${duration(seconds)}, which is not counted as search time`;
  const notes = new Set(reports.flatMap((report) => report.notes));
  return [...(seconds >= MIN_TABLE_SECONDS ? [time] : []), ...notes];
}

/** @param {Report} report */
export function isUnfinished({ status }) {
  return status === "limit" || status === "stopped";
}

/** @param {Report} report */
export function verdictBadge(report) {
  const badge = element("span", "verdict", report.verdict);
  if (isUnfinished(report)) badge.classList.add("unfinished");
  else if (report.optimal) badge.classList.add("optimal");
  else if (report.status === "no_path") badge.classList.add("impossible");
  return badge;
}

/**
 * @param {Report} report
 * @returns {[name: string, value: string][]}
 */
export function figures(report) {
  return [
    ["Cost", count(report.cost)],
    ["Moves", count(report.length)],
    ["Expanded", count(report.expanded)],
    ["Generated", count(report.generated)],
    ["Search depth", count(report.search_depth)],
    ["Time", duration(report.seconds)],
  ];
}

/** @param {string} text */
export function showNoResult(text = "Run a search, and then step through its solution here.") {
  byId("result", HTMLElement).replaceChildren(element("p", "hint", text));
}

/**
 * The gist of a run beside its button, from where the board may be out of sight.
 * @param {Report | null} report
 */
export function showOutcome(report) {
  byId("outcome", HTMLElement).hidden = !report;
  if (!report) return;
  const found = report.cost === null ? "" : `, cost ${count(report.cost)}`;
  setText("outcome-text", `${report.verdict}${found}, in ${duration(report.seconds)}.`);
}

/**
 * @param {Catalog} catalog
 * @param {Report} report
 */
export function showResult(catalog, report) {
  const title = element("h2", "", searchTitle(catalog, report));
  const entries = figures(report).map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value)),
  );
  const save = element("button", "chip", "Save output.txt");
  save.hidden = report.output === null;
  save.addEventListener("click", () => saveText("output.txt", report.output ?? ""));
  byId("result", HTMLElement).replaceChildren(
    element("div", "headline", title, verdictBadge(report), save),
    element("dl", "figures", ...entries),
    ...remarks(report).map((remark) => element("p", "hint", remark)),
  );
}

/** @param {Report} report */
function remarks(report) {
  const { length, path, lower_bound: bound } = report;
  const sentences = [];
  if (isUnfinished(report)) {
    sentences.push(
      length === null
        ? "The search ended before it found a solution; there may still be one."
        : "This is the best solution that was found before the search ended.",
    );
  }
  if (!report.optimal && report.status !== "no_path" && bound > 0) {
    sentences.push(`No solution costs less than ${count(bound)}.`);
  }
  if (length !== null && path.length < length) {
    sentences.push(`Only the first ${count(path.length)} moves can be stepped through.`);
  }
  if (report.output !== null) sentences.push(checkRemark(report));
  sentences.push(...tableNotes([report]).map(sentence));
  return sentences.length > 0 ? [sentences.join(" ")] : [];
}

/**
 * An input file names an algorithm, whose promise `fixme-cli check` holds the output to.
 * @param {Report} report
 */
function checkRemark({ algorithm, optimal, status }) {
  const passes = "Its output.txt passes fixme-cli check beside an input.txt that names";
  if (status === "no_path") return `${passes} any algorithm.`;
  if (["bfs", "dfid"].includes(algorithm)) return `${passes} BFS or DFID.`;
  if (optimal) return `${passes} A*, IDA* or DFBnB.`;
  return (
    "Its output.txt may fail fixme-cli check: an input.txt asks for the least cost or the fewest " +
    "moves, and this search proves neither."
  );
}
