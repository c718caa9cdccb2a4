// The lower bound and the best cost over time, while a search closes the gap between them.

import { byId, setText, shape } from "./dom.js";
import { count, duration } from "./format.js";

/** @import { Report, Searching } from "./api.js" */

/** @typedef {Omit<Searching, "expanded">} Moment */

/** A shorter search has nothing to chart. */
const MIN_SECONDS = 0.3;
/** The plot within the drawing's box of 340 by 150. Its left edge makes room for the labels. */
const [RIGHT, TOP, BOTTOM, DIGIT_WIDTH, LABEL_GAP] = [332, 10, 128, 7.5, 6];

export class BoundsChart {
  #root = byId("bounds", HTMLElement);
  /**
   * Each moment at which either figure changed.
   * @type {Moment[]}
   */
  #changes = [];

  clear() {
    this.#changes = [];
    this.#root.hidden = true;
  }

  /** @param {Moment} now */
  add(now) {
    const last = this.#changes.at(-1);
    const isSame = last?.lower_bound === now.lower_bound && last.best_cost === now.best_cost;
    // Before its first estimate a search knows nothing, and that would flatten the rest.
    if (last?.lower_bound === 0 && last.best_cost === null && now.seconds < MIN_SECONDS) {
      this.#changes = [now];
    } else if (!isSame) {
      this.#changes.push(now);
    }
    if (now.seconds >= MIN_SECONDS) this.#draw(now);
  }

  /** @param {Report} report */
  finish({ status, seconds, lower_bound: bound, cost }) {
    if (this.#root.hidden || status === "no_path") return;
    this.add({ seconds, lower_bound: bound, best_cost: cost });
  }

  /** @param {Moment} now */
  #draw(now) {
    const costs = this.#changes.flatMap((one) => [one.lower_bound, one.best_cost ?? []].flat());
    const least = Math.min(...costs);
    // A search that proves no bound and has found nothing has nothing to chart.
    if (now.lower_bound === 0 && now.best_cost === null) return;
    const step = Math.max(Math.ceil((Math.max(...costs) - least) / 4), 1);
    const left = count(least + 4 * step).length * DIGIT_WIDTH + 2 * LABEL_GAP;
    const x = (/** @type {number} */ seconds) => left + ((RIGHT - left) * seconds) / now.seconds;
    const y = (/** @type {number} */ cost) => BOTTOM - ((BOTTOM - TOP) * (cost - least)) / step / 4;

    const grid = [0, 1, 2, 3, 4].flatMap((index) => {
      const cost = least + index * step;
      return [
        shape("path", { class: "grid", d: `M${left} ${y(cost)}H${RIGHT}` }),
        shape("text", { x: left - LABEL_GAP, y: y(cost) + 4, "text-anchor": "end" }, count(cost)),
      ];
    });
    const times = Object.entries({ start: 0, middle: now.seconds / 2, end: now.seconds }).map(
      ([anchor, time]) =>
        shape("text", { x: x(time), y: 145, "text-anchor": anchor }, time ? duration(time) : "0"),
    );
    const line = (/** @type {"lower_bound" | "best_cost"} */ figure) => {
      const steps = this.#changes.flatMap(({ seconds, [figure]: cost }) =>
        cost === null ? [] : [[x(seconds), y(cost)]],
      );
      const path = steps.map(([across, up], at) => (at ? `H${across}V${up}` : `M${across} ${up}`));
      return shape("path", { class: figure, d: path.length ? `${path.join("")}H${RIGHT}` : "" });
    };
    const drawing = this.#root.querySelector("svg");
    drawing?.replaceChildren(...grid, ...times, line("lower_bound"), line("best_cost"));
    setText("lower-bound", count(now.lower_bound));
    setText("best-cost", now.best_cost === null ? "none yet" : count(now.best_cost));
    this.#root.hidden = false;
  }
}
