// The figures, the limits, long solutions, and searches that are left behind.

import assert from "node:assert/strict";
import { HARD_TILES, viewerTests } from "./harness.js";

const test = viewerTests();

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

test("Stop ends a comparison, keeps its rows, and says how many they are", async (viewer) => {
  await viewer.choose("HiRiQ");
  await viewer.type({ start: "-2147450879 32" });
  await viewer.select({ heuristic: "zero", "compare-seconds": "60" });
  await viewer.page.click("#compare");
  await viewer.waitForText("compare-news", /\d expanded/);
  await viewer.page.click("#compare-stop");
  const rows = await viewer.comparison();
  assert.equal(rows.at(-1)?.Result, "Stopped");
  assert.equal(await viewer.text("compare-note"), `Stopped after ${rows.length} of 15 searches.`);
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

test("the last of ten quick presses of Run is the one that runs", async (viewer) => {
  await viewer.type({ start: HARD_TILES });
  await viewer.select({ algorithm: "bfs", "run-seconds": "1" });
  const faults = await viewer.record("run-fault");
  await viewer.page.locator("#run").evaluate(async (/** @type {HTMLElement} */ run) => {
    for (let press = 0; press < 10; press++) {
      run.click();
      await new Promise((resolve) => setTimeout(resolve, press));
    }
  });
  assert.equal((await viewer.result()).verdict, "Time limit (1 s)");
  assert.deepEqual(await faults(), []);
});

test("A* takes the oldest among equal f if it is told to, and a link keeps that", async (viewer) => {
  await viewer.follow("start=864213570&algorithm=astar&heuristic=manhattan");
  const expanded = async () => Number((await viewer.run()).Expanded?.replace(",", ""));
  const newest = await expanded();
  await viewer.select({ ties: "oldest" });
  await viewer.visit(viewer.page.url());
  assert.ok((await expanded()) > newest);
  assert.match(await viewer.text("result"), /A\* with manhattan, oldest first/);
});

test("a long search charts its lower bound and its best cost while it runs", async (viewer) => {
  const { page } = viewer;
  await viewer.type({ start: HARD_TILES });
  await viewer.select({ algorithm: "anytime", heuristic: "manhattan", "run-seconds": "300" });
  await page.click("#run");
  await viewer.waitForText("best-cost", /\d/);
  assert.ok(await page.isEnabled("#run-stop"));
  await page.click("#run-stop");
  assert.equal((await viewer.result()).Cost, await viewer.text("best-cost"));
  const heights = async (/** @type {string} */ line) => {
    const path = (await page.getAttribute(`#bounds path.${line}`, "d")) ?? "";
    return [...path.matchAll(/[ V]([\d.]+)/g)].map((match) => Number(match[1]));
  };
  const [bound, best] = [await heights("lower_bound"), await heights("best_cost")];
  assert.ok(bound.length > 0 && best.length > 0 && Math.min(...bound) > Math.max(...best));
});

test("a finished run neither scrolls the page nor takes the focus", async (viewer) => {
  const { page } = viewer;
  await page.locator("#run").evaluate((run) => run.scrollIntoView());
  const place = await page.locator("#run").boundingBox();
  await viewer.run();
  assert.deepEqual(await page.locator("#run:focus").boundingBox(), place);
});
