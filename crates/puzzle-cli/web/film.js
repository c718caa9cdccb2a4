// What a recorded search looks like at each of its steps.

import { count } from "./format.js";

/** @import { Fate, Pass, Tree, TreeNode } from "./api.js" */

/**
 * @typedef {object} Standing How far a node has come.
 * @property {number} index
 * @property {Fate} status
 * @property {string} label The status in words.
 * @property {number | null} f What the search orders by, or `null` for a dead end.
 */

/** @typedef {TreeNode & Standing} Shown */

/** @param {Pass} pass */
export function boundText({ max_moves: moves, max_f: f }) {
  if (moves !== null) return `depth ≤ ${count(moves)}`;
  return f === null ? "no bound" : `f ≤ ${count(f)}`;
}

/** @param {Shown} node */
function isOpen({ status }) {
  return status === "open";
}

export class Film {
  #tree;
  #weight;

  /**
   * @param {Tree} tree
   * @param {number} weight That of h in f.
   */
  constructor(tree, weight) {
    this.#tree = tree;
    this.#weight = weight;
    this.length = tree.frames.length;
    this.passes = tree.passes;
    this.isCutShort = tree.cut_short;
    this.hasPasses =
      tree.passes.length > 1 || tree.passes.some((one) => boundText(one) !== "no bound");
    /** A search that makes one successor at a time has no open list, and lists its branch. */
    this.listsBranch = tree.frames.some(({ open }, step) =>
      this.#shown(open, step).some(({ status }) => status === "closed"),
    );
  }

  /** @param {number} step */
  passAt(step) {
    return this.#tree.frames[step]?.pass ?? 0;
  }

  /**
   * @param {number} pass
   * @returns {number} Its first step, or -1 if the film ends before.
   */
  startOf(pass) {
    return this.#tree.frames.findIndex((frame) => frame.pass === pass);
  }

  /**
   * The nodes of the pass that exist by then, each after its parent.
   * @param {number} step
   */
  nodesAt(step) {
    const pass = this.passAt(step);
    const indices = this.#tree.nodes.flatMap((node, index) =>
      node.pass === pass && node.born <= step ? [index] : [],
    );
    return this.#shown(indices, step);
  }

  /**
   * From the start to the node whose turn it is.
   * @param {number} step
   */
  branchAt(step) {
    const { frames, nodes } = this.#tree;
    const indices = [];
    let index = frames[step]?.node ?? nodes.findIndex(({ pass }) => pass === this.passAt(step));
    for (; index >= 0; index = nodes[index]?.parent ?? -1) indices.unshift(index);
    return this.#shown(indices, step);
  }

  /**
   * The first of the open list, and how long it is.
   * @param {number} step
   * @returns {{first: Shown[], length: number}}
   */
  openListAt(step) {
    const { open = [], open_count: length = 0 } = this.#tree.frames[step] ?? {};
    const waiting = this.nodesAt(step).filter(isOpen);
    if (length > 0) {
      // A new bound of DFBnB may have pruned some since the list was made.
      const first = this.#shown(open, step).filter(isOpen);
      return { first, length: Math.min(length, waiting.length) };
    }
    // A search that has met its goal shows its list no more. Only BFS has added to it since, at the end.
    if (waiting.length === 0 || step === 0) return { first: waiting, length: waiting.length };
    const before = this.openListAt(step - 1);
    const kept = before.first.flatMap(
      ({ index }) => waiting.find((one) => one.index === index) ?? [],
    );
    const isWhole = before.first.length === before.length;
    const added = waiting.filter(({ born }) => isWhole && born === step);
    return { first: [...kept, ...added], length: waiting.length };
  }

  /**
   * The node whose turn it is, unless the step begins a pass.
   * @param {number} step
   */
  nodeAt(step) {
    return this.#shown([this.#tree.frames[step]?.node ?? -1], step)[0];
  }

  /**
   * The goal of the latest solution by then.
   * @param {number} step
   */
  bestAt(step) {
    const turns = this.#tree.frames.slice(0, step + 1).flatMap(({ node }) => node ?? []);
    return this.#shown(turns, step).findLast(({ status }) => status === "goal");
  }

  /**
   * @param {number[]} indices
   * @param {number} step
   * @returns {Shown[]}
   */
  #shown(indices, step) {
    return indices.flatMap((index) => {
      const node = this.#tree.nodes[index];
      if (!node) return [];
      const { g, h, pass, settled, fate } = node;
      const status = (settled ?? Infinity) <= step ? fate : "open";
      // Iterative deepening tests the nodes at its limit, and does not expand them.
      const isAtLimit = status === "pruned" && this.passes[pass]?.max_moves !== null;
      const f = g === null || h === null ? null : g + this.#weight * h;
      return { ...node, index, status, label: isAtLimit ? "at limit" : status, f };
    });
  }
}
