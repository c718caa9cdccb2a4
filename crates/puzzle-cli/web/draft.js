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
import { store, stored } from "./storage.js";

/** @import { Entry } from "./address.js" */
/** @import { Catalog, Choice, Description, Kind, Setup } from "./api.js" */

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
    this.#edit(fields),
  );
  #form;
  #onChange;
  /**
   * How each puzzle was left, to come back to.
   * @type {Map<Kind, Entry>}
   */
  #setAside = new Map(stored("puzzles"));
  /** Counts the changes, so that a reply about an earlier puzzle is dropped. */
  #revision = 0;
  /**
   * The server's reading of the fields, or `null` if it found a fault.
   * @type {Promise<Description | null>}
   */
  #reading = Promise.resolve(null);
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
      onTyping: (field) => {
        this.#history.addTyping(this.#form.entry, field);
        this.#refresh();
      },
      onTyped: () => this.#keepSize(),
      onEdit: (fields) => this.#edit(fields),
      onSize: (size) => this.#resize(size),
      onChoice: () => {
        messages.clear(["algorithm", "heuristic"]);
        this.#amend();
        onChoice();
      },
      onLimit: () => this.#amend(),
      onRun,
    });
    onClick("shuffle", () => this.#keepSize().then(() => this.#deal({})));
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

  /**
   * @param {Setup} setup
   * @param {Partial<Choice>} [choice] By default, the puzzle's own last heuristic.
   */
  #load(setup, choice = { heuristic: this.#setAside.get(setup.puzzle)?.choice.heuristic ?? null }) {
    const before = this.#form.entry;
    const entry = { ...before, setup, choice: { ...before.choice, ...choice } };
    this.#history.add(entry);
    this.#show(entry);
  }

  /** @param {Entry} entry */
  #show(entry) {
    this.#form.entry = entry;
    this.#refresh();
    this.#keepSize();
    // A link may name anything.
    for (const field of /** @type {const} */ (["algorithm", "heuristic"])) {
      const name = entry.choice[field];
      if (name && name !== this.#form.entry.choice[field]) {
        messages.showFault(field, `There is no ${field} "${name}" here, so the first is chosen.`);
      }
    }
  }

  /** Once the fields have been read, their size is the one for a plain list or a new board. */
  async #keepSize() {
    const revision = this.#revision;
    if (!(await this.#reading) || revision !== this.#revision) return;
    const before = this.#form.entry.setup.size;
    this.#form.keepSize();
    if (before !== this.#form.entry.setup.size) this.#amend();
  }

  /** For a change that Undo need not take back by itself. */
  #amend() {
    this.#history.amend(this.#form.entry);
    this.#putAside();
  }

  #putAside() {
    const { entry } = this.#form;
    store("puzzles", [...this.#setAside.set(entry.setup.puzzle, entry)]);
  }

  #refresh() {
    this.#putAside();
    messages.clear(ACTIONS);
    this.#onChange();
    this.#reading = this.#read(this.#form.entry.setup);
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
    }
    /** @type {unknown} */
    let fault;
    const description = await api.describe(setup).catch((error) => {
      fault = error;
      return null;
    });
    if (revision !== this.#revision) return null;
    messages.clear(FIELDS);
    if (description) {
      this.#draw(setup, description);
    } else {
      this.#form.showPreferredSize();
      messages.showError(fault);
    }
    this.#editor.isLocked = !description;
    byId("stage", HTMLElement).classList.toggle("outdated", !description);
    this.#root.setAttribute("aria-busy", "false");
    return description;
  }

  /**
   * @param {Setup} setup
   * @param {Description} description
   */
  #draw({ puzzle, wrap, size }, description) {
    const { start, goal, unsolvable, notes } = description;
    this.board.layOut(puzzle, description, true);
    this.#goalBoard.layOut(puzzle, description, !PUZZLES[puzzle].isFixed);
    this.board.show(start);
    this.#goalBoard.show(goal);
    this.#editor.offerTools(description, wrap);
    this.#form.showReading(PUZZLES[puzzle].isFixed ? size : sizeOf(description), description.costs);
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
    const fitted = (/** @type {string} */ text) => {
      const cells = PUZZLES[puzzle].split(text);
      const row = (/** @type {unknown} */ _, /** @type {number} */ at) =>
        cells.slice(at * columns, (at + 1) * columns);
      const fits = cells.length === rows * columns;
      return fits ? PUZZLES[puzzle].write(Array.from({ length: rows }, row)) : null;
    };
    const [newStart, newGoal] = [fitted(start), isNamedGoal(goal) ? goal : fitted(goal)];
    const isOwnWork = start.trim() !== "" && start !== this.#dealt;
    if (isOwnWork && (newStart || !description)) {
      this.#edit({ size, start: newStart ?? start, goal: newGoal ?? goal });
    } else {
      await this.#deal({ size, goal: newGoal ?? "" });
    }
  }

  /**
   * Shuffles from the goal.
   * @param {Partial<Setup>} fields
   */
  async #deal(fields) {
    const revision = this.#revision;
    try {
      const dealt = await api.shuffle({ ...this.#form.entry.setup, ...fields });
      if (revision !== this.#revision) return;
      this.#dealt = dealt.start;
      this.#load(dealt);
    } catch (error) {
      if (revision === this.#revision) messages.showError(error);
    }
  }

  /**
   * Nothing from before has a say in what the file means.
   * @param {File} file
   */
  async #open(file) {
    const { setup, algorithm, note } = await api.open(this.#form.entry.setup.puzzle, file);
    this.#load(setup, { heuristic: null, ...(algorithm && { algorithm }) });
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
