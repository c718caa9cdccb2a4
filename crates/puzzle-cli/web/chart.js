// A bar for each search, on a logarithmic scale.

import { element } from "./dom.js";
import { count, duration } from "./format.js";
import { isUnfinished } from "./result.js";

/** @import { Report } from "./api.js" */

/**
 * @typedef {object} Measure
 * @property {(report: Report) => number} of
 * @property {number} scale How many of the least value on the axis make one.
 * @property {(value: number) => string} label
 * @property {(value: number) => string} tick
 */

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
const NODES = { scale: 1, label: count, tick: COMPACT.format };

/** @type {Record<string, Measure>} */
const MEASURES = {
  expanded: { of: (report) => report.expanded, ...NODES },
  generated: { of: (report) => report.generated, ...NODES },
  seconds: { of: (report) => report.seconds, scale: 1e6, label: duration, tick: duration },
};

/**
 * @param {HTMLElement} root
 * @param {{title: string, report: Report}[]} searches
 * @param {string} measureName
 */
export function drawChart(root, searches, measureName) {
  const measure = MEASURES[measureName];
  if (!measure) return;
  const decadesTo = (/** @type {Report} */ report) =>
    Math.log10(Math.max(measure.of(report) * measure.scale, 1));
  const decades = Math.ceil(Math.max(1, ...searches.map(({ report }) => decadesTo(report))));

  const rows = searches.map(({ title, report }) => {
    const bar = element("div", isUnfinished(report) ? "bar unfinished" : "bar");
    bar.style.setProperty("--share", String(decadesTo(report) / decades));
    const value = (isUnfinished(report) ? "≥ " : "") + measure.label(measure.of(report));
    const [name, track] = [element("span", "", title), element("div", "track", bar)];
    return element("div", "bar-row", name, track, element("span", "bar-value", value));
  });
  const ticks = Array.from({ length: decades + 1 }, (_, power) =>
    element("span", "", measure.tick(10 ** power / measure.scale)),
  );
  const axis = element("div", "axis", ...ticks);
  axis.setAttribute("aria-hidden", "true");
  root.style.setProperty("--decades", String(decades));
  root.replaceChildren(...rows, axis);
}
