// The search, step by step.

import assert from "node:assert/strict";
import { viewerTests } from "./harness.js";

/** @import { Viewer } from "./harness.js" */

const test = viewerTests();

const DESKTOP = { viewport: { width: 1280, height: 1000 } };

/**
 * @param {Viewer} viewer
 * @param {string} link
 */
async function showTree(viewer, link) {
  await viewer.follow(link);
  await viewer.page.click("#tree");
  await viewer.page.locator("#tree-body").waitFor();
}

/**
 * Each node in view as its board, g, h, f and fate.
 * @param {Viewer} viewer
 * @param {string} selector
 */
function nodes(viewer, selector) {
  return viewer.page.locator(selector).evaluateAll((all) =>
    all.map((node) => {
      const board = node.querySelector(".mini")?.getAttribute("aria-label")?.replaceAll(" ", "");
      const texts = [...node.querySelectorAll(".costs span, .caption b")].map(
        (one) => one.textContent,
      );
      return [board, ...texts].join(", ");
    }),
  );
}

test(
  "A*: each step expands the first of the open list, and the solution is marked",
  async (viewer) => {
    const { page } = viewer;
    await showTree(viewer, "start=125340678&algorithm=astar&heuristic=manhattan");
    assert.deepEqual(await nodes(viewer, "#tree-plane .on-solution"), [
      "12534_678, g 0, h 3, f 3, closed",
      "12_345678, g 1, h 2, f 3, closed",
      "1_2345678, g 2, h 1, f 3, closed",
      "_12345678, g 3, h 0, f 3, goal",
    ]);
    await page.click("#tree-first");
    assert.deepEqual(await nodes(viewer, "#tree-plane .node"), ["12534_678, g 0, h 3, f 3, open"]);
    for (let step = 2; step <= 4; step++) {
      const [next] = await nodes(viewer, "#open-list .node");
      await page.keyboard.press("ArrowRight");
      assert.equal(await viewer.text("tree-step"), `Step ${step} of 5`);
      assert.deepEqual(await nodes(viewer, "#tree-plane .current"), [
        next?.replace("open", "closed"),
      ]);
      const open = await nodes(viewer, "#open-list .node");
      assert.deepEqual(open.toSorted(), (await nodes(viewer, "#tree-plane .open")).toSorted());
    }
  },
  DESKTOP,
);

test(
  "BFS: duplicates are told apart, and no node covers another",
  async (viewer) => {
    const { page } = viewer;
    await showTree(viewer, "puzzle=fixme&algorithm=bfs");
    await page.click("#zoom-fit");
    const count = (/** @type {string} */ kind) => page.locator(`#tree-plane .node${kind}`).count();
    const { Expanded: expanded, Generated: generated } = await viewer.run();
    assert.deepEqual(
      [await count(".closed"), await count("")],
      [Number(expanded), Number(generated) + 1],
    );
    assert.ok((await count(".duplicate")) > 0);
    assert.equal(await page.locator("#open-list li").count(), await count(".open"));
    const boxes = await page
      .locator("#tree-plane .node")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    for (const one of boxes) {
      const covering = boxes.filter(
        ({ top, left }) => top === one.top && left >= one.left && left < one.right,
      );
      assert.equal(covering.length, 1);
    }
  },
  DESKTOP,
);

test(
  "IDA*: each pass has its bound, prunes beyond it, and shows its branch",
  async (viewer) => {
    const { page } = viewer;
    await showTree(viewer, "start=864213570&algorithm=idastar&heuristic=manhattan");
    assert.match(await viewer.text("tree-remark"), /The first 300 steps/);
    const passes = page.locator("#passes button");
    assert.deepEqual(
      await passes.allTextContents(),
      [18, 20, 22, 24].map((f, at) => `Pass ${at + 1}: f ≤ ${f}`),
    );
    await passes.nth(1).click();
    assert.match(await viewer.text("tree-story"), /^Pass 2 begins at the start, with f ≤ 20/);
    assert.deepEqual(await nodes(viewer, "#tree-plane .node"), [
      "86421357_, g 0, h 18, f 18, open",
    ]);
    await page.click("#tree-previous");
    const all = await nodes(viewer, "#tree-plane .node");
    assert.ok(all.some((node) => node.endsWith("pruned")));
    for (const node of all) assert.match(node, /f 18, closed|f 20, pruned/);
    assert.equal(await viewer.text("open-heading"), "Current branch");
    assert.equal(
      (await nodes(viewer, "#open-list .node")).at(-1),
      "86421357_, g 0, h 18, f 18, closed",
    );
  },
  DESKTOP,
);

test("DFBnB: what a solution prunes leaves the open list", async (viewer) => {
  await showTree(
    viewer,
    "puzzle=fixme&algorithm=dfbnb&wrap=1&start=Y_R_+_X__+_B__+___G&goal=_R_Y+_X__+__B_+G___",
  );
  assert.match(await viewer.text("tree-story"), /a solution of cost 15/);
  assert.equal(await viewer.text("open-hint"), "Empty");
  await viewer.page.click("#tree-previous");
  assert.ok((await nodes(viewer, "#open-list .open")).length > 1);
});

test("the tree follows the algorithm, and goes when the puzzle changes", async (viewer) => {
  const { page } = viewer;
  await showTree(viewer, "puzzle=fixme");
  assert.match(await viewer.text("tree-remark"), /Auto joins several searches, so this is A\*/);
  await viewer.select({ algorithm: "dfid" });
  await viewer.waitForText("passes", "Pass 3: depth ≤ 3");
  await viewer.select({ algorithm: "dfbnb" });
  await viewer.waitForText("tree-title", "DFBnB");
  assert.match(await viewer.text("passes"), /^Pass 1: /);
  await viewer.type({ start: "RR_ BB_ GR_" });
  assert.ok(await page.isHidden("#tree-body"));
  await page.click("#tree");
  await viewer.waitForText("tree-note", "has no solution");
});

test("a tree of thousands of nodes has elements only for those in view", async (viewer) => {
  const { page } = viewer;
  await showTree(
    viewer,
    "puzzle=fixme&algorithm=bfs&start=R_R_R+_B_B_+G_G_G+_Y_Y_+_____&goal=_____+_Y_Y_+G_G_G+_B_B_+R_R_R",
  );
  await page.click("#tree-last");
  assert.match(await viewer.text("open-hint"), /^30 of \d,\d{3} nodes/);
  assert.ok((await page.locator("#tree-plane .node").count()) < 60);
  await page.check("#only-branch");
  await page.click("#zoom-fit");
  const branch = await page.locator("#tree-plane .node").count();
  assert.ok(branch > 60 && branch < 160, String(branch));
});
