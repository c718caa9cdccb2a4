// The size follows what is typed, and nothing that was typed is lost.

import assert from "node:assert/strict";
import { viewerTests } from "./harness.js";

const test = viewerTests();

const [START_4X4, GOAL_4X4] = ["RRBBGG__________", "RRBBG_G_________"];

test("a 3x4 board is typed key by key", async (viewer) => {
  const { page } = viewer;
  await viewer.change(() => viewer.select({ size: "3x4" }));
  await viewer.type({ start: "" });
  for (const key of "4 1 2 3 0 5 6 7 8 9 10 11") {
    await page.keyboard.type(key);
    await viewer.settled();
  }
  assert.deepEqual([await page.inputValue("#size"), (await viewer.run()).Cost], ["3x4", "1"]);
});

test("typed Fix me boards set the size, and outlast a choice of size", async (viewer) => {
  const { page } = viewer;
  await viewer.choose("Fix me");
  await viewer.type({ start: START_4X4 });
  assert.equal(await viewer.text("goal-fault"), "3x3, and the start is 4x4.");
  await viewer.select({ size: "4x4" });
  await page.waitForURL(/size=4x4/);
  await viewer.type({ goal: GOAL_4X4 });
  assert.deepEqual([await viewer.cells(), (await viewer.run()).Cost], [START_4X4, "10"]);

  await viewer.type({ start: "RRBB GG__ ____", goal: "RRBB G_G_ ____" });
  assert.equal(await page.inputValue("#size"), "3x4");
  assert.equal(await viewer.change(() => viewer.select({ size: "4x3" })), "RRB BGG ___ ___");
});

test("each mistake is named in the page's words", async (viewer) => {
  for (const [puzzle, start, fault] of /** @type {const} */ ([
    ["Sliding tiles", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 14", /^Tile 14 is repeated/],
    ["Sliding tiles", "12534o678", /"o" is no digit/],
    ["Sliding tiles", "125 340 678", /^$/],
    ["Fix me", "RR BB__ GG_", /^Row 1 has 2 cells and row 2 has 4/],
    ["HiRiQ", "1626", /has no weight; expected the number of pegs/],
    ["HiRiQ", "1626 9", /has 6 pegs; expected 6, or 7 if hole 0 has a peg/],
  ])) {
    await viewer.choose(puzzle);
    await viewer.type({ start });
    assert.match(await viewer.text("start-fault"), fault);
  }
  await viewer.follow("puzzle=hiriq&algorithm=astar&heuristic=config");
  await viewer.page.click("#run");
  await viewer.waitForText("heuristic-fault", "so A* cannot use it");
});

test("neither a click on the dimmed board nor a link takes the typed text", async (viewer) => {
  const { page } = viewer;
  await viewer.type({ start: "140862577" });
  await viewer.clickCells("board", 0, 1);
  assert.equal(await page.inputValue("#start"), "140862577");
  const followLink = () => page.evaluate("location.hash = 'puzzle=hiriq'");
  await viewer.change(followLink);
  assert.equal(await viewer.change(() => page.evaluate("history.back()")), "140862577");
  await viewer.change(followLink);
  await viewer.choose("Sliding tiles");
  assert.equal(await page.inputValue("#start"), "140862577");
});

test("Back and Undo take back Shuffle, Size, Open file, a click and a paste", async (viewer) => {
  const { page } = viewer;
  const starts = ["125340678"];
  for (const edit of [
    () => viewer.type({ start: "140862573" }),
    () => viewer.type({ start: "864213570" }),
    () => page.click("#shuffle"),
    () => viewer.select({ size: "4x4" }),
    () => viewer.openFile("1 0\n2 3"),
    () => viewer.clickCells("board", 0, 3),
  ]) {
    starts.unshift(await viewer.change(edit));
  }
  for (const [index, start] of starts.slice(1).entries()) {
    const undo = () => (index % 2 ? page.click("#undo") : page.evaluate("history.back()"));
    assert.equal(await viewer.change(undo), start);
  }
  assert.ok(await page.isDisabled("#undo"));
  assert.equal(await viewer.change(() => page.evaluate("history.forward()")), "140862573");
});

test("fast typing keeps within what Safari allows, and ends in the address", async (viewer) => {
  const { page } = viewer;
  const calls = await page
    .locator("#start")
    .evaluate((/** @type {HTMLTextAreaElement} */ start) => {
      let count = 0;
      for (const method of /** @type {const} */ (["pushState", "replaceState"])) {
        const original = history[method].bind(history);
        history[method] = (...given) => (count++, original(...given));
      }
      for (const key of `${" ".repeat(300)}!`) {
        start.value += key;
        start.dispatchEvent(new Event("input"));
      }
      return count;
    });
  assert.ok(calls < 50, String(calls));
  await page.waitForURL(/%21/);
});

test("each puzzle keeps its heuristic, which is never greyed out", async (viewer) => {
  const { page } = viewer;
  await viewer.select({ algorithm: "bfs", heuristic: "manhattan" });
  assert.ok(await page.isEnabled("#heuristic"));
  await viewer.choose("HiRiQ");
  await viewer.select({ heuristic: "pegs" });
  await viewer.choose("Sliding tiles");
  assert.equal(await page.inputValue("#heuristic"), "manhattan");
  await viewer.choose("HiRiQ");
  assert.equal(await page.inputValue("#heuristic"), "pegs");
});

test("a board with yellow balls stays usable when it wraps around", async (viewer) => {
  const { page } = viewer;
  await viewer.follow("puzzle=fixme&start=Y___+____+____+___R&goal=___Y+____+____+___R");
  await page.check("#wrap");
  await viewer.waitForText("costs-note", "Y=1 is assumed");
  await page.getByRole("radio", { name: "wall" }).check();
  await viewer.clickCells("board", 1);
  assert.deepEqual([await viewer.cells(), (await viewer.run()).Cost], ["YX_____________R", "1"]);
});

test("half a board changes no size, and Shuffle scrambles the goal that was typed", async (viewer) => {
  const { page } = viewer;
  await page.press("#start", "End");
  for (let key = 0; key < 9; key++) {
    await page.keyboard.press("Backspace");
    await viewer.settled();
  }
  assert.match(await viewer.change(() => page.click("#shuffle")), /^\d{9}$/);

  for (const [puzzle, goal] of /** @type {const} */ ([
    ["Sliding tiles", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0"],
    ["Fix me", "RRBB G_G_ ____ ____"],
  ])) {
    await viewer.choose(puzzle);
    await viewer.type({ start: "?", goal });
    await viewer.select({ size: "4x4" });
    await viewer.change(() => page.click("#shuffle"));
    assert.deepEqual(
      [await page.inputValue("#goal"), await viewer.text("start-fault")],
      [goal, ""],
    );
  }
  await viewer.type({ goal: "RRBB G_G_ ____" });
  await viewer.change(() => page.click("#shuffle"));
  await viewer.change(() => viewer.select({ size: "4x3" }));
  assert.equal(await page.inputValue("#goal"), "RRB BG_ G__ ___");
});

test("only the final choice in the list of sizes deals a board", async (viewer) => {
  const { page } = viewer;
  await page.focus("#size");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await viewer.change(() => page.keyboard.press("Tab"));
  assert.equal(await page.inputValue("#size"), "3x5");
  assert.equal(await viewer.change(() => page.click("#undo")), "125340678");
});

test("Undo stays on the page, takes back one field's edit, and reaches far back", async (viewer) => {
  const { page } = viewer;
  const undo = (/** @type {number} */ times) =>
    page.locator("#undo").evaluate((/** @type {HTMLElement} */ button, count) => {
      while (count-- > 0) button.click();
    }, times);
  await viewer.type({ start: "140862573" });
  assert.equal(await viewer.change(() => undo(2)), "125340678");

  await page.press("#start", "End");
  await page.keyboard.type(" ");
  await page.press("#goal", "1");
  await undo(1);
  await viewer.waitForValue("goal", "");
  assert.equal(await page.inputValue("#start"), "125340678 ");

  for (let edit = 0; edit < 60; edit++) await page.fill("#start", `${edit} ${edit}`);
  await undo(60);
  await viewer.waitForValue("start", "125340678 ");
});

test("a reload keeps the last key, and the other puzzle's board", async (viewer) => {
  const { page } = viewer;
  await viewer.type({ start: "140862573" });
  await viewer.choose("Fix me");
  await page.locator("#start").evaluate((/** @type {HTMLTextAreaElement} */ start) => {
    for (const key of `${" ".repeat(100)}!`) {
      start.value += key;
      start.dispatchEvent(new Event("input"));
    }
  });
  await page.reload();
  await viewer.settled();
  assert.match(await page.inputValue("#start"), /!$/);
  await viewer.choose("Sliding tiles");
  assert.equal(await page.inputValue("#start"), "140862573");
});
