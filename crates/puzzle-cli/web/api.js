// The requests to the server, and the shapes of its replies.

/** @typedef {"fixme" | "tiles" | "hiriq"} Kind */

/**
 * @typedef {object} Setup The fields that make up a puzzle, as they were typed.
 * @property {Kind} puzzle
 * @property {string} start
 * @property {string} goal
 * @property {string} size
 * @property {string} costs
 * @property {boolean} wrap
 * @property {boolean} diagonal
 * @property {boolean} textbook
 */

/**
 * @typedef {object} Choice
 * @property {string} algorithm
 * @property {string | null} heuristic `null` for the best that fits.
 */

/**
 * @typedef {object} Catalog
 * @property {{name: string, title: string, summary: string, uses_heuristic: boolean}[]} algorithms
 * @property {Record<Kind, string[]>} heuristics
 * @property {number} max_seconds
 * @property {number} max_file_bytes
 */

/**
 * @typedef {object} Description A puzzle as the server read it.
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} start
 * @property {string[]} goal
 * @property {Record<string, number>} costs
 * @property {string | null} unsolvable
 * @property {[algorithm: string, heuristic: string][]} also_compared
 */

/**
 * @typedef {object} Move
 * @property {string} notation
 * @property {number} cost
 * @property {number[]} cells Those that it changes, in reading order.
 */

/**
 * @typedef {object} Report How a search ended.
 * @property {"solved" | "no_path" | "limit" | "stopped"} status
 * @property {string} verdict
 * @property {string} algorithm
 * @property {string | null} heuristic
 * @property {number | null} cost
 * @property {number | null} length
 * @property {boolean} optimal
 * @property {number} lower_bound
 * @property {number} expanded
 * @property {number} generated
 * @property {number} search_depth
 * @property {number} seconds
 * @property {Move[]} moves The distinct moves of the solution.
 * @property {number[]} path The solution, or the beginning of a huge one, as indices into `moves`.
 */

/**
 * @typedef {{expanded: number, lower_bound: number, best_cost: number | null}
 *   | {table: string, states: number, total: number}} Progress
 */

/** @typedef {{field: string | null, message: string}} Reason */

/** The server's reason for not doing something, and the field at fault if there is one. */
export class Refusal extends Error {
  /** @param {Reason} reason */
  constructor({ field, message }) {
    super(message);
    this.field = field;
  }
}

/** @returns {never} */
function lostServer() {
  throw new Error("the server does not answer; is puzzle-cli serve still running?");
}

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
async function request(route, options) {
  const response = await fetch(`api/${route}`, options).catch(lostServer);
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * @param {string} route
 * @param {object} value
 * @param {AbortSignal | null} signal
 */
function post(route, value, signal = null) {
  const headers = { "Content-Type": "application/json" };
  return request(route, { method: "POST", headers, body: JSON.stringify(value), signal });
}

/** @returns {Promise<Catalog>} */
export async function catalog() {
  return (await request("catalog")).json();
}

/**
 * @param {Setup} setup
 * @returns {Promise<Description>}
 */
export async function describe(setup) {
  return (await post("describe", setup)).json();
}

/**
 * @param {Setup} setup
 * @returns {Promise<Setup>}
 */
export async function shuffle(setup) {
  return (await post("shuffle", setup)).json();
}

/**
 * The file goes as it is: the server knows the encodings that people save.
 * @param {Kind} expected
 * @param {File} file
 * @returns {Promise<{setup: Setup, algorithm: string | null}>}
 */
export async function open(expected, file) {
  const body = await file.arrayBuffer();
  return (await request(`open/${expected}`, { method: "POST", body })).json();
}

/**
 * @param {string} id
 * @returns {Promise<boolean>} Whether that search was running.
 */
export async function stop(id) {
  return (await (await post("stop", { id })).json()).was_running;
}

/**
 * Runs a search. Aborting `signal` closes the connection, which ends the search too.
 * @param {Choice & {id: string, setup: Setup, seconds: number}} job
 * @param {(progress: Progress) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
export async function solve(job, onProgress, signal) {
  for await (const line of linesOf(await post("solve", job, signal))) {
    /** @type {{progress: Progress} | {report: Report} | {refusal: Reason}} */
    const news = JSON.parse(line);
    if ("report" in news) return news.report;
    if ("refusal" in news) throw new Refusal(news.refusal);
    onProgress(news.progress);
  }
  throw new Error("the search ended without an answer");
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<string>}
 */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const chunk = await reader.read().catch(lostServer);
    if (chunk.done) return;
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
