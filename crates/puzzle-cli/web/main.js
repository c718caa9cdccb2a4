// Joins the parts of the page: what happens when the puzzle changes, and when a search ends.

import * as api from "./api.js";
import { BoundsChart } from "./bounds.js";
import { Comparison } from "./comparison.js";
import { byId, onClick } from "./dom.js";
import { Draft, showUnsolvable } from "./draft.js";
import { messages } from "./messages.js";
import { Player } from "./player.js";
import { algorithmTitle, showNoResult, showOutcome, showResult } from "./result.js";
import { Searches } from "./searches.js";
import { TreeCard } from "./tree.js";

/** @import { Catalog, Description, Report } from "./api.js" */

class Viewer {
  #catalog;
  #draft;
  #player;
  #comparison;
  #tree;
  #runs;
  #comparisons;
  #trees;
  #bounds = new BoundsChart();

  /** @param {Catalog} catalog */
  constructor(catalog) {
    const most = catalog.max_seconds;
    this.#catalog = catalog;
    this.#runs = new Searches("run", { offered: [1, 10, 60, 300, most], usual: 60, most });
    this.#comparisons = new Searches("compare", { offered: [0.1, 0.5, 2, 10, 60], usual: 2, most });
    this.#trees = new Searches("tree", { offered: [], usual: most, most });
    this.#comparison = new Comparison(catalog, (report) => this.#watch(report));
    this.#tree = new TreeCard(catalog);
    this.#draft = new Draft(catalog, {
      onChange: () => this.#dropResults(),
      onChoice: () => this.#takeChoice(),
      onRun: () => this.#run(),
    });
    this.#player = new Player(this.#draft.board);
    onClick("compare", () => this.#compare());
    onClick("tree", () => this.#showTree());
    onClick("to-board", () => this.#goToBoard());
  }

  begin() {
    this.#draft.begin();
  }

  /** The tree follows the choice, and so does whatever has only been waiting for a table. */
  #takeChoice() {
    if (this.#tree.isShown || this.#trees.isBusy) this.#showTree();
    if (this.#runs.needsTable) this.#run();
    if (this.#comparisons.needsTable) this.#compare();
  }

  #dropResults() {
    for (const searches of [this.#runs, this.#comparisons, this.#trees]) {
      searches.abandon("the search was stopped, because the puzzle changed");
    }
    this.#comparison.clear();
    this.#tree.clear();
    this.#dropRun();
  }

  /** @param {string} [text] What stands in the place of a result. */
  #dropRun(text) {
    this.#player.clear();
    this.#bounds.clear();
    showOutcome(null);
    showNoResult(text);
  }

  async #run() {
    const puzzle = await this.#draft.ready();
    if (!puzzle) return;
    const { setup, choice, description } = puzzle;
    this.#dropRun("Searching…");
    await this.#runs.start(
      async (solve) => {
        const title = algorithmTitle(this.#catalog, choice.algorithm);
        const report = await solve({ setup, ...choice }, title, (now) => this.#bounds.add(now));
        if (!report) return;
        this.#bounds.finish(report);
        showOutcome(report);
        this.#present(description, report);
      },
      () => this.#dropRun(),
    );
  }

  async #compare() {
    const puzzle = await this.#draft.ready();
    if (puzzle) await this.#comparisons.start((solve) => this.#comparison.run(solve, puzzle));
  }

  async #showTree() {
    const puzzle = await this.#draft.ready();
    if (!puzzle) return;
    await this.#trees.start(
      (solve) => this.#tree.load(solve, puzzle),
      () => this.#tree.clear(),
    );
  }

  /** @param {Report} report One of the comparison's. */
  async #watch(report) {
    const puzzle = await this.#draft.ready();
    if (!puzzle) return;
    this.#runs.abandon("the run was stopped, to show a solution from the comparison");
    this.#dropRun();
    this.#present(puzzle.description, report);
    this.#goToBoard();
  }

  /**
   * @param {Description} description
   * @param {Report} report
   */
  #present(description, report) {
    showResult(this.#catalog, report);
    this.#player.load(description.start, report);
    if (report.status === "no_path") {
      showUnsolvable(description.unsolvable ?? "the search proved that the goal is out of reach");
    }
  }

  #goToBoard() {
    byId("next", HTMLButtonElement).focus({ preventScroll: true });
    const isAboveView = byId("board", HTMLElement).getBoundingClientRect().top < 0;
    if (isAboveView) byId("stage", HTMLElement).scrollIntoView();
  }
}

try {
  new Viewer(await api.catalog()).begin();
} catch (error) {
  messages.showError(error);
}
