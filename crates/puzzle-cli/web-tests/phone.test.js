// The page at the width of a phone.

import assert from "node:assert/strict";
import { viewerTests } from "./harness.js";

const test = viewerTests();

const PHONE = { width: 390, height: 700 };
const FINGER = 44;

test(
  "nothing sticks out, and a button leads from a run to its board",
  async (viewer) => {
    const { page } = viewer;
    for (const puzzle of ["Fix me", "Sliding tiles", "HiRiQ"]) {
      await viewer.choose(puzzle);
      await viewer.compare("0.1");
      await page.click("#tree");
      await page.locator("#tree-body").waitFor();
      await viewer.run();
      await page.click("#to-board");
      const board = await page.locator("#board").boundingBox();
      assert.ok(board && board.y >= 0 && board.y + board.height <= 640, JSON.stringify(board));
      assert.equal(
        await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth),
        0,
      );
    }
  },
  { viewport: { width: 320, height: 640 } },
);

test(
  "a finger can hit every cell, and a comparison's rows are whole",
  async (viewer) => {
    const boxes = (/** @type {string} */ selector) =>
      viewer.page
        .locator(selector)
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    for (const puzzle of ["HiRiQ", "Fix me", "Sliding tiles"]) {
      await viewer.choose(puzzle);
      if (puzzle !== "HiRiQ") await viewer.change(() => viewer.select({ size: "5x5" }));
      const widths = (await boxes(".cell:enabled")).map(({ width }) => width);
      assert.ok(widths.length >= 33 && Math.min(...widths) >= FINGER, `${puzzle}: ${widths}`);
      const [goal] = await boxes("#goal-board");
      assert.ok(Math.abs(goal.width - goal.height) < 1, `${puzzle}: the goal is out of shape`);
    }
    await viewer.type({ start: "125340678" });
    await viewer.compare("0.1");
    assert.ok(Math.max(...(await boxes("#rows td")).map(({ right }) => right)) <= PHONE.width);
  },
  { viewport: PHONE },
);

test(
  "a fault is repeated below the boards and covers nothing, and Tab follows the screen",
  async (viewer) => {
    const { page } = viewer;
    await viewer.choose("Fix me");
    await page.getByRole("radio", { name: "blue" }).check();
    await viewer.clickCells("board", 2);
    await viewer.waitForText("echo", "No solution");
    await viewer.clickCells("goal-board", 8);
    assert.equal(await viewer.text("echo"), "");
    const cards = page.locator("main .card");
    const tops = await cards.evaluateAll((all) =>
      all.map((one) => one.getBoundingClientRect().top),
    );
    assert.deepEqual(
      tops,
      tops.toSorted((a, b) => a - b),
    );
  },
  { viewport: PHONE },
);

test(
  "the buttons of many passes are whole and apart",
  async (viewer) => {
    await viewer.follow("start=140862573&algorithm=idastar&heuristic=chessboard");
    await viewer.page.click("#tree");
    await viewer.page.locator("#tree-body").waitFor();
    const buttons = await viewer.page.locator("#passes button").evaluateAll((all) =>
      all.map((one) => ({
        ...one.getBoundingClientRect().toJSON(),
        cut: one.scrollWidth - one.clientWidth,
      })),
    );
    assert.ok(buttons.length >= 4, String(buttons.length));
    buttons.forEach(({ left, cut }, at) =>
      assert.ok(cut <= 0 && left >= (buttons[at - 1]?.right ?? -Infinity)),
    );
  },
  { viewport: PHONE },
);
