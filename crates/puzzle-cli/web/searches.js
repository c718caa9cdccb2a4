// Runs searches one after another, with a time limit, a line of progress and a Stop button.

import * as api from "./api.js";
import { byId, onClick, setText } from "./dom.js";
import { count } from "./format.js";
import { messages } from "./messages.js";

/** @import { Job, Progress, Report, Searching } from "./api.js" */

/**
 * @callback Solve Gives `null` without a search once the user has pressed Stop.
 * @param {Job} job
 * @param {string} title
 * @param {(progress: Searching) => void} [onSearching]
 * @returns {Promise<Report | null>}
 */

/** @typedef {{connection: AbortController, searchId: string, isStopped: boolean, needsTable: boolean}} Task */

const RETRY_MILLISECONDS = 50;
const TICK_MILLISECONDS = 100;

export class Searches {
  #name;
  #limits;
  #usualSeconds;
  /** @type {Task | null} */
  #task = null;

  /**
   * @param {"run" | "compare" | "tree"} name The id of its button, with which those of its parts begin.
   * @param {{offered: number[], usual: number, most: number}} seconds The time limits.
   */
  constructor(name, { offered, usual, most }) {
    this.#name = name;
    this.#usualSeconds = Math.min(usual, most);
    this.#limits = offered.length > 0 ? byId(`${name}-seconds`, HTMLSelectElement) : null;
    for (const limit of new Set(offered.map((seconds) => Math.min(seconds, most)))) {
      const isUsual = limit === this.#usualSeconds;
      this.#limits?.append(new Option(`${limit} s`, String(limit), isUsual, isUsual));
    }
    onClick(`${name}-stop`, () => this.#stop());
  }

  get isBusy() {
    return this.#task !== null;
  }

  /** Whether it is building a table, or waiting for one. */
  get needsTable() {
    return this.#task?.needsTable ?? false;
  }

  /**
   * Does `work` in place of any that is under way.
   * @param {(solve: Solve) => Promise<void>} work
   * @param {() => void} [onFailure]
   */
  async start(work, onFailure) {
    this.#task?.connection.abort();
    messages.clear([this.#name, "page", "file", "algorithm", "heuristic"]);
    const task = {
      connection: new AbortController(),
      searchId: "",
      isStopped: false,
      needsTable: false,
    };
    this.#show(task);
    try {
      await work((job, title, onSearching) => this.#solve(task, job, title, onSearching));
    } catch (error) {
      if (this.#task !== task) return;
      onFailure?.();
      messages.showError(error, this.#name);
    }
    if (this.#task === task) this.#show(null);
  }

  /**
   * Ends any work under way, which then shows nothing more but the reason.
   * @param {string} reason
   */
  abandon(reason) {
    if (!this.#task) return;
    this.#task.connection.abort();
    this.#show(null);
    messages.showNotes(this.#name, [reason]);
  }

  /**
   * @param {Task} task
   * @param {Job} job
   * @param {string} title
   * @param {(progress: Searching) => void} [onSearching]
   * @returns {Promise<Report | null>}
   */
  async #solve(task, job, title, onSearching) {
    const { signal } = task.connection;
    signal.throwIfAborted();
    if (task.isStopped) return null;
    const seconds = Number(this.#limits?.value ?? this.#usualSeconds);
    /** @type {Progress | null} */
    let latest = null;
    // The search has one clock, and each wait for tables another.
    let began = performance.now();
    const tick = () => {
      if (signal.aborted) return;
      const elapsed = Math.max(performance.now() - began, 0) / 1000;
      const { share, news } = describe(latest, { title, elapsed, seconds });
      byId(`${this.#name}-bar`, HTMLProgressElement).value = share;
      setText(`${this.#name}-news`, news.join(" · "));
    };
    const onProgress = (/** @type {Progress} */ progress) => {
      if (signal.aborted) return;
      if ("expanded" in progress) {
        began = performance.now() - progress.seconds * 1000;
        onSearching?.(progress);
      } else if (!latest || "expanded" in latest) {
        began = performance.now();
      }
      latest = progress;
      task.needsTable = !("expanded" in progress);
      tick();
    };
    tick();
    const clock = setInterval(tick, TICK_MILLISECONDS);
    task.searchId = crypto.randomUUID();
    return api.solve({ ...job, id: task.searchId, seconds }, onProgress, signal).finally(() => {
      clearInterval(clock);
      signal.throwIfAborted();
    });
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
    if (!task && document.activeElement === stop) {
      byId(this.#name, HTMLButtonElement).focus({ preventScroll: true });
    }
    stop.disabled = !task;
    byId(`${this.#name}-progress`, HTMLElement).hidden = !task;
  }
}

/**
 * @param {Progress | null} progress
 * @param {{title: string, elapsed: number, seconds: number}} search
 * @returns {{share: number, news: string[]}}
 */
function describe(progress, { title, elapsed, seconds }) {
  const time = `${elapsed.toFixed(1)} s`;
  const apart = `${time}, not counted as search time`;
  if (progress && "waiting" in progress) {
    return { share: 0, news: ["Waiting while another search builds a table", apart] };
  }
  if (progress && "table" in progress) {
    const share = progress.states / (progress.total || 1);
    const done = `${Math.floor(share * 100)}% of ${count(progress.total)} states`;
    return { share, news: [`Now building ${progress.table}`, done, apart] };
  }
  const news = [title, time];
  if (progress) {
    const { expanded, lower_bound: bound, best_cost: best } = progress;
    news.push(`${count(expanded)} expanded`, `cost at least ${count(bound)}`);
    if (best !== null) news.push(`best so far ${count(best)}`);
  }
  return { share: elapsed / (seconds || 1), news };
}
