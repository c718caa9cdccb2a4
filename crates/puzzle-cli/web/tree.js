// The card that steps through a search: its tree, its open list and its passes.

import { TreeCanvas } from "./canvas.js";
import { byId, element, setText } from "./dom.js";
import { Film, boundText } from "./film.js";
import { count } from "./format.js";
import { messages } from "./messages.js";
import { NodeCards } from "./nodes.js";
import { algorithmTitle, searchTitle } from "./result.js";
import { Stepper } from "./stepper.js";
import { boundInForce, narrate } from "./story.js";

/** @import { Catalog, Report } from "./api.js" */
/** @import { Puzzle } from "./draft.js" */
/** @import { Shown } from "./film.js" */
/** @import { Solve } from "./searches.js" */

const STAND_IN = "astar";
const MAX_BRANCH_SHOWN = 30;

export class TreeCard {
  #catalog;
  #body = byId("tree-body", HTMLElement);
  #passes = byId("passes", HTMLElement);
  #onlyBranch = byId("only-branch", HTMLInputElement);
  #canvas = new TreeCanvas((node) => this.#stepper.goTo(node.settled ?? node.born));
  #stepper = new Stepper("tree-", {
    onMove: () => this.#showStep(),
    takesKeys: (target) => target.closest("#tree-card") !== null,
  });
  /** @type {{film: Film, cards: NodeCards, report: Report} | null} */
  #search = null;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    this.#onlyBranch.addEventListener("change", () => this.#showStep());
  }

  get isShown() {
    return this.#search !== null;
  }

  clear() {
    this.#search = null;
    this.#stepper.reset(0, 0);
    this.#body.hidden = true;
  }

  /**
   * @param {Solve} solve
   * @param {Puzzle} puzzle
   */
  async load(solve, { setup, choice, description }) {
    const chosen = this.#catalog.algorithms.find(({ name }) => name === choice.algorithm);
    const algorithm = chosen?.has_tree ? chosen.name : STAND_IN;
    const title = algorithmTitle(this.#catalog, algorithm);
    const report = await solve({ setup, ...choice, algorithm, tree: true }, title);
    if (!report?.tree?.frames.length) {
      this.clear();
      return messages.showNotes("tree", [withoutTree(report), ...(report?.notes ?? [])]);
    }
    const weight = chosen?.weight ?? 1;
    const [film, cards] = [new Film(report.tree, weight), new NodeCards(setup.puzzle, description)];
    const remarks = [
      film.isCutShort ? `The first ${count(film.length)} steps; the search goes on.` : "",
      algorithm === chosen?.name ? "" : `${chosen?.title} joins several searches, so this is A*.`,
      weight === 1 ? "" : `Here f is g + ${weight}h.`,
    ];
    setText("tree-title", searchTitle(this.#catalog, report));
    setText("tree-remark", remarks.filter(Boolean).join(" "));
    setText("open-heading", film.listsBranch ? "Current branch" : "Open list");
    messages.showNotes("tree", report.notes);
    this.#offerPasses(film);
    this.#search = { film, cards, report };
    this.#body.hidden = false;
    cards.size(this.#body);
    this.#canvas.reset(cards);
    // A whole search is best seen from its end, and the beginning of one from its start.
    const last = film.length - 1;
    this.#stepper.reset(film.isCutShort ? Math.min(1, last) : last, last);
    this.#showStep();
    this.#canvas.fitIfLegible();
  }

  /** @param {Film} film */
  #offerPasses(film) {
    const begun = film.passes.filter((_, index) => film.hasPasses && film.startOf(index) >= 0);
    const buttons = begun.map((pass, index) => {
      const button = element("button", "chip", `Pass ${index + 1}: ${boundText(pass)}`);
      button.addEventListener("click", () => this.#stepper.goTo(film.startOf(index)));
      return button;
    });
    this.#passes.replaceChildren(...buttons);
  }

  #showStep() {
    if (!this.#search) return;
    const [{ film, cards, report }, step] = [this.#search, this.#stepper.position];
    const branch = film.branchAt(step);
    const parents = new Set([null, ...branch.map(({ index }) => index)]);
    const isWanted = (/** @type {Shown} */ node) =>
      !this.#onlyBranch.checked || parents.has(node.parent);
    this.#canvas.show(film.nodesAt(step).filter(isWanted), branch.at(-1)?.index ?? -1);

    setText("tree-step", `Step ${count(step + 1)} of ${count(film.length)}`);
    setText("tree-story", narrate(film, step, report));
    setText("tree-bound", boundInForce(film, step, report.algorithm));
    [...this.#passes.children].forEach((button, pass) => {
      button.setAttribute("aria-current", String(pass === film.passAt(step)));
    });

    const { first, length } = film.listsBranch
      ? { first: branch.toReversed().slice(0, MAX_BRANCH_SHOWN), length: branch.length }
      : film.openListAt(step);
    const order = film.listsBranch ? "the deepest first" : "the next one first";
    const part = first.length < length ? `${count(first.length)} of ` : "";
    const size = `${part}${count(length)} ${length === 1 ? "node" : "nodes"}`;
    setText("open-hint", length === 0 ? "Empty" : `${size}, ${order}`);
    const items = first.map((node) => element("li", "", cards.draw(node)));
    byId("open-list", HTMLElement).replaceChildren(...items);
  }
}

/** @param {Report | null} report */
function withoutTree(report) {
  return report?.status === "no_path"
    ? "there is no tree: it shows without a search that this board has no solution"
    : `there is no tree, because no search began (${report?.verdict.toLowerCase() ?? "stopped"})`;
}
