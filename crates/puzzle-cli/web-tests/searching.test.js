// The figures, the limits, long solutions, and searches that are left behind.

import assert from "node:assert/strict";
import { startServer, viewerTests } from "./harness.js";

const test = viewerTests();

const HARD_TILES = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

test("the comparison shows the published 8-puzzle figures", async (viewer) => {
  const figures = async () => {
    const rows = await viewer.compare("60");
    return Object.fromEntries(
      rows.map((row) => [
        `${row.Algorithm} ${row.Heuristic}`,
        `${row.Cost} / ${row.Expanded} / ${row.Depth}`,
      ]),
    );
  };
  const easy = await figures();
  assert.deepEqual(
    [easy["BFS –"], easy["DFS –"], easy["A* manhattan"], easy["A* euclidean"]],
    ["3 / 16 / 4", "29 / 30 / 29", "3 / 4 / 3", "3 / 4 / 3"],
  );
  await viewer.type({ start: "140862573" });
  const harder = await figures();
  assert.deepEqual(
    [harder["BFS –"], harder["DFS –"]],
    ["18 / 25,607 / 19", "58,168 / 70,045 / 58,168"],
  );
});

test("a solution of 58,168 moves is stepped through like a short one", async (viewer) => {
  const { page } = viewer;
  const elements = () => page.locator("#stage *").count();
  await viewer.select({ algorithm: "dfs" });
  await viewer.run();
  const elementsWhenShort = await elements();
  await viewer.type({ start: "140862573" });
  assert.equal((await viewer.run()).verdict, "Not proved optimal");
  assert.equal(await elements(), elementsWhenShort);

  await page.keyboard.press("End");
  assert.deepEqual(
    [await viewer.text("step"), await viewer.cells()],
    ["58,169 of 58,169", "012345678"],
  );
  await page.fill("#position", "30000");
  assert.equal(await viewer.text("cost-so-far"), "30,000");
  await page.click("#first");
  assert.equal(await viewer.cells(), "140862573");
});

test("a piece slides from the cell that it leaves, or across the edge that it wraps", async (viewer) => {
  const origins = () =>
    viewer.page.locator("#next").evaluate((/** @type {HTMLElement} */ next) => {
      next.click();
      const pieces = [...next.ownerDocument.querySelectorAll("#board .piece")];
      const effects = pieces.flatMap((piece) => piece.getAnimations()).map((one) => one.effect);
      return effects.map(
        (effect) => /** @type {KeyframeEffect} */ (effect).getKeyframes()[0]?.translate,
      );
    });
  await viewer.run();
  assert.deepEqual(await origins(), ["0% -100%"]);
  await viewer.choose("Fix me");
  await viewer.page.check("#wrap");
  await viewer.type({ start: "R__ ___ ___", goal: "__R ___ ___" });
  await viewer.run();
  assert.match(String(await origins()), /^100%/);
});

test("an algorithm that reaches its limit is shown as such", async (viewer) => {
  await viewer.type({ start: HARD_TILES });
  const rows = await viewer.compare("0.1");
  const dfid = rows.find((row) => row.Algorithm === "DFID");
  assert.deepEqual([dfid?.Result, dfid?.Cost], ["Time limit (0.1 s)", "–"]);
  const bar = viewer.page.locator(".bar-row", { hasText: "DFID" });
  assert.equal(await bar.locator(".bar.unfinished").count(), 1);
  assert.match(await bar.innerText(), /≥/);
});

test("the chart's scale is logarithmic", async (viewer) => {
  await viewer.compare("60");
  const width = async (/** @type {string} */ title) =>
    (await viewer.page.locator(".bar-row", { hasText: title }).locator(".bar").boundingBox())
      ?.width ?? 0;
  // BFS expands 16 nodes and A* 4, the square root.
  assert.equal(((await width("BFS")) / (await width("A* with euclidean"))).toFixed(1), "2.0");
});

test("Stop ends a comparison, and keeps its rows", async (viewer) => {
  await viewer.choose("HiRiQ");
  await viewer.type({ start: "-2147450879 32" });
  await viewer.select({ heuristic: "zero", "compare-seconds": "60" });
  await viewer.page.click("#compare");
  await viewer.waitForText("compare-news", /\d expanded/);
  await viewer.page.click("#compare-stop");
  assert.equal((await viewer.comparison()).at(-1)?.Result, "Stopped");
});

test("the building of a table shows, and can be stopped", async (viewer) => {
  await viewer.type({ start: HARD_TILES });
  await viewer.select({ heuristic: "pdb", "run-seconds": "300" });
  // The page presses Stop itself: the table could be done before a click from here arrives.
  await viewer.page.locator("#run-stop").evaluate((/** @type {HTMLElement} */ stop) => {
    const watch = setInterval(() => {
      if (!stop.closest("section")?.textContent?.includes("building table")) return;
      clearInterval(watch);
      stop.click();
    }, 10);
  });
  await viewer.page.click("#run");
  assert.equal((await viewer.result()).verdict, "Stopped");
});

test("changing the board ends its search, so that they never pile up", async (viewer) => {
  await viewer.select({ algorithm: "dfid", "run-seconds": "300" });
  for (let search = 0; search < 5; search++) {
    await viewer.type({ start: HARD_TILES });
    await viewer.page.click("#run");
    await viewer.waitForText("run-news", /\d expanded/);
    await viewer.type({ start: "125340678" });
  }
  assert.equal((await viewer.run()).Cost, "3");
});

test("a heuristic that does not fit is explained beside its field", async (viewer) => {
  await viewer.page.check("#diagonal");
  await viewer.select({ algorithm: "astar", heuristic: "manhattan" });
  await viewer.page.click("#run");
  await viewer.waitForText("heuristic-fault", "use chessboard");
  const rows = await viewer.compare("60");
  assert.match(rows.find((row) => row.Algorithm === "A*")?.Result ?? "", /^Does not apply/);
  assert.equal(rows.find((row) => row.Algorithm === "BFS")?.Result, "Optimal");
});

test("the page says so when its server ends during a search", async (viewer) => {
  const server = await startServer();
  try {
    await viewer.visit(server.url);
    await viewer.type({ start: HARD_TILES });
    await viewer.select({ algorithm: "dfid", "run-seconds": "300" });
    await viewer.page.click("#run");
    await viewer.waitForText("run-news", /\d expanded/);
  } finally {
    await server.stop();
  }
  await viewer.waitForText("run-fault", "The server does not answer");
  assert.ok(await viewer.page.isDisabled("#run-stop"));
});
