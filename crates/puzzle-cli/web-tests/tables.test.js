// Tables: building one, waiting for one, and doing without.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { HARD_TILES, Viewer, viewerTests } from "./harness.js";

const test = viewerTests();

const EASY_TILES = "1 2 3 7 4 5 6 11 8 9 10 15 12 13 14 0";
const EASY_24 = Array.from({ length: 25 }, (_, tile) => tile)
  .join(" ")
  .replace("0 1", "1 0");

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

test("a comparison builds its table once, shows that, and charges no row for it", (viewer) =>
  viewer.withServer([], async () => {
    await viewer.type({ start: EASY_TILES });
    await viewer.select({ heuristic: "pdb" });
    const news = await viewer.record("compare-news");
    const rows = (await viewer.compare("0.5")).filter((row) => row.Heuristic === "pdb");
    assert.deepEqual([...new Set(rows.map((row) => row.Cost))], ["6"]);
    assert.match(rows[0]?.Time ?? "", /[mµ]s$/);
    const tables = (await news()).flatMap(
      (line) => /building table (\d) of 3 · \d+%/.exec(line)?.[1] ?? [],
    );
    assert.ok(tables.length > 0);
    assert.deepEqual(tables, tables.toSorted());
    assert.match(await viewer.text("compare-note"), /^Preparing tables took .* not counted/);
  }));

test("a table that does not fit is said not to, and is not tried again", (viewer) =>
  viewer.withServer(["--max-memory", "8M"], async () => {
    await viewer.type({ start: EASY_TILES });
    await viewer.select({ heuristic: "pdb" });
    assert.equal((await viewer.run()).verdict, "Table does not fit");
    assert.match(await viewer.text("result"), /no room to build tables of .* may use 2.0 MiB/);
    const last = (await viewer.compare("0.1")).at(-1);
    assert.equal(last?.Result, "Not run: table does not fit.");
  }));

test("a cache that cannot be written is named", (viewer) =>
  viewer.withServer([], async ({ cache }) => {
    writeFileSync(join(cache, "puzzle-cli"), "no folder");
    await viewer.type({ start: EASY_TILES });
    await viewer.select({ heuristic: "pdb" });
    assert.equal((await viewer.run()).Cost, "6");
    assert.match(await viewer.text("result"), /Cannot cache the table as .*puzzle-cli/);
  }));

test("waiting for another tab's table is said, with a clock that runs", (viewer) =>
  viewer.withServer([], async ({ url }) => {
    const other = new Viewer(await viewer.page.context().newPage());
    await other.visit(url);
    for (const tab of [other, viewer]) {
      await tab.page.bringToFront();
      await tab.type({ start: EASY_24 });
      await tab.select({ heuristic: "pdb-6-6-6-6" });
      await tab.page.click("#run");
      await tab.waitForText("run-news", "table");
    }
    await viewer.waitForText("run-news", /^Waiting while another search builds a table · [1-9]/);
    await viewer.page.click("#run-stop");
    assert.equal((await viewer.result()).verdict, "Stopped");
  }));

test("across a table's build, the best cost never rises and the count never falls", (viewer) =>
  viewer.withServer([], async () => {
    await viewer.type({ start: HARD_TILES });
    await viewer.select({ "run-seconds": "300" });
    const record = await viewer.record("run-news");
    assert.equal((await viewer.run()).Cost, "57");
    const news = await record();
    const built = news.findIndex((line) => line.includes("building table"));
    for (const [figure, sign] of /** @type {const} */ ([
      [/([\d,]+) expanded/, 1],
      [/best so far (\d+)/, -1],
    ])) {
      const read = (/** @type {string[]} */ lines) =>
        lines
          .flatMap((line) => figure.exec(line)?.[1] ?? [])
          .map((text) => sign * Number(text.replaceAll(",", "")));
      assert.ok(
        built > 0 && read(news.slice(0, built)).length > 0 && read(news.slice(built)).length > 0,
      );
      assert.deepEqual(
        read(news),
        read(news).toSorted((one, other) => one - other),
      );
    }
  }));
