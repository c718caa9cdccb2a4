// What the tree's card says, against the trace that the server has recorded.

import assert from "node:assert/strict";
import { viewerTests } from "./harness.js";

/** @import { Catalog, Report, Tree } from "../web/api.js" */
/** @import { Viewer } from "./harness.js" */

const test = viewerTests();

const BOARDS = [
  { puzzle: "tiles", start: "312407685", goal: "", textbook: true },
  { puzzle: "fixme", start: "RR_ BB_ GG_", goal: "RRB BG_ G__", textbook: false },
  { puzzle: "fixme", start: "RB G_", goal: "BR G_", textbook: false },
];
const MOST_STEPS = 80;

/**
 * @param {Viewer} viewer
 * @param {object} job
 * @returns {Promise<Report>}
 */
async function recorded(viewer, job) {
  const reply = await fetch(new URL("api/solve", viewer.page.url()), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ id: "", tree: true, ...job }),
  });
  return JSON.parse((await reply.text()).trim().split("\n").at(-1) ?? "").report;
}

/**
 * The sentence and the bound of each step.
 * @param {Viewer} viewer
 */
function told(viewer) {
  return viewer.page
    .locator("#tree-position")
    .evaluate((/** @type {HTMLInputElement} */ slider, most) => {
      const text = (/** @type {string} */ id) =>
        slider.ownerDocument.getElementById(id)?.textContent ?? "";
      return Array.from({ length: Math.min(Number(slider.max) + 1, most) }, (_, step) => {
        slider.value = String(step);
        slider.dispatchEvent(new Event("input"));
        return { story: text("tree-story"), bound: text("tree-bound") };
      });
    }, MOST_STEPS);
}

/**
 * @param {Tree} tree
 * @param {number} step
 * @param {string} story
 * @param {number} weight
 */
function checkStory({ frames, nodes }, step, story, weight) {
  const index = frames[step]?.node ?? null;
  const node = nodes[index ?? -1];
  if (!node) return assert.match(story, /begins/);
  if (node.fate === "goal") return assert.ok(story.includes(`solution of cost ${node.g}.`), story);
  const f = Number(node.g) + weight * Number(node.h);
  assert.ok(story.includes(`g ${node.g}, h ${node.h} and f ${f} is expanded`), story);
  const said = /New nodes: ([^.]*)/.exec(story)?.[1]?.replace("at limit", "pruned") ?? "";
  const children = nodes.filter(({ parent, born }) => parent === index && born === step);
  for (const kind of ["open", "pruned", "duplicate"]) {
    const made = children.filter(
      ({ fate, settled }) => (settled === step ? fate : "open") === kind,
    );
    assert.equal(Number(new RegExp(`(\\d+) ${kind}`).exec(said)?.[1] ?? 0), made.length, story);
  }
}

/**
 * Whatever is pruned in a step lies beyond the bound that is shown, and whatever is expanded within it.
 * @param {Tree} tree
 * @param {number} step
 * @param {string} bound
 */
function checkBound({ frames, nodes }, step, bound) {
  const [, sign, number] = /f (<|≤) (\d+), \w/.exec(bound) ?? [];
  if (!sign) return;
  const most = Number(number) - Number(sign === "<");
  for (const { fate, settled, g, h, pass } of nodes) {
    if (settled !== step || pass !== frames[step]?.pass || h === null) continue;
    const isWithin = Number(g) + h <= most;
    if (fate === "pruned" || fate === "closed") assert.equal(isWithin, fate === "closed", bound);
  }
}

test("every algorithm's sentences and bounds agree with its trace", async (viewer) => {
  /** @type {Catalog} */
  const catalog = await (await fetch(new URL("api/catalog", viewer.page.url()))).json();
  const bounds = [];
  for (const { name: algorithm, weight } of catalog.algorithms.filter((one) => one.has_tree)) {
    for (const setup of BOARDS) {
      const choice = { algorithm, heuristic: "manhattan" };
      const { tree, verdict } = await recorded(viewer, { setup, ...choice });
      const textbook = setup.textbook ? "1" : "0";
      await viewer.follow(String(new URLSearchParams({ ...setup, textbook, ...choice })));
      await viewer.page.click("#tree");
      await viewer.page.locator("#tree-body").waitFor();
      assert.ok(tree);
      for (const [step, { story, bound }] of (await told(viewer)).entries()) {
        checkStory(tree, step, story, weight);
        checkBound(tree, step, bound);
        bounds.push(bound);
        /** @type {boolean} */
        const isLast = step + 1 === tree.frames.length && !tree.cut_short;
        assert.equal(story.includes(`The search ends here. ${verdict}`), isLast, story);
      }
    }
  }
  for (const kind of ["f < ", "f ≤ ", "depth ≤ "])
    assert.ok(
      bounds.some((one) => one.includes(kind)),
      kind,
    );
});

test("a click on the card's text gives the arrow keys to the tree", async (viewer) => {
  const { page } = viewer;
  await viewer.run();
  await page.click("#tree");
  await page.click("#tree-story");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(
    [await viewer.text("tree-step"), await viewer.text("step")],
    ["Step 4 of 5", "1 of 4"],
  );
});
