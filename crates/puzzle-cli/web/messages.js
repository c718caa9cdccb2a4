// The owner of every fault and note on the page. Each has a place, and goes when its cause does.

import { LostServer, Refusal, whenAnswered, whenSilent } from "./api.js";
import { byId, setText } from "./dom.js";
import { explain, sentence } from "./format.js";

/** These speak of the text in the fields, and last until that has been read again. */
export const FIELDS = ["start", "goal", "costs", "size"];
/** These speak of the last thing that was done, and last until the next. */
export const ACTIONS = ["page", "file", "algorithm", "heuristic", "run", "compare", "tree"];

class Messages {
  /**
   * The places that say that the server does not answer.
   * @type {Set<string>}
   */
  #lost = new Set();

  constructor() {
    whenAnswered(() => this.clear([...this.#lost]));
    whenSilent((error) => this.showError(error));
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
    this.#set(place, `${place}-fault`, text);
    const faults = FIELDS.map((field) => byId(`${field}-fault`, HTMLElement).textContent);
    setText("echo", faults.find(Boolean) ?? "");
    const field = document.querySelector(`#${place}:not(button)`);
    field?.setAttribute("aria-invalid", String(text !== ""));
  }

  /**
   * @param {string} place
   * @param {string[]} notes
   */
  showNotes(place, notes) {
    this.#set(place, `${place}-note`, notes.map(sentence).join(" "));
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
   * @param {string} place
   * @param {string} id
   * @param {string} text
   */
  #set(place, id, text) {
    const target = byId(id, HTMLElement);
    // A field's fault would move the page with every key or tap.
    const isNews = text !== "" && text !== target.textContent && !FIELDS.includes(place);
    setText(id, text);
    if (isNews && id.endsWith("fault")) target.scrollIntoView({ block: "nearest" });
  }
}

export const messages = new Messages();
