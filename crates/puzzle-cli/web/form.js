// The fields of the puzzle and of the search, and the faults shown beside them.

import { Refusal } from "./api.js";
import { byId, setText } from "./dom.js";
import { explain } from "./format.js";
import { PUZZLES, isKind } from "./puzzles.js";

/** @import { Catalog, Choice, Description, Kind, Setup } from "./api.js" */

const SIDES = [2, 3, 4, 5];
const FIELDS_WITH_FAULTS = ["start", "goal", "costs", "size", "file", "algorithm", "heuristic"];

/**
 * @typedef {object} Listeners
 * @property {(kind: Kind) => void} onPuzzle
 * @property {() => void} onSetup
 * @property {() => void} onSize
 * @property {() => void} onChoice
 * @property {() => void} onRun
 */

export class Form {
  /** @type {Kind} */
  #kind = "tiles";
  #catalog;
  #kinds = [...byId("puzzles", HTMLElement).querySelectorAll("input")];
  #start = byId("start", HTMLTextAreaElement);
  #goal = byId("goal", HTMLTextAreaElement);
  #costs = byId("costs", HTMLInputElement);
  #size = byId("size", HTMLSelectElement);
  #wrap = byId("wrap", HTMLInputElement);
  #diagonal = byId("diagonal", HTMLInputElement);
  #textbook = byId("textbook", HTMLInputElement);
  #algorithm = byId("algorithm", HTMLSelectElement);
  #heuristic = byId("heuristic", HTMLSelectElement);

  /**
   * @param {Catalog} catalog
   * @param {Listeners} listeners
   */
  constructor(catalog, { onPuzzle, onSetup, onSize, onChoice, onRun }) {
    this.#catalog = catalog;
    this.#algorithm.append(...catalog.algorithms.map(({ title, name }) => new Option(title, name)));
    for (const radio of this.#kinds) {
      radio.addEventListener("change", () => isKind(radio.value) && onPuzzle(radio.value));
    }
    const switches = [this.#wrap, this.#diagonal, this.#textbook];
    for (const field of [this.#start, this.#goal, this.#costs, ...switches]) {
      field.addEventListener("input", onSetup);
    }
    this.#size.addEventListener("change", onSize);
    for (const field of [this.#algorithm, this.#heuristic]) {
      field.addEventListener("change", () => {
        this.#explainChoice();
        onChoice();
      });
    }
    byId("form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      onRun();
    });
    // The boards' fields take several lines for the sake of pasting, but Enter still runs.
    for (const field of [this.#start, this.#goal]) {
      field.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        onRun();
      });
    }
  }

  /** @returns {Setup} */
  get setup() {
    return {
      puzzle: this.#kind,
      start: this.#start.value,
      goal: this.#goal.value,
      size: this.#size.value,
      costs: this.#costs.value,
      wrap: this.#wrap.checked,
      diagonal: this.#diagonal.checked,
      textbook: this.#textbook.checked,
    };
  }

  set setup(setup) {
    const { heuristic } = this.choice;
    this.#showKind(setup.puzzle);
    this.choice = { ...this.choice, heuristic };
    this.#start.value = setup.start;
    this.#goal.value = setup.goal;
    this.#showSize(setup.size);
    this.#costs.value = setup.costs;
    this.#wrap.checked = setup.wrap;
    this.#diagonal.checked = setup.diagonal;
    this.#textbook.checked = setup.textbook;
  }

  /** @returns {Choice} */
  get choice() {
    return { algorithm: this.#algorithm.value, heuristic: this.#heuristic.value || null };
  }

  /** A name that is not on offer gives the first one. */
  set choice({ algorithm, heuristic }) {
    this.#algorithm.value = algorithm;
    this.#heuristic.value = heuristic ?? "";
    for (const field of [this.#algorithm, this.#heuristic]) {
      field.selectedIndex = Math.max(field.selectedIndex, 0);
    }
    this.#explainChoice();
  }

  /**
   * Shows what the server made of the fields.
   * @param {Description} description
   */
  showReading({ rows, columns, costs, unsolvable }) {
    if (!PUZZLES[this.#kind].isFixed) this.#showSize(`${rows}x${columns}`);
    this.#costs.placeholder = Object.entries(costs)
      .map((cost) => cost.join("="))
      .join(", ");
    if (unsolvable) this.showUnsolvable(unsolvable);
  }

  /** @param {string} reason */
  showUnsolvable(reason) {
    this.#setFault("start", `No solution: ${reason}.`);
  }

  /**
   * Shows an error beside its field, or at the top of the page if it has none.
   * @param {unknown} error
   */
  showFault(error) {
    const field = error instanceof Refusal ? error.field : null;
    const place = field && FIELDS_WITH_FAULTS.includes(field) ? field : "page";
    this.#setFault(place, explain(error));
  }

  revealFault() {
    const field = document.querySelector("[aria-invalid=true]");
    if (field instanceof HTMLElement) field.focus();
    else byId("page-fault", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** @param {string[]} fields */
  clearFaults(fields = FIELDS_WITH_FAULTS) {
    for (const field of [...fields, "page"]) this.#setFault(field, "");
  }

  /**
   * @param {string} field
   * @param {string} message
   */
  #setFault(field, message) {
    setText(`${field}-fault`, message);
    document.getElementById(field)?.setAttribute("aria-invalid", String(message !== ""));
  }

  /** @param {Kind} kind */
  #showKind(kind) {
    this.#kind = kind;
    for (const radio of this.#kinds) radio.checked = radio.value === kind;
    for (const part of document.querySelectorAll("[data-for]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-for")?.includes(kind));
    }
    const { rules, typingHint, clickingHint, goalPlaceholder } = PUZZLES[kind];
    setText("rules", rules);
    setText("start-hint", typingHint);
    setText("edit-hint", clickingHint);
    this.#goal.placeholder = goalPlaceholder;
    const heuristics = this.#catalog.heuristics[kind].map((name) => new Option(name));
    this.#heuristic.replaceChildren(new Option("Best that fits", ""), ...heuristics);
  }

  /**
   * A file or a link may bring a size that is not among the usual ones.
   * @param {string} size
   */
  #showSize(size) {
    if (size === this.#size.value && this.#size.length > 0) return;
    const usual = SIDES.flatMap((rows) => SIDES.map((columns) => `${rows}x${columns}`));
    const sizes = [...new Set([...usual, size])];
    this.#size.replaceChildren(...sizes.map((one) => new Option(one.replace("x", " × "), one)));
    this.#size.value = size;
  }

  #explainChoice() {
    const chosen = this.#catalog.algorithms[this.#algorithm.selectedIndex];
    setText("algorithm-hint", chosen?.summary ?? "");
    this.#heuristic.disabled = !chosen?.uses_heuristic;
  }
}
