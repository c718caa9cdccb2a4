// The ways to enter a puzzle: clicks, keys, files and links, on a desktop and on a phone.

import assert from "node:assert/strict";
import { viewerTests } from "./harness.js";

const test = viewerTests();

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
  await viewer.settled();
  const dealt = await viewer.cells();
  assert.equal([...dealt].sort().join(""), "01234567");
  await viewer.choose("HiRiQ");
  await viewer.choose("Sliding tiles");
  assert.equal(await viewer.cells(), dealt);
});

test("a UTF-16 file of the wrap-around edition opens with its algorithm", async (viewer) => {
  const file =
    "IDA*\r\nwith time\r\nno open\r\nR,R,_\r\nB,B,_\r\nG,G,X\r\nGoal state:\r\nG,R,R\r\nB,B,_\r\n_,G,X";
  await viewer.openFile(Buffer.from(`\ufeff${file}`, "utf16le"));
  await viewer.page.waitForURL(/puzzle=fixme.*wrap=1.*algorithm=idastar/);
  assert.equal((await viewer.run()).Cost, "13");
});

test("a file of the 15-puzzle opens with diagonal moves", async (viewer) => {
  const lower = "8 9 10 11\n12 13 14 15\n";
  await viewer.openFile(Buffer.from(`5 1 2 3\n4 0 6 7\n${lower}\n0 1 2 3\n4 5 6 7\n${lower}`));
  await viewer.page.waitForURL(/diagonal=1/);
  await viewer.run();
  await viewer.page.click("#next");
  assert.deepEqual(await viewer.readout(), ["2 of 2", "Blank up-left", "1"]);
});

test("a bad file is explained, and leaves the board alone", async (viewer) => {
  await viewer.choose("Fix me");
  await viewer.openFile(Buffer.from("A*\nno open\nsmall\nR,R\n"));
  await viewer.waitForText("file-fault", "input.txt: line 4: the row has 2 cells");
  await viewer.openFile(Buffer.alloc(1 << 20), "huge.txt");
  await viewer.waitForText("file-fault", "huge.txt: it is larger than 256 KiB");
  assert.equal(await viewer.cells(), "RR_BB_GG_");
});

test("markup in a link or in a file's name stays text", async (viewer) => {
  const markup = "<img>";
  await viewer.follow(String(new URLSearchParams({ start: markup })));
  await viewer.waitForText("start-fault", markup);
  await viewer.openFile(Buffer.from("?"), "<img>");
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
  await press("Tab Tab ArrowRight ArrowRight");
  assert.deepEqual(await viewer.readout(), ["3 of 3", "Blank left", "2"]);
});

test("a bad file is explained as one of the puzzle that it looks like", async (viewer) => {
  await viewer.openFile(
    "BFS\nno open\nsmall\nR,R,_\nB,Q,_\nG,G,_\nGoal state:\nR,R,B\nB,G,_\nG,_,_",
  );
  await viewer.waitForText("file-fault", 'line 5: "Q" is no cell');
});

test("goals have names, and a file that names none is offered one that it can reach", async (viewer) => {
  const { page } = viewer;
  await viewer.type({ start: "123456708" });
  assert.match(await viewer.text("goal-note"), /far nearer to blank-last/);
  await viewer.change(() => viewer.openFile("# 42\n3\n1 2 3\n0 8 4\n7 6 5\n"));
  assert.match(await viewer.text("file-note"), /does not say its goal/);
  assert.match(await viewer.text("start-fault"), /choose a goal that it can reach: spiral/);
  await page.getByRole("button", { name: "spiral" }).click();
  await viewer.settled();
  assert.deepEqual(
    [await viewer.cells("goal-board"), (await viewer.run()).Cost],
    ["123804765", "1"],
  );

  // Neither that goal nor a heuristic is left over for the next file.
  await viewer.select({ algorithm: "astar", heuristic: "pdb-7-8" });
  await viewer.change(() => viewer.openFile("1 4 2\n3 0 5\n6 7 8"));
  assert.equal((await viewer.run()).Cost, "2");
  const rows = [0, 1, 2, 3, 4, 5].map((row) =>
    [0, 1, 2, 3, 4, 5].map((at) => row * 6 + at).join(" "),
  );
  await viewer.change(() => viewer.openFile(rows.join("\n").replace("0 1", "1 0")));
  assert.deepEqual([await page.inputValue("#size"), (await viewer.run()).Cost], ["6x6", "1"]);
});

test("a Fix me board is saved as input.txt, and its answer as output.txt", async (viewer) => {
  await viewer.follow("puzzle=fixme&algorithm=bfs&costs=G%3D5");
  const boards = "R,R,_\nB,B,_\nG,G,_\nGoal state:\nR,R,B\nB,G,_\nG,_,_\n";
  assert.equal(await viewer.saveFile("input.txt"), `BFS\nno open\nsmall\n${boards}`);
  await viewer.waitForText("file-note", "--costs G=5");
  await viewer.run();
  assert.match(
    await viewer.saveFile("output.txt"),
    /^\(2,2\):B:\(2,3\)--\S+\nNum: 47\nCost: 9\n[\d.]+ seconds\n$/,
  );
});

test("moves are explained, and HiRiQ's holes have their numbers", async (viewer) => {
  await viewer.choose("Fix me");
  assert.match(await viewer.text("notation"), /from row 2, column 1/);
  await viewer.choose("HiRiQ");
  assert.match(await viewer.text("notation"), /18W16/);
  assert.equal(await viewer.page.locator("#board .cell").nth(18).innerText(), "18");
});

test("a course file keeps its lines, and a result says whether it will pass the check", async (viewer) => {
  const file = "A*\nno time\nwith open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,R,R\nB,B,_\n_,G,X\n";
  await viewer.change(() => viewer.openFile(file));
  assert.match(await viewer.text("rules"), /comes back by the opposite one/);
  assert.equal(await viewer.saveFile("input.txt"), file);
  await viewer.select({ algorithm: "dfs" });
  await viewer.run();
  assert.match(await viewer.text("result"), /may fail fixme-cli check/);
  assert.doesNotMatch(await viewer.saveFile("output.txt"), /seconds/);
  assert.equal(await viewer.change(() => viewer.page.uncheck("#wrap")), "RR_ BB_ GG_");
});

test("tiles and HiRiQ boards are saved as files that open again", async (viewer) => {
  for (const link of [
    "start=1023/4567",
    "puzzle=hiriq",
    "start=1+0+2+3+4+5+6+7+8+9+10+11+12+13+14+15&diagonal=1",
  ]) {
    await viewer.follow(link);
    const [cells, file] = [await viewer.cells(), await viewer.saveFile("input.txt")];
    await viewer.follow("puzzle=fixme");
    await viewer.change(() => viewer.openFile(file));
    assert.equal(await viewer.cells(), cells);
  }
});
