// Runs every algorithm on one puzzle, and fills the table and the chart as they finish.

import { Refusal } from "./api.js";
import { drawChart } from "./chart.js";
import { byId, element } from "./dom.js";
import { NOTHING } from "./format.js";
import { messages } from "./messages.js";
import { figures, searchTitle, tableNotes, verdictBadge } from "./result.js";

/** @import { Catalog, Choice, Description, Report } from "./api.js" */
/** @import { Puzzle } from "./draft.js" */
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
   * @param {Puzzle} puzzle
   */
  async run(solve, { setup, choice: chosen, description }) {
    this.clear();
    const choices = this.#choices(description, chosen);
    const notes = () => tableNotes(this.#charted.map(({ report }) => report));
    /** @type {Map<string | null, string>} */
    const withoutTable = new Map();
    for (const [index, choice] of choices.entries()) {
      const title = `${index + 1} of ${choices.length}: ${searchTitle(this.#catalog, choice)}`;
      const obstacle = choice.heuristic && withoutTable.get(choice.heuristic);
      if (obstacle) {
        this.#addExcuse(choice, `Not run: ${obstacle}.`);
        continue;
      }
      try {
        const report = await solve({ setup, ...choice }, title);
        if (report) this.#addReport(report);
        if (report?.lacks_table) withoutTable.set(choice.heuristic, report.verdict.toLowerCase());
        if (!report || report.status === "stopped") {
          const rows = `${this.#rows.rows.length} of ${choices.length}`;
          return messages.showNotes("compare", [`stopped after ${rows} searches`, ...notes()]);
        }
        messages.showNotes("compare", notes());
      } catch (error) {
        if (!(error instanceof Refusal && error.field === "heuristic")) throw error;
        this.#addExcuse(choice, `Does not apply: ${error.message}.`);
      }
    }
  }

  /**
   * @param {Description} description
   * @param {Choice} chosen
   * @returns {Choice[]}
   */
  #choices({ also_compared: extras }, chosen) {
    return this.#catalog.algorithms.flatMap(({ name, uses_heuristic: usesHeuristic }) => {
      const others = extras.filter(([algorithm]) => algorithm === name).map((extra) => extra[1]);
      const heuristics = new Set([...others, usesHeuristic ? chosen.heuristic : null]);
      return [...heuristics].map((heuristic) => ({ ...chosen, algorithm: name, heuristic }));
    });
  }

  /**
   * @param {Choice} choice
   * @param {string} text
   */
  #addExcuse(choice, text) {
    this.#addRow(choice, [Object.assign(element("td", "", text), { colSpan: RESULT_COLUMNS })]);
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
      ...figures(report).map(([name, value]) => {
        const cell = element("td", "number", value);
        // On a phone each row is a card, without the table's heading.
        cell.dataset.name = name;
        return cell;
      }),
      element("td", "", watch),
    ]);
  }

  /**
   * @param {Choice} choice
   * @param {HTMLTableCellElement[]} results
   */
  #addRow({ heuristic, ...choice }, results) {
    const heading = element("th", "", searchTitle(this.#catalog, { ...choice, heuristic: null }));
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
