// The requests to the server, and the shapes of its replies.

/** @typedef {"fixme" | "tiles" | "hiriq"} Kind */

/**
 * @typedef {object} Setup The fields that make up a puzzle, as they were typed.
 * @property {Kind} puzzle
 * @property {string} start
 * @property {string} goal
 * @property {string} size Where the boards leave a choice.
 * @property {string} costs
 * @property {boolean} wrap
 * @property {boolean} diagonal
 * @property {boolean} textbook
 * @property {boolean} with_open These two are lines of an opened course file.
 * @property {boolean} no_time
 */

/**
 * @typedef {object} Choice
 * @property {string} algorithm
 * @property {string | null} heuristic `null` for the best that fits.
 * @property {"newest" | "oldest"} ties Which node A* takes among equal f.
 */

/** @typedef {Choice & {setup: Setup, tree?: boolean}} Job */

/**
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {boolean} uses_heuristic
 * @property {boolean} has_tree
 * @property {number} weight That of h in f.
 */

/**
 * @typedef {object} Catalog
 * @property {Algorithm[]} algorithms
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
 * @property {Record<string, string>} notes By the field that they are about.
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
 * @property {Choice["ties"]} ties
 * @property {number | null} cost
 * @property {number | null} length
 * @property {boolean} optimal
 * @property {number} lower_bound
 * @property {number} expanded
 * @property {number} generated
 * @property {number} search_depth
 * @property {number} seconds Without the tables' time.
 * @property {number} table_seconds
 * @property {boolean} lacks_table Whether a limit struck before its table was ready.
 * @property {string[]} notes
 * @property {Tree | null} tree
 * @property {string | null} output The text of the puzzle's output file.
 * @property {Move[]} moves The distinct moves of the solution.
 * @property {number[]} path The solution, or the beginning of a huge one, as indices into `moves`.
 */

/** @typedef {"open" | "closed" | "goal" | "pruned" | "duplicate"} Fate */

/** @typedef {{max_moves: number | null, max_f: number | null}} Pass */

/**
 * @typedef {object} TreeNode
 * @property {number} pass
 * @property {number | null} parent
 * @property {string} cells Parted by spaces.
 * @property {string} action
 * @property {number | null} g
 * @property {number | null} h `null` for a dead end.
 * @property {Fate} fate
 * @property {boolean} on_solution
 * @property {number} born The frame in which it appears.
 * @property {number | null} settled The frame in which it meets its fate.
 */

/**
 * @typedef {object} Tree The beginning of a search. A frame is a pass's start, or a node's turn.
 * @property {Pass[]} passes
 * @property {TreeNode[]} nodes
 * @property {{pass: number, node: number | null, open: number[], open_count: number}[]} frames
 * @property {boolean} cut_short
 */

/** @typedef {{expanded: number, lower_bound: number, best_cost: number | null, seconds: number}} Searching */

/** @typedef {Searching | {table: string, states: number, total: number} | {waiting: true}} Progress */

/** @typedef {{field: string | null, message: string}} Reason */

/** The server's reason for not doing something, and the field at fault if there is one. */
export class Refusal extends Error {
  /** @param {Reason} reason */
  constructor({ field, message }) {
    super(message);
    this.field = field;
  }
}

export class LostServer extends Error {}

const PATIENCE_SECONDS = 5;

const answers = new EventTarget();

/** @param {() => void} listener Is called whenever the server answers. */
export function whenAnswered(listener) {
  answers.addEventListener("answer", listener);
}

/** @param {(error: LostServer) => void} listener Is called when an answer is long overdue. */
export function whenSilent(listener) {
  const cause = `the server has said nothing for ${PATIENCE_SECONDS} s; is it paused, or very busy?`;
  answers.addEventListener("silence", () => listener(new LostServer(cause)));
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @param {boolean} isDue Whether it should come at once.
 */
async function awaited(answer, isDue = true) {
  const complain = () => isDue && answers.dispatchEvent(new Event("silence"));
  const timer = setTimeout(complain, PATIENCE_SECONDS * 1000);
  const answered = await answer.finally(() => clearTimeout(timer)).catch(lostServer);
  answers.dispatchEvent(new Event("answer"));
  return answered;
}

/** @returns {never} */
function lostServer() {
  throw new LostServer("the server does not answer; is puzzle-cli serve still running?");
}

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
async function request(route, options) {
  const response = await awaited(fetch(`api/${route}`, options));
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
 * @returns {Promise<{setup: Setup, algorithm: string | null, note: string | null}>}
 */
export async function open(expected, file) {
  const body = await file.arrayBuffer();
  return (await request(`open/${expected}`, { method: "POST", body })).json();
}

/**
 * @param {Setup} setup
 * @param {string} algorithm
 * @returns {Promise<{text: string, notes: string[]}>} The puzzle's input file.
 */
export async function save(setup, algorithm) {
  return (await post("save", { setup, algorithm })).json();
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
 * @param {Job & {id: string, seconds: number}} job
 * @param {(progress: Progress) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
export async function solve(job, onProgress, signal) {
  let isWaiting = false;
  for await (const line of linesOf(await post("solve", job, signal), () => !isWaiting)) {
    /** @type {{progress: Progress} | {report: Report} | {refusal: Reason}} */
    const news = JSON.parse(line);
    if ("report" in news) return news.report;
    if ("refusal" in news) throw new Refusal(news.refusal);
    isWaiting = "waiting" in news.progress;
    onProgress(news.progress);
  }
  throw new Error("the search ended without an answer");
}

/**
 * @param {Response} response
 * @param {() => boolean} isDue Whether the next line should come at once.
 * @returns {AsyncGenerator<string>}
 */
async function* linesOf(response, isDue) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const chunk = await awaited(reader.read(), isDue());
    if (chunk.done) return;
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
