// Joins the parts of the page: what happens when the puzzle changes, and when a search ends.

import { readAddress, writeAddress } from "./address.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { Comparison } from "./comparison.js";
import { byId, onClick, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { count, explain } from "./format.js";
import { Player } from "./player.js";
import { PUZZLES, exampleSetup } from "./puzzles.js";
import { algorithmTitle, showNoResult, showResult } from "./result.js";
import { Searches } from "./searches.js";

/** @import { Catalog, Description, Kind, Report, Setup } from "./api.js" */

class Viewer {
  #catalog;
  #form;
  #comparison;
  #runs;
  #comparisons;
  #root = byId("viewer", HTMLElement);
  #stage = byId("stage", HTMLElement);
  #boards = {
    start: new Board(byId("board", HTMLElement)),
    goal: new Board(byId("goal-board", HTMLElement)),
  };
  #player = new Player(this.#boards.start);
  #editor = new Editor(this.#boards, (fields) => this.#load({ ...this.#form.setup, ...fields }));
  /**
   * The puzzles that were left for another, to come back to.
   * @type {Map<Kind, Setup>}
   */
  #setAside = new Map();
  /** Counts the changes to the puzzle, so that a reply about an earlier one is dropped. */
  #revision = 0;
  /**
   * The server's reading of the fields, or `null` if it found a fault.
   * @type {Promise<Description | null>}
   */
  #reading = Promise.resolve(null);

  /** @param {Catalog} catalog */
  constructor(catalog) {
    const most = catalog.max_seconds;
    this.#catalog = catalog;
    this.#runs = new Searches("run", { offered: [1, 10, 60, 300, most], usual: 60, most });
    this.#comparisons = new Searches("compare", { offered: [0.1, 0.5, 2, 10, 60], usual: 2, most });
    this.#comparison = new Comparison(catalog, (report) => this.#watch(report));
    this.#form = new Form(catalog, {
      onPuzzle: (kind) => this.#load(this.#setAside.get(kind) ?? exampleSetup(kind)),
      onSetup: () => this.#refresh(),
      onSize: () => this.#shuffle({ goal: "" }),
      onChoice: () => this.#noteChoice(),
      onRun: () => this.#run(),
    });
    const picker = byId("file", HTMLInputElement);
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) await this.#open(picker.files[0]);
      // The same file may be edited and opened again.
      picker.value = "";
    });
    onClick("open", () => picker.click());
    onClick("shuffle", () => this.#shuffle({}));
    onClick("compare", () => this.#compare());
    addEventListener("hashchange", () => this.followAddress());
  }

  followAddress() {
    const { setup, choice } = readAddress();
    this.#form.setup = setup;
    this.#form.choice = choice;
    this.#refresh();
    this.#root.hidden = false;
  }

  /** @param {Setup} setup */
  #load(setup) {
    this.#setAside.set(this.#form.setup.puzzle, this.#form.setup);
    this.#form.setup = setup;
    this.#refresh();
  }

  /** Drops all that was found for the earlier puzzle, and has the fields read again. */
  #refresh() {
    this.#runs.abandon();
    this.#comparisons.abandon();
    this.#comparison.clear();
    this.#player.clear();
    showNoResult();
    this.#reading = this.#read(this.#form.setup);
  }

  /**
   * @param {Setup} setup
   * @returns {Promise<Description | null>}
   */
  async #read(setup) {
    const revision = ++this.#revision;
    this.#root.setAttribute("aria-busy", "true");
    if (setup.puzzle !== this.#boards.start.kind) {
      for (const board of Object.values(this.#boards)) board.clear();
    }
    /** @type {unknown} */
    let fault;
    const description = await api.describe(setup).catch((error) => {
      fault = error;
      return null;
    });
    if (revision !== this.#revision) return null;
    this.#form.clearFaults();
    if (description) this.#draw(setup, description);
    else this.#form.showFault(fault);
    this.#stage.classList.toggle("outdated", !description);
    this.#root.setAttribute("aria-busy", "false");
    writeAddress(this.#form.setup, this.#form.choice);
    return description;
  }

  /**
   * @param {Setup} setup
   * @param {Description} description
   */
  #draw({ puzzle, wrap }, description) {
    const { start, goal } = this.#boards;
    start.layOut(puzzle, description, true);
    goal.layOut(puzzle, description, !PUZZLES[puzzle].isFixed);
    start.show(description.start);
    goal.show(description.goal);
    this.#editor.offerTools(description, wrap);
    this.#form.showReading(description);
  }

  #noteChoice() {
    this.#form.clearFaults(["algorithm", "heuristic"]);
    writeAddress(this.#form.setup, this.#form.choice);
  }

  /** @param {Partial<Setup>} changes */
  async #shuffle(changes) {
    const revision = this.#revision;
    try {
      const shuffled = await api.shuffle({ ...this.#form.setup, ...changes });
      if (revision === this.#revision) this.#load(shuffled);
    } catch (error) {
      if (revision === this.#revision) this.#form.showFault(error);
    }
  }

  /** @param {File} file */
  async #open(file) {
    const { puzzle, textbook } = this.#form.setup;
    const most = this.#catalog.max_file_bytes;
    try {
      if (file.size > most) throw new Error(`it is larger than ${count(most / 1024)} KiB`);
      const { setup, algorithm } = await api.open(puzzle, file);
      if (algorithm) this.#form.choice = { algorithm, heuristic: null };
      this.#load({ ...setup, textbook: textbook && setup.puzzle === puzzle });
    } catch (error) {
      const message = `cannot open ${file.name}: ${error instanceof Error ? error.message : error}`;
      this.#form.showFault(new api.Refusal({ field: "file", message }));
    }
  }

  /** The puzzle to search, or `null` after leading the user to the field at fault. */
  async #readyPuzzle() {
    // A server that did not answer may be back.
    if (!(await this.#reading)) this.#refresh();
    const revision = this.#revision;
    const description = await this.#reading;
    if (revision !== this.#revision) return null;
    if (!description) this.#form.revealFault();
    return description && { setup: this.#form.setup, description };
  }

  async #run() {
    const puzzle = await this.#readyPuzzle();
    if (!puzzle) return;
    const { choice } = this.#form;
    this.#player.clear();
    showNoResult("Searching…");
    await this.#runs.start(async (solve) => {
      try {
        const report = await solve(
          puzzle.setup,
          choice,
          algorithmTitle(this.#catalog, choice.algorithm),
        );
        if (report) this.#present(puzzle.description, report);
      } catch (error) {
        if (error instanceof DOMException && error.name === "AbortError") return;
        showNoResult();
        if (!(error instanceof api.Refusal && error.field)) throw error;
        this.#form.showFault(error);
      }
    });
  }

  async #compare() {
    const puzzle = await this.#readyPuzzle();
    if (!puzzle) return;
    const { heuristic } = this.#form.choice;
    await this.#comparisons.start((solve) =>
      this.#comparison.run(solve, puzzle.setup, puzzle.description, heuristic),
    );
  }

  /** @param {Report} report One of the comparison's. */
  async #watch(report) {
    const description = await this.#reading;
    this.#runs.abandon();
    if (description) this.#present(description, report);
  }

  /**
   * @param {Description} description
   * @param {Report} report
   */
  #present(description, report) {
    showResult(this.#catalog, report);
    this.#player.load(description.start, report);
    if (report.status === "no_path") {
      this.#form.showUnsolvable(
        description.unsolvable ?? "the search proved that the goal is out of reach",
      );
    } else {
      // The arrow keys step from here, and on a phone the board is a screen above the buttons.
      const isChoosing = document.activeElement instanceof HTMLSelectElement;
      if (!isChoosing) byId("next", HTMLButtonElement).focus({ preventScroll: true });
      const isAboveView = byId("board", HTMLElement).getBoundingClientRect().top < 0;
      if (report.cost !== null && isAboveView) this.#stage.scrollIntoView();
    }
  }
}

try {
  new Viewer(await api.catalog()).followAddress();
} catch (error) {
  setText("page-fault", explain(error));
}
