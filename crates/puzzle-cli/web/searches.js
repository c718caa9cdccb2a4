// Runs searches one after another, with a time limit, a line of progress and a Stop button.

import * as api from "./api.js";
import { byId, onClick, setText } from "./dom.js";
import { count, explain } from "./format.js";

/** @import { Choice, Progress, Report, Setup } from "./api.js" */

/**
 * @callback Solve Gives `null` without a search once the user has pressed Stop.
 * @param {Setup} setup
 * @param {Choice} choice
 * @param {string} title
 * @returns {Promise<Report | null>}
 */

/** @typedef {{connection: AbortController, searchId: string, isStopped: boolean}} Task */

const RETRY_MILLISECONDS = 50;

export class Searches {
  #name;
  #seconds;
  /** @type {Task | null} */
  #task = null;

  /**
   * @param {"run" | "compare"} name The id of its button, with which those of its parts begin.
   * @param {{offered: number[], usual: number, most: number}} seconds The time limits.
   */
  constructor(name, { offered, usual, most }) {
    this.#name = name;
    this.#seconds = byId(`${name}-seconds`, HTMLSelectElement);
    for (const limit of new Set(offered.map((seconds) => Math.min(seconds, most)))) {
      const isUsual = limit === Math.min(usual, most);
      this.#seconds.append(new Option(`${limit} s`, String(limit), isUsual, isUsual));
    }
    onClick(`${name}-stop`, () => this.#stop());
  }

  /**
   * Does `work` in place of any that is under way.
   * @param {(solve: Solve) => Promise<void>} work
   */
  async start(work) {
    this.abandon();
    const task = { connection: new AbortController(), searchId: "", isStopped: false };
    this.#show(task);
    try {
      await work((setup, choice, title) => this.#solve(task, setup, choice, title));
    } catch (error) {
      if (this.#task === task) setText(`${this.#name}-fault`, explain(error));
    }
    if (this.#task === task) this.#show(null);
  }

  /** Ends the work under way, which then shows nothing more. */
  abandon() {
    this.#task?.connection.abort();
    this.#show(null);
    setText(`${this.#name}-fault`, "");
  }

  /**
   * @param {Task} task
   * @param {Setup} setup
   * @param {Choice} choice
   * @param {string} title
   * @returns {Promise<Report | null>}
   */
  async #solve(task, setup, choice, title) {
    const { signal } = task.connection;
    signal.throwIfAborted();
    if (task.isStopped) return null;
    const [seconds, began] = [Number(this.#seconds.value), performance.now()];
    const showProgress = (/** @type {Progress | null} */ progress) => {
      const elapsed = (performance.now() - began) / 1000;
      byId(`${this.#name}-bar`, HTMLProgressElement).value = elapsed / (seconds || 1);
      const news = [title, `${elapsed.toFixed(1)} s`, ...(progress ? details(progress) : [])];
      setText(`${this.#name}-news`, news.join(" · "));
    };
    showProgress(null);
    task.searchId = crypto.randomUUID();
    const job = { id: task.searchId, setup, ...choice, seconds };
    return api.solve(job, showProgress, signal).finally(() => signal.throwIfAborted());
  }

  async #stop() {
    const task = this.#task;
    if (!task) return;
    task.isStopped = true;
    // This request may overtake the one that starts the search, so it is repeated until it is heard.
    while (this.#task === task && !(await api.stop(task.searchId).catch(() => true))) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  /** @param {Task | null} task */
  #show(task) {
    this.#task = task;
    const stop = byId(`${this.#name}-stop`, HTMLButtonElement);
    if (!task && document.activeElement === stop) byId(this.#name, HTMLButtonElement).focus();
    stop.disabled = !task;
    byId(`${this.#name}-progress`, HTMLElement).hidden = !task;
  }
}

/** @param {Progress} progress */
function details(progress) {
  if ("table" in progress)
    return [
      `building ${progress.table}`,
      `${count(progress.states)} of ${count(progress.total)} states`,
    ];
  const { expanded, lower_bound: bound, best_cost: best } = progress;
  const found = best === null ? [] : [`best so far ${count(best)}`];
  return [`${count(expanded)} expanded`, `cost at least ${count(bound)}`, ...found];
}
