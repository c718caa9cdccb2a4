// All edits, in the browser's own history: Back undoes one, and Forward makes it again.

import { addressOf, readAddress } from "./address.js";
import { byId, onClick } from "./dom.js";

/** @import { Entry } from "./address.js" */

/** Safari throws after 100 changes of the address in 10 s. These allow 50. */
const BURST = 30;
const MILLISECONDS_PER_WRITE = 500;

export class EditHistory {
  /**
   * By their depth in the history. The address may lag behind them.
   * @type {Map<number, Entry>}
   */
  #entries = new Map();
  #depth = -1;
  /** Whether the current entry was made by typing, which may go on in it. */
  #isTyped = false;
  /** When the writes so far will have been paid for. */
  #debt = 0;
  /** @type {number | undefined} */
  #pendingWrite;

  /** @param {(entry: Entry) => void} onTravel Is given the entry after Back, Forward or a link. */
  constructor(onTravel) {
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => onTravel(this.arrive()));
    onClick("undo", () => this.#depth > 0 && history.back());
  }

  /** The entry that the browser is at. */
  arrive() {
    clearTimeout(this.#pendingWrite);
    this.#pendingWrite = undefined;
    const depth = history.state?.depth;
    this.#moveTo(depth ?? this.#depth + 1);
    const entry = this.#entries.get(depth) ?? readAddress();
    this.#entries.set(this.#depth, entry);
    this.#write("replaceState");
    return entry;
  }

  /** @param {Entry} entry */
  add(entry) {
    const current = this.#entries.get(this.#depth);
    if (current && addressOf(current) === addressOf(entry)) return;
    if (this.#pendingWrite !== undefined) this.#write("replaceState");
    this.#moveTo(this.#depth + 1);
    this.#entries.set(this.#depth, entry);
    if (this.#write("pushState")) return;
    this.#moveTo(this.#depth - 1);
    this.amend(entry);
  }

  /**
   * Single keys share an entry. Pasting, or typing over a selection, begins a new one.
   * @param {Entry} entry
   */
  addTyping(entry) {
    const current = this.#entries.get(this.#depth);
    const texts = (/** @type {Entry} */ { setup }) => [setup.start, setup.goal, setup.costs].join();
    if (this.#isTyped && current && isOneKeyApart(texts(current), texts(entry))) this.amend(entry);
    else this.add(entry);
    this.#isTyped = true;
  }

  /** Keeps the current entry from further typing. */
  seal() {
    this.#isTyped = false;
  }

  /** @param {Entry} entry */
  amend(entry) {
    this.#entries.set(this.#depth, entry);
    if (this.#pendingWrite !== undefined) return;
    const hasCredit = this.#debt - performance.now() < BURST * MILLISECONDS_PER_WRITE;
    if (hasCredit && this.#write("replaceState")) return;
    this.#pendingWrite = setTimeout(() => {
      this.#pendingWrite = undefined;
      this.amend(this.#entries.get(this.#depth) ?? entry);
    }, MILLISECONDS_PER_WRITE);
  }

  /** @param {number} depth */
  #moveTo(depth) {
    [this.#depth, this.#isTyped] = [depth, false];
    byId("undo", HTMLButtonElement).setAttribute("aria-disabled", String(depth === 0));
  }

  /**
   * @param {"pushState" | "replaceState"} method
   * @returns {boolean} Whether the browser allowed it.
   */
  #write(method) {
    const [entry, now] = [this.#entries.get(this.#depth), performance.now()];
    const most = now + BURST * MILLISECONDS_PER_WRITE;
    this.#debt = Math.min(Math.max(this.#debt, now), most) + MILLISECONDS_PER_WRITE;
    try {
      history[method]({ depth: this.#depth }, "", entry && addressOf(entry));
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * @param {string} one
 * @param {string} other
 */
function isOneKeyApart(one, other) {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  let same = 0;
  while (same < short.length && short[same] === long[same]) same++;
  return [same, same + 1].some((rest) => short.slice(rest) === long.slice(same + 1));
}
