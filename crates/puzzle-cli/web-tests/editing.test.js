// The ways to enter a puzzle: clicks, keys, files and links, on a desktop and on a phone.

import assert from "node:assert/strict";
import { viewerTests } from "./harness.js";

/** @import { Viewer } from "./harness.js" */

const test = viewerTests();

/**
 * @param {Viewer} viewer
 * @param {Buffer} buffer
 */
function openFile(viewer, buffer, name = "input.txt") {
  return viewer.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });
}

test("clicks swap tiles, on the start and on the goal", async (viewer) => {
  await viewer.clickCells("board", 2, 5);
  assert.equal(await viewer.page.inputValue("#start"), "120345678");
  await viewer.clickCells("goal-board", 0, 1);
  assert.equal(await viewer.page.inputValue("#goal"), "102345678");
  assert.equal((await viewer.run()).Cost, "1");
});

test("clicks place balls, and a wall goes on both boards", async (viewer) => {
  const { page } = viewer;
  await viewer.choose("Fix me");
  await page.getByRole("radio", { name: "blue" }).check();
  await viewer.clickCells("board", 2);
  await page.check("#wrap");
  await page.getByRole("radio", { name: "wall" }).check();
  await viewer.clickCells("board", 8);
  assert.deepEqual(
    [await page.inputValue("#start"), await page.inputValue("#goal")],
    ["RRB BB_ GGX", "RRB BG_ G_X"],
  );
  assert.equal((await page.locator("#board .ball").allInnerTexts()).join(""), "RRBBBGG");
  await page.getByRole("radio", { name: "Swap" }).check();
  await viewer.clickCells("board", 8, 4);
  assert.deepEqual(
    [await viewer.cells(), await viewer.cells("goal-board")],
    ["RRBBX_GGB", "RRBBX_G_G"],
  );
});

test("a click adds or removes a peg", async (viewer) => {
  await viewer.choose("HiRiQ");
  await viewer.type({ start: "32768 1" });
  await viewer.clickCells("board", 16, 17, 18);
  await viewer.run();
  await viewer.page.click("#next");
  assert.deepEqual(await viewer.readout(), ["2 of 2", "18W16 (jump)", "1"]);
});

test("another size deals a new board, and each puzzle remembers its own", async (viewer) => {
  await viewer.select({ size: "2x4" });
  await viewer.page.waitForURL(/size=2x4/);
  const dealt = await viewer.cells();
  assert.equal([...dealt].sort().join(""), "01234567");
  await viewer.choose("HiRiQ");
  await viewer.choose("Sliding tiles");
  assert.equal(await viewer.cells(), dealt);
});

test("a UTF-16 file of the wrap-around edition opens with its algorithm", async (viewer) => {
  const file =
    "IDA*\r\nwith time\r\nno open\r\nR,R,_\r\nB,B,_\r\nG,G,X\r\nGoal state:\r\nG,R,R\r\nB,B,_\r\n_,G,X";
  await openFile(viewer, Buffer.from(`\ufeff${file}`, "utf16le"));
  await viewer.page.waitForURL(/puzzle=fixme.*wrap=1.*algorithm=idastar/);
  assert.equal((await viewer.run()).Cost, "13");
});

test("a file of the 15-puzzle opens with diagonal moves", async (viewer) => {
  const lower = "8 9 10 11\n12 13 14 15\n";
  await openFile(viewer, Buffer.from(`5 1 2 3\n4 0 6 7\n${lower}\n0 1 2 3\n4 5 6 7\n${lower}`));
  await viewer.page.waitForURL(/diagonal=1/);
  await viewer.run();
  await viewer.page.click("#next");
  assert.deepEqual(await viewer.readout(), ["2 of 2", "Blank up-left", "1"]);
});

test("a bad file is explained, and leaves the board alone", async (viewer) => {
  await viewer.choose("Fix me");
  await openFile(viewer, Buffer.from("A*\nno open\nsmall\nR,R\n"));
  await viewer.waitForText("file-fault", "input.txt: line 4: the row has 2 cells");
  await openFile(viewer, Buffer.alloc(1 << 20), "huge.txt");
  await viewer.waitForText("file-fault", "huge.txt: it is larger than 256 KiB");
  assert.equal(await viewer.cells(), "RR_BB_GG_");
});

test("markup in a link or in a file's name stays text", async (viewer) => {
  const markup = "<img>";
  await viewer.visit(
    `${viewer.page.url().split("#")[0]}#${new URLSearchParams({ start: markup })}`,
  );
  await viewer.waitForText("start-fault", markup);
  await openFile(viewer, Buffer.from("?"), "<img>");
  await viewer.waitForText("file-fault", "<img>");
  assert.equal(await viewer.page.locator("main img").count(), 0);
});

test("the keyboard alone edits, runs and steps", async (viewer) => {
  const press = async (/** @type {string} */ keys) => {
    for (const key of keys.split(" ")) await viewer.page.keyboard.press(key);
    await viewer.settled();
  };
  await press("Tab Tab ArrowRight ArrowRight Enter ArrowDown Enter");
  assert.equal(await viewer.cells(), "120345678");
  while ((await viewer.page.locator("#start:focus").count()) === 0) await press("Tab");
  await press("Enter");
  assert.equal((await viewer.result()).Cost, "2");
  await press("ArrowRight ArrowRight");
  assert.deepEqual(await viewer.readout(), ["3 of 3", "Blank left", "2"]);
});

test(
  "on a phone nothing sticks out, and a run brings the board into view",
  async (viewer) => {
    const { page } = viewer;
    for (const puzzle of ["Fix me", "Sliding tiles", "HiRiQ"]) {
      await viewer.choose(puzzle);
      await viewer.compare("0.1");
      await viewer.run();
      const board = await page.locator("#board").boundingBox();
      assert.ok(board && board.y >= 0 && board.y + board.height <= 640, JSON.stringify(board));
      assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 320);
    }
  },
  { viewport: { width: 320, height: 640 } },
);
