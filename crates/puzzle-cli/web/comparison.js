// Runs every algorithm on one puzzle, and fills the table and the chart as they finish.

import { Refusal } from "./api.js";
import { drawChart } from "./chart.js";
import { byId, element } from "./dom.js";
import { NOTHING } from "./format.js";
import { algorithmTitle, figures, searchTitle, verdictBadge } from "./result.js";

/** @import { Catalog, Choice, Description, Report, Setup } from "./api.js" */
/** @import { Solve } from "./searches.js" */

/** The columns after the algorithm and the heuristic. */
const RESULT_COLUMNS = 8;

export class Comparison {
  #catalog;
  #onWatch;
  #rows = byId("rows", HTMLTableSectionElement);
  #measure = byId("measure", HTMLSelectElement);
  /** @type {{title: string, report: Report}[]} */
  #charted = [];

  /**
   * @param {Catalog} catalog
   * @param {(report: Report) => void} onWatch
   */
  constructor(catalog, onWatch) {
    this.#catalog = catalog;
    this.#onWatch = onWatch;
    this.#measure.addEventListener("change", () => this.#draw());
  }

  clear() {
    this.#charted = [];
    this.#rows.replaceChildren();
    this.#draw();
  }

  /**
   * @param {Solve} solve
   * @param {Setup} setup
   * @param {Description} description
   * @param {string | null} heuristic
   */
  async run(solve, setup, description, heuristic) {
    this.clear();
    const choices = this.#choices(description, heuristic);
    for (const [index, choice] of choices.entries()) {
      const title = `${index + 1} of ${choices.length}: ${searchTitle(this.#catalog, choice)}`;
      try {
        const report = await solve(setup, choice, title);
        if (!report) return;
        this.#addReport(report);
      } catch (error) {
        if (!(error instanceof Refusal && error.field === "heuristic")) throw error;
        const reason = element("td", "", `Does not apply: ${error.message}.`);
        reason.colSpan = RESULT_COLUMNS;
        this.#addRow(choice, [reason]);
      }
    }
  }

  /**
   * @param {Description} description
   * @param {string | null} chosen
   * @returns {Choice[]}
   */
  #choices({ also_compared: extras }, chosen) {
    return this.#catalog.algorithms.flatMap(({ name, uses_heuristic: usesHeuristic }) => {
      const others = extras.filter(([algorithm]) => algorithm === name).map((extra) => extra[1]);
      const heuristics = new Set([...others, usesHeuristic ? chosen : null]);
      return [...heuristics].map((heuristic) => ({ algorithm: name, heuristic }));
    });
  }

  /** @param {Report} report */
  #addReport(report) {
    const title = searchTitle(this.#catalog, report);
    const watch = element("button", "", "Watch");
    watch.setAttribute("aria-label", `Watch ${title}`);
    watch.hidden = report.cost === null;
    watch.addEventListener("click", () => this.#onWatch(report));
    this.#charted.push({ title, report });
    this.#addRow(report, [
      element("td", "", verdictBadge(report)),
      ...figures(report).map(([, value]) => element("td", "number", value)),
      element("td", "", watch),
    ]);
  }

  /**
   * @param {Choice} choice
   * @param {HTMLTableCellElement[]} results
   */
  #addRow({ algorithm, heuristic }, results) {
    const heading = element("th", "", algorithmTitle(this.#catalog, algorithm));
    heading.scope = "row";
    this.#rows.append(
      element("tr", "", heading, element("td", "", heuristic ?? NOTHING), ...results),
    );
    this.#draw();
  }

  #draw() {
    byId("compared", HTMLElement).hidden = this.#rows.rows.length === 0;
    drawChart(byId("chart", HTMLElement), this.#charted, this.#measure.value);
  }
}
