// The puzzle that is being worked on: every way to change it, and the server's reading of it.

import * as api from "./api.js";
import { Board } from "./board.js";
import { byId, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { onFileChosen, saveText } from "./files.js";
import { Form } from "./form.js";
import { EditHistory } from "./history.js";
import { ACTIONS, FIELDS, messages } from "./messages.js";
import { PUZZLES, exampleSetup, isNamedGoal, sizeOf } from "./puzzles.js";

/** @import { Entry } from "./address.js" */
/** @import { Catalog, Description, Kind, Setup } from "./api.js" */

/** @typedef {Entry & {description: Description}} Puzzle One that the server could read. */

/**
 * @typedef {object} Listeners
 * @property {() => void} onChange
 * @property {() => void} onChoice
 * @property {() => void} onRun
 */

export class Draft {
  board = new Board(byId("board", HTMLElement));
  #goalBoard = new Board(byId("goal-board", HTMLElement));
  #root = byId("viewer", HTMLElement);
  #history = new EditHistory((entry) => this.#show(entry));
  #editor = new Editor({ start: this.board, goal: this.#goalBoard }, (fields) =>
    this.#edit({ ...fields, size: this.#lastSize }),
  );
  #form;
  #onChange;
  /**
   * How each puzzle was left, to come back to.
   * @type {Map<Kind, Entry>}
   */
  #setAside = new Map();
  /** Counts the changes, so that a reply about an earlier puzzle is dropped. */
  #revision = 0;
  /**
   * The server's reading of the fields, or `null` if it found a fault.
   * @type {Promise<Description | null>}
   */
  #reading = Promise.resolve(null);
  /** The size of the boards on show. */
  #lastSize = "";
  /** The start that was last made by chance, and so is nobody's work. */
  #dealt = "";

  /**
   * @param {Catalog} catalog
   * @param {Listeners} listeners
   */
  constructor(catalog, { onChange, onChoice, onRun }) {
    this.#onChange = onChange;
    this.#form = new Form(catalog, {
      onPuzzle: (kind) => this.#load(this.#setAside.get(kind)?.setup ?? exampleSetup(kind)),
      onTyping: () => {
        this.#history.addTyping(this.#form.entry);
        this.#refresh();
      },
      onEdit: (fields) => this.#edit(fields),
      onSize: (size) => this.#resize(size),
      onChoice: () => {
        messages.clear(["algorithm", "heuristic"]);
        this.#history.amend(this.#form.entry);
        this.#setAside.set(this.#form.entry.setup.puzzle, this.#form.entry);
        onChoice();
      },
      onRun,
    });
    onClick("shuffle", () => this.#deal(this.#form.shownSize));
    onClick("save-input", () => this.#save());
    onFileChosen(catalog.max_file_bytes, (file) => this.#open(file));
  }

  begin() {
    this.#show(this.#history.arrive());
    this.#root.hidden = false;
  }

  /**
   * The puzzle to search, or `null` after leading the user to the field at fault.
   * @returns {Promise<Puzzle | null>}
   */
  async ready() {
    // A server that did not answer may be back.
    if (!(await this.#reading)) this.#refresh();
    const revision = this.#revision;
    const description = await this.#reading;
    if (revision !== this.#revision) return null;
    if (!description) messages.revealFault();
    this.#history.seal();
    return description && { ...this.#form.entry, description };
  }

  /** @param {Partial<Setup>} fields */
  #edit(fields) {
    this.#load({ ...this.#form.entry.setup, ...fields });
  }

  /** @param {Setup} setup */
  #load(setup, algorithm = this.#form.entry.choice.algorithm) {
    const heuristic = this.#setAside.get(setup.puzzle)?.choice.heuristic ?? null;
    const entry = { setup, choice: { ...this.#form.entry.choice, algorithm, heuristic } };
    this.#history.add(entry);
    this.#show(entry);
  }

  /** @param {Entry} entry */
  #show(entry) {
    this.#form.entry = entry;
    this.#refresh();
  }

  #refresh() {
    const { entry } = this.#form;
    this.#setAside.set(entry.setup.puzzle, entry);
    messages.clear(ACTIONS);
    this.#onChange();
    this.#reading = this.#read(entry.setup);
  }

  /**
   * @param {Setup} setup
   * @returns {Promise<Description | null>}
   */
  async #read(setup) {
    const revision = ++this.#revision;
    this.#root.setAttribute("aria-busy", "true");
    this.#editor.isLocked = true;
    if (setup.puzzle !== this.board.kind) {
      for (const board of [this.board, this.#goalBoard]) board.clear();
      this.#lastSize = "";
    }
    /** @type {unknown} */
    let fault;
    const description = await api.describe(setup).catch((error) => {
      fault = error;
      return null;
    });
    if (revision !== this.#revision) return null;
    messages.clear(FIELDS);
    if (description) this.#draw(setup, description);
    else messages.showError(fault);
    this.#editor.isLocked = !description;
    byId("stage", HTMLElement).classList.toggle("outdated", !description);
    this.#root.setAttribute("aria-busy", "false");
    return description;
  }

  /**
   * @param {Setup} setup
   * @param {Description} description
   */
  #draw({ puzzle, wrap }, description) {
    const { start, goal, unsolvable, notes } = description;
    this.board.layOut(puzzle, description, true);
    this.#goalBoard.layOut(puzzle, description, !PUZZLES[puzzle].isFixed);
    this.board.show(start);
    this.#goalBoard.show(goal);
    this.#lastSize = PUZZLES[puzzle].isFixed ? this.#form.shownSize : sizeOf(description);
    this.#editor.offerTools(description, wrap);
    this.#form.showReading(this.#lastSize, description.costs);
    if (unsolvable) showUnsolvable(unsolvable);
    for (const [field, note] of Object.entries(notes)) messages.showNotes(field, [note]);
  }

  /**
   * What was typed stays if it has the cells for `size`, or cannot be read yet.
   * @param {string} size
   */
  async #resize(size) {
    const description = await this.#reading;
    const { puzzle, start, goal } = this.#form.entry.setup;
    const [rows = 0, columns = 0] = size.split("x").map(Number);
    const isOwnWork = start.trim() !== "" && start !== this.#dealt;
    if (isOwnWork && !description) return this.#edit({ size });
    if (!isOwnWork || description?.start.length !== rows * columns) return this.#deal(size);
    const inRows = (/** @type {string[]} */ cells) =>
      PUZZLES[puzzle].write(
        Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns)),
      );
    const fitsAnySize = goal.trim() === "" || isNamedGoal(goal);
    const goalInRows = fitsAnySize ? goal : inRows(description.goal);
    this.#edit({ size, start: inRows(description.start), goal: goalInRows });
  }

  /**
   * Shuffles from the goal, or from a new one if that has another size.
   * @param {string} size
   */
  async #deal(size) {
    const [revision, { setup }] = [this.#revision, this.#form.entry];
    const keepsGoal = [size, ""].includes(this.#lastSize) || isNamedGoal(setup.goal);
    try {
      const dealt = await api.shuffle({ ...setup, size, goal: keepsGoal ? setup.goal : "" });
      if (revision !== this.#revision) return;
      this.#dealt = dealt.start;
      this.#load(dealt);
    } catch (error) {
      if (revision === this.#revision) messages.showError(error);
    }
  }

  /** @param {File} file */
  async #open(file) {
    const { setup, algorithm, note } = await api.open(this.#form.entry.setup.puzzle, file);
    const before = this.#setAside.get(setup.puzzle)?.setup;
    const hasNoGoal = setup.goal === "" || isNamedGoal(setup.goal);
    const goal = before && hasNoGoal && isNamedGoal(before.goal) ? before.goal : setup.goal;
    const textbook = this.#form.entry.setup.textbook && setup.puzzle === "tiles";
    this.#load({ ...setup, goal, textbook }, algorithm ?? undefined);
    if (note) messages.showNotes("file", [note]);
  }

  async #save() {
    const puzzle = await this.ready();
    if (!puzzle) return;
    messages.clear(["file"]);
    try {
      const { text, notes } = await api.save(puzzle.setup, puzzle.choice.algorithm);
      saveText("input.txt", text);
      messages.showNotes("file", notes);
    } catch (error) {
      messages.showError(error, "file");
    }
  }
}

/** @param {string} reason */
export function showUnsolvable(reason) {
  messages.showFault("start", `No solution: ${reason}.`);
}
