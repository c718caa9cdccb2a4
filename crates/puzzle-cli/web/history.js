// All edits, in the browser's own history: Back undoes one, and Forward makes it again.

import { addressOf, readAddress } from "./address.js";
import { byId, onClick } from "./dom.js";
import { store, stored } from "./storage.js";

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
  /** The browser keeps only so many entries, and has dropped those below this depth. */
  #oldest = 0;
  /** The presses of Undo that the browser has yet to carry out. */
  #undos = 0;
  /** The field whose typing made the current entry, and may go on in it. */
  #typedField = "";
  #onTravel;
  /** When the writes so far will have been paid for. */
  #debt = 0;
  /** @type {number | undefined} */
  #pendingWrite;

  /** @param {(entry: Entry) => void} onTravel Is given the entry after Back, Forward or a link. */
  constructor(onTravel) {
    history.scrollRestoration = "manual";
    this.#onTravel = onTravel;
    addEventListener("popstate", () => {
      onTravel(this.arrive());
      this.#undos = Math.max(this.#undos - 1, 0);
      this.#undo();
    });
    onClick("undo", () => ++this.#undos === 1 && this.#undo());
    // The page may be left before the address has caught up, and a reload may miss its last change.
    const last = stored("entry");
    if (
      last &&
      last.depth === history.state?.depth &&
      (isReload() || last.address === location.hash)
    ) {
      this.#entries.set(last.depth, last.entry);
    }
  }

  /** The entry that the browser is at. */
  arrive() {
    clearTimeout(this.#pendingWrite);
    this.#pendingWrite = undefined;
    const { depth, oldest = 0 } = history.state ?? {};
    const left = this.#depth;
    this.#moveTo(depth ?? left + 1);
    // Not on a push, when Firefox still counts the entries that it is about to drop.
    const dropped = Math.max(left, this.#depth) + 1 - history.length;
    this.#oldest = Math.max(this.#oldest, oldest, dropped);
    const entry = this.#entries.get(depth) ?? readAddress();
    this.#entries.set(this.#depth, entry);
    this.#write("replaceState");
    return entry;
  }

  /** Goes back one entry at a time, so that it never leaves the page. */
  #undo() {
    for (; this.#undos > 0; this.#undos--) {
      if (this.#depth > this.#oldest) return history.back();
      const entry = this.#entries.get(this.#depth - 1);
      if (!entry) continue;
      this.#oldest = this.#depth - 1;
      this.#moveTo(this.#oldest);
      this.amend(entry);
      this.#onTravel(entry);
    }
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
   * Single keys in one field share an entry. Pasting, or typing over a selection, begins a new one.
   * @param {Entry} entry
   * @param {string} field
   */
  addTyping(entry, field) {
    const current = this.#entries.get(this.#depth);
    const texts = (/** @type {Entry} */ { setup }) => [setup.start, setup.goal, setup.costs].join();
    const goesOn =
      field === this.#typedField && current && isOneKeyApart(texts(current), texts(entry));
    if (goesOn) this.amend(entry);
    else this.add(entry);
    this.#typedField = field;
  }

  /** Keeps the current entry from further typing. */
  seal() {
    this.#typedField = "";
  }

  /** @param {Entry} entry */
  amend(entry) {
    this.#entries.set(this.#depth, entry);
    this.#store();
    if (this.#pendingWrite !== undefined) return;
    const hasCredit = this.#debt - performance.now() < BURST * MILLISECONDS_PER_WRITE;
    if (hasCredit && this.#write("replaceState")) return;
    this.#pendingWrite = setTimeout(() => {
      this.#pendingWrite = undefined;
      this.amend(this.#entries.get(this.#depth) ?? entry);
    }, MILLISECONDS_PER_WRITE);
  }

  #store() {
    const entry = this.#entries.get(this.#depth);
    store("entry", { address: location.hash, depth: history.state?.depth, entry });
  }

  /** @param {number} depth */
  #moveTo(depth) {
    [this.#depth, this.#typedField] = [depth, ""];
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
      history[method]({ depth: this.#depth, oldest: this.#oldest }, "", entry && addressOf(entry));
      this.#store();
      return true;
    } catch {
      return false;
    }
  }
}

function isReload() {
  const [visit] = performance.getEntriesByType("navigation");
  return visit instanceof PerformanceNavigationTiming && visit.type === "reload";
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
