// What every puzzle must do: run, step, compare, stop, shuffle, and explain a bad board.

import assert from "node:assert/strict";
import { HARD_TILES, viewerTests } from "./harness.js";

const test = viewerTests();

const PUZZLES = [
  {
    name: "Fix me",
    solution: { cost: "14", moves: 3, firstMove: /^\(\d,\d\):[RBG]:\(\d,\d\)$/ },
    hard: { start: "RRRR_ BBBB_ GGGG_ YYYY_ _____", goal: "_____ _YYYY _GGGG _BBBB _RRRR" },
    mistyped: { start: "RR_ BB_ GQ_", reason: /"Q" is no cell/ },
    unsolvable: { start: "RR_ BB_ GR_", reason: /3 R where the goal has 2, and 1 G/ },
  },
  {
    name: "Sliding tiles",
    solution: { cost: "3", moves: 3, firstMove: /^Blank up$/ },
    hard: { start: HARD_TILES },
    mistyped: { start: "125340677", reason: /Tile 7 is repeated/ },
    unsolvable: { start: "215340678", reason: /parity/ },
  },
  {
    name: "HiRiQ",
    solution: { cost: "5", moves: 5, firstMove: /^\d+W\d+ \(jump\)$/ },
    hard: { start: "-2147450879 32" },
    mistyped: { start: "WWB", reason: /3 letters; expected 33/ },
    unsolvable: { start: "4403916 11", reason: /16 classes/ },
  },
];

test("Fix me: a search explains a board whose balls cannot pass each other", async (viewer) => {
  await viewer.follow("puzzle=fixme&size=1x3&start=RB_&goal=_BR");
  assert.equal((await viewer.run()).verdict, "No solution");
  assert.match(await viewer.text("start-fault"), /out of reach/);
});

for (const { name, solution, hard, mistyped, unsolvable } of PUZZLES) {
  test(`${name}: runs the board that it opens with, and steps through the solution`, async (viewer) => {
    const { page } = viewer;
    await viewer.choose(name);
    const [start, goal] = [await viewer.cells(), await viewer.cells("goal-board")];
    const boards = solution.moves + 1;
    const result = await viewer.run();
    assert.deepEqual([result.verdict, result.Cost], ["Optimal", solution.cost]);
    assert.deepEqual(await viewer.readout(), [`1 of ${boards}`, "Start", "0"]);

    await page.click("#next");
    assert.equal(await viewer.text("step"), `2 of ${boards}`);
    assert.match(await viewer.text("move"), solution.firstMove);
    assert.notEqual(await viewer.cells(), start);
    await page.click("#previous");
    assert.equal(await viewer.cells(), start);

    await page.click("#last");
    assert.equal(await viewer.cells(), goal);
    assert.equal(await viewer.text("cost-so-far"), solution.cost);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await viewer.text("step"), `${boards - 1} of ${boards}`);
    await page.click("#first");
    assert.deepEqual([await viewer.cells(), await viewer.text("cost-so-far")], [start, "0"]);

    await viewer.select({ speed: "10" });
    await page.click("#play");
    await viewer.waitForText("step", `${boards} of ${boards}`);
    assert.deepEqual([await viewer.cells(), await viewer.text("play")], [goal, "Play"]);
  });

  test(`${name}: compares the algorithms, and shows the solution of any`, async (viewer) => {
    const { page } = viewer;
    await viewer.choose(name);
    // Some wander for all the time that they get, so not every row is expected to finish.
    const rows = await viewer.compare("2");
    const offered = await page.locator("#algorithm option").allTextContents();
    assert.deepEqual([...new Set(rows.map((row) => row.Algorithm))], offered);
    const optimal = rows.filter((row) => row.Result === "Optimal");
    assert.deepEqual([...new Set(optimal.map((row) => row.Cost))], [solution.cost]);
    const charted = await page.locator(".bar-value").allTextContents();
    assert.deepEqual(
      charted.map((value) => value.replace("≥ ", "")),
      rows.map((row) => row.Expanded),
    );

    await page.locator("#rows tr:has(.optimal) button").last().click();
    assert.equal((await viewer.result()).Expanded, optimal.at(-1)?.Expanded);
    await page.keyboard.press("End");
    assert.equal(await viewer.cells(), await viewer.cells("goal-board"));
  });

  test(`${name}: shows the progress of a long search, and stops it`, async (viewer) => {
    const { page } = viewer;
    await viewer.choose(name);
    await viewer.type(hard);
    await viewer.select({ algorithm: "dfid", "run-seconds": "300" });
    await page.click("#run");
    await viewer.waitForText("run-news", /\d expanded/);
    await page.click("#run-stop");
    const result = await viewer.result();
    assert.deepEqual([result.verdict, result.Cost], ["Stopped", "–"]);
    assert.ok(await page.isHidden("#run-progress"));
  });

  test(`${name}: explains a bad board beside its field`, async (viewer) => {
    const { page } = viewer;
    await viewer.choose(name);
    const start = await page.inputValue("#start");
    await viewer.type({ start: mistyped.start });
    assert.match(await viewer.text("start-fault"), mistyped.reason);
    await page.click("#run");
    await page.locator("#start[aria-invalid=true]:focus").waitFor();

    await viewer.type({ start: unsolvable.start });
    assert.match(await viewer.text("start-fault"), unsolvable.reason);
    assert.equal((await viewer.run()).verdict, "No solution");
    await viewer.type({ start });
    assert.equal(await viewer.text("start-fault"), "");
  });

  test(`${name}: shuffles, and a link reopens the puzzle`, async (viewer) => {
    const { page } = viewer;
    await viewer.choose(name);
    await viewer.type({ start: mistyped.start });
    await page.click("#shuffle");
    await page.locator("#start[aria-invalid=false]").waitFor();
    await viewer.select({ algorithm: "astar" });
    const shuffled = await viewer.cells();

    await viewer.visit(page.url());
    assert.equal(await viewer.cells(), shuffled);
    assert.equal(await page.inputValue("#algorithm"), "astar");
    assert.equal((await viewer.run()).verdict, "Optimal");
  });
}
