// The buttons, the slider and the keys that move through a sequence, and play it.

import { byId, isShortcut, onClick, setText } from "./dom.js";

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const BUTTON_STEPS = { first: -Infinity, previous: -1, next: 1, last: Infinity };

/**
 * @typedef {object} Subject
 * @property {(before: number, milliseconds: number) => void} onMove Is told how long the step may take.
 * @property {(target: Element) => boolean} takesKeys Whether keys pressed there are meant for it.
 */

export class Stepper {
  position = 0;
  /** The last position. */
  #end = 0;
  #prefix;
  #subject;
  #slider;
  #speed;
  /**
   * The animation frame that is awaited while it plays.
   * @type {number | null}
   */
  #frame = null;

  /**
   * @param {string} prefix With which the ids of its parts begin.
   * @param {Subject} subject
   */
  constructor(prefix, subject) {
    this.#prefix = prefix;
    this.#subject = subject;
    const root = byId(`${prefix}controls`, HTMLElement);
    root.append(byId("stepper", HTMLTemplateElement).content.cloneNode(true));
    for (const part of root.querySelectorAll("[id]")) part.id = prefix + part.id;
    this.#slider = byId(`${prefix}position`, HTMLInputElement);
    this.#speed = byId(`${prefix}speed`, HTMLSelectElement);
    for (const [id, steps] of Object.entries(BUTTON_STEPS)) {
      onClick(prefix + id, () => this.goTo(this.position + steps));
    }
    onClick(`${prefix}play`, () => (this.#frame === null ? this.#play() : this.#pause()));
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.reset(0, 0);
  }

  /**
   * @param {number} position
   * @param {number} end
   */
  reset(position, end) {
    this.#pause();
    [this.position, this.#end] = [position, end];
    this.#showPosition();
  }

  /** @param {number} position */
  goTo(position) {
    this.#pause();
    this.#move(position, Infinity);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const steps = KEY_STEPS[key];
    if (!steps || this.#end === 0 || event.defaultPrevented || isShortcut(event)) return;
    if (!(target instanceof Element) || target.matches("input, select, textarea, .scroller"))
      return;
    if (!this.#subject.takesKeys(target)) return;
    event.preventDefault();
    this.goTo(this.position + steps);
  }

  /**
   * @param {number} position
   * @param {number} milliseconds
   */
  #move(position, milliseconds) {
    const before = this.position;
    this.position = Math.max(0, Math.min(position, this.#end));
    if (this.position === before) return;
    this.#showPosition();
    this.#subject.onMove(before, milliseconds);
  }

  #play() {
    if (this.#end === 0) return;
    const isReplay = this.position === this.#end;
    if (isReplay) this.#move(0, 0);
    let stepsDue = isReplay ? 0 : 1;
    let previous = performance.now();
    const onFrame = () => {
      const [now, speed] = [performance.now(), Number(this.#speed.value)];
      // A hidden tab gets no frames, and should go on where it was left.
      stepsDue += Math.min((now - previous) / 1000, 0.25) * speed;
      previous = now;
      this.#move(this.position + Math.floor(stepsDue), 900 / speed);
      stepsDue %= 1;
      if (this.position === this.#end) this.#pause();
      else this.#frame = requestAnimationFrame(onFrame);
    };
    this.#frame = requestAnimationFrame(onFrame);
    this.#showPlaying(true);
  }

  #pause() {
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#showPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #showPlaying(isPlaying) {
    setText(`${this.#prefix}play`, isPlaying ? "Pause" : "Play");
    const readout = byId(`${this.#prefix}readout`, HTMLElement);
    readout.setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  #showPosition() {
    const [position, end] = [this.position, this.#end];
    Object.assign(this.#slider, { max: end, value: position, disabled: end === 0 });
    this.#slider.setAttribute("aria-valuetext", `${position + 1} of ${end + 1}`);
    for (const [id, steps] of Object.entries(BUTTON_STEPS)) {
      this.#markIdle(id, position === (steps < 0 ? 0 : end));
    }
    this.#markIdle("play", end === 0);
  }

  /**
   * Unlike `disabled`, this lets a button keep the focus.
   * @param {string} id
   * @param {boolean} isIdle
   */
  #markIdle(id, isIdle) {
    byId(this.#prefix + id, HTMLButtonElement).setAttribute("aria-disabled", String(isIdle));
  }
}
