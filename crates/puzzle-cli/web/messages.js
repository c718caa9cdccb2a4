// The owner of every fault and note on the page. Each has a place, and goes when its cause does.

import { LostServer, Refusal, whenAnswered } from "./api.js";
import { byId, onClick, setText } from "./dom.js";
import { explain, sentence } from "./format.js";

/** These speak of the text in the fields, and last until that has been read again. */
export const FIELDS = ["start", "goal", "costs", "size"];
/** These speak of the last thing that was done, and last until the next. */
export const ACTIONS = ["page", "file", "algorithm", "heuristic", "run", "compare", "tree"];

class Messages {
  #banner = byId("banner", HTMLButtonElement);
  /**
   * The places that say that the server does not answer.
   * @type {Set<string>}
   */
  #lost = new Set();
  /**
   * The latest message, until it has been on screen. The banner repeats it meanwhile.
   * @type {HTMLElement | null}
   */
  #unseen = null;
  #sight = new IntersectionObserver((entries) => this.#notice(entries), { threshold: 0.9 });

  constructor() {
    whenAnswered(() => this.clear([...this.#lost]));
    onClick("banner", () => this.#unseen?.scrollIntoView({ block: "center" }));
  }

  /**
   * Shows an error beside its field, or in `place` if it has none.
   * @param {unknown} error
   */
  showError(error, place = "page") {
    const field = (error instanceof Refusal && error.field) || "";
    const chosen = [...FIELDS, ...ACTIONS].includes(field) ? field : place;
    this.showFault(chosen, explain(error));
    if (error instanceof LostServer) this.#lost.add(chosen);
  }

  /**
   * @param {string} place
   * @param {string} text
   */
  showFault(place, text) {
    this.#lost.delete(place);
    this.#set(`${place}-fault`, text);
    const field = document.querySelector(`#${place}:not(button)`);
    field?.setAttribute("aria-invalid", String(text !== ""));
  }

  /**
   * @param {string} place
   * @param {string[]} notes
   */
  showNotes(place, notes) {
    const [id, text] = [`${place}-note`, notes.map(sentence).join(" ")];
    // A note on a field would come again with every key.
    const isNews = !FIELDS.includes(place) && byId(id, HTMLElement).textContent !== text;
    if (isNews) this.#set(id, text);
    else setText(id, text);
  }

  /** @param {string[]} places */
  clear(places) {
    for (const place of places) {
      this.showFault(place, "");
      if (document.getElementById(`${place}-note`)) this.showNotes(place, []);
    }
  }

  /** Leads the user to the field at fault. */
  revealFault() {
    const field = document.querySelector("[aria-invalid=true]");
    if (field instanceof HTMLElement) field.focus();
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  #set(id, text) {
    setText(id, text);
    const target = byId(id, HTMLElement);
    if (text) this.#watch(target);
    else if (target === this.#unseen) this.#watch(null);
  }

  /** @param {HTMLElement | null} message */
  #watch(message) {
    this.#sight.disconnect();
    this.#unseen = message;
    if (message) this.#sight.observe(message);
    else this.#banner.hidden = true;
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #notice(entries) {
    const message = this.#unseen;
    const entry = entries.findLast(({ target }) => target === message);
    if (!message || !entry) return;
    if (entry.intersectionRatio >= 0.9) return this.#watch(null);
    const { className, textContent } = message;
    Object.assign(this.#banner, { className, textContent, hidden: false });
  }
}

export const messages = new Messages();
