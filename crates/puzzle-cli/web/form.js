// The fields of the puzzle and of the search.

import { LIMITS } from "./address.js";
import { byId, element, setText } from "./dom.js";
import { NAMED_GOALS, PUZZLES, WALL, isKind, rulesOf } from "./puzzles.js";

/** @import { Entry } from "./address.js" */
/** @import { Catalog, Kind, Setup } from "./api.js" */

const SIDES = [2, 3, 4, 5];
/** These keys step through a closed list, and each step is a change. */
const BROWSING_KEY = /^(Arrow|Page|Home|End|\d)/;

/**
 * @typedef {object} Listeners
 * @property {(kind: Kind) => void} onPuzzle
 * @property {(field: string) => void} onTyping
 * @property {() => void} onTyped
 * @property {(fields: Partial<Setup>) => void} onEdit
 * @property {(size: string) => void} onSize
 * @property {() => void} onChoice
 * @property {() => void} onLimit
 * @property {() => void} onRun
 */

export class Form {
  /** @type {Kind | null} */
  #kind = null;
  /** The size from before the typing at hand, which half a board must not change. */
  #preferredSize = "";
  #fileLines = { with_open: false, no_time: false };
  #limits = Object.entries(LIMITS).map(([name, id]) => ({
    name,
    list: byId(id, HTMLSelectElement),
  }));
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
  #ties = byId("ties", HTMLSelectElement);

  /**
   * @param {Catalog} catalog
   * @param {Listeners} listeners
   */
  constructor(catalog, { onPuzzle, onTyping, onTyped, onEdit, onSize, onChoice, onLimit, onRun }) {
    this.#catalog = catalog;
    this.#algorithm.append(...catalog.algorithms.map(({ title, name }) => new Option(title, name)));
    for (const radio of this.#kinds) {
      radio.addEventListener("change", () => isKind(radio.value) && onPuzzle(radio.value));
    }
    for (const field of [this.#start, this.#goal, this.#costs]) {
      field.addEventListener("input", () => onTyping(field.id));
      field.addEventListener("change", onTyped);
    }
    for (const box of [this.#diagonal, this.#textbook]) {
      box.addEventListener("change", () => onEdit({}));
    }
    this.#wrap.addEventListener("change", () =>
      onEdit(this.#wrap.checked ? {} : this.#withoutWalls()),
    );
    for (const { list } of this.#limits) list.addEventListener("change", onLimit);
    for (const goal of NAMED_GOALS) {
      const button = Object.assign(element("button", "chip", goal), { type: "button" });
      button.addEventListener("click", () => onEdit({ goal }));
      byId("goals", HTMLElement).append(button);
    }
    onFinalChoice(this.#size, () => onSize(this.#size.value));
    for (const field of [this.#algorithm, this.#heuristic, this.#ties]) {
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

  /** @returns {Entry} */
  get entry() {
    return {
      setup: {
        puzzle: this.#kind ?? "tiles",
        start: this.#start.value,
        goal: this.#goal.value,
        size: this.#preferredSize,
        costs: this.#costs.value,
        wrap: this.#wrap.checked,
        diagonal: this.#diagonal.checked,
        textbook: this.#textbook.checked,
        ...this.#fileLines,
      },
      choice: {
        algorithm: this.#algorithm.value,
        heuristic: this.#heuristic.value || null,
        ties: this.#ties.value === "oldest" ? "oldest" : "newest",
      },
      limits: Object.fromEntries(
        this.#limits
          .filter(({ list }) => !list.selectedOptions[0]?.defaultSelected)
          .map(({ name, list }) => [name, list.value]),
      ),
    };
  }

  /** A name that is not on offer gives the first one. */
  set entry({ setup, choice, limits }) {
    if (setup.puzzle !== this.#kind) this.#showKind(setup.puzzle);
    this.#start.value = setup.start;
    this.#goal.value = setup.goal;
    this.#preferredSize = setup.size;
    this.#showSize(setup.size);
    this.#costs.value = setup.costs;
    this.#wrap.checked = setup.wrap;
    this.#diagonal.checked = setup.diagonal;
    this.#textbook.checked = setup.textbook;
    this.#fileLines = { with_open: setup.with_open, no_time: setup.no_time };
    setText("rules", rulesOf(setup));
    for (const { name, list } of this.#limits) {
      const options = [...list.options];
      const chosen = options.find(({ value }) => value === limits[name]);
      list.value = (chosen ?? options.find((option) => option.defaultSelected))?.value ?? "";
    }
    this.#algorithm.value = choice.algorithm;
    this.#heuristic.value = choice.heuristic ?? "";
    this.#ties.value = choice.ties;
    for (const field of [this.#algorithm, this.#heuristic]) {
      field.selectedIndex = Math.max(field.selectedIndex, 0);
    }
    this.#explainChoice();
  }

  /** Makes the size that was read the one to prefer. */
  keepSize() {
    this.#preferredSize = this.#size.value;
  }

  /** For fields that cannot be read. */
  showPreferredSize() {
    this.#showSize(this.#preferredSize);
  }

  /**
   * Shows what the server made of the fields.
   * @param {string} size
   * @param {Record<string, number>} costs
   */
  showReading(size, costs) {
    this.#showSize(size);
    this.#costs.placeholder = Object.entries(costs)
      .map((cost) => cost.join("="))
      .join(", ");
  }

  /** @param {Kind} kind */
  #showKind(kind) {
    this.#kind = kind;
    for (const radio of this.#kinds) radio.checked = radio.value === kind;
    for (const part of document.querySelectorAll("[data-for]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-for")?.includes(kind));
    }
    const { notation, typingHint, clickingHint, goalPlaceholder } = PUZZLES[kind];
    setText("notation", notation);
    setText("start-hint", typingHint);
    setText("edit-hint", clickingHint);
    this.#goal.placeholder = goalPlaceholder;
    const heuristics = this.#catalog.heuristics[kind].map((name) => new Option(name));
    this.#heuristic.replaceChildren(new Option("Best that fits", ""), ...heuristics);
  }

  /**
   * Typing, a file or a link may bring a size that is not among the usual ones.
   * @param {string} size
   */
  #showSize(size) {
    if (size === this.#size.value && this.#size.length > 0) return;
    const usual = SIDES.flatMap((rows) => SIDES.map((columns) => `${rows}x${columns}`));
    const sizes = [...new Set([...usual, size])];
    this.#size.replaceChildren(...sizes.map((one) => new Option(one.replace("x", " × "), one)));
    this.#size.value = size;
  }

  /** Only the wrap-around edition has any. */
  #withoutWalls() {
    const clear = (/** @type {string} */ text) =>
      text.replace(new RegExp(WALL, "gi"), PUZZLES.fixme.empty);
    return { start: clear(this.#start.value), goal: clear(this.#goal.value) };
  }

  #explainChoice() {
    const chosen = this.#catalog.algorithms[this.#algorithm.selectedIndex];
    const unused = chosen?.uses_heuristic ? "" : " It uses no heuristic; Compare's others do.";
    setText("algorithm-hint", (chosen?.summary ?? "") + unused);
    const name = this.#heuristic.value;
    const estimate = name === "zero" ? "always 0" : PUZZLES[this.#kind ?? "tiles"].heuristics[name];
    const meaning = estimate ? `With ${name}, it is ${estimate}.` : "The puzzle picks one.";
    setText("heuristic-hint", `A heuristic estimates the cost that remains. ${meaning}`);
  }
}

/**
 * Calls `action` when a choice is made, and not for each one that the arrow keys pass.
 * @param {HTMLSelectElement} list
 * @param {() => void} action
 */
function onFinalChoice(list, action) {
  let [isBrowsing, isPending] = [false, false];
  const settle = () => {
    if (isPending) action();
    isPending = false;
  };
  list.addEventListener("keydown", ({ key, altKey }) => {
    isBrowsing = BROWSING_KEY.test(key) && !altKey;
    if (key === "Enter") settle();
  });
  for (const event of ["keyup", "pointerdown"])
    list.addEventListener(event, () => (isBrowsing = false));
  list.addEventListener("blur", settle);
  list.addEventListener("change", () => {
    isPending = true;
    if (!isBrowsing) settle();
  });
}
