// What the page says when something ends early, and how it reaches its server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { HARD_TILES, startServer, viewerTests } from "./harness.js";

/** @import { AddressInfo } from "node:net" */

const test = viewerTests();

test("the page says so when its server ends during a search", (viewer) =>
  viewer.withServer([], async (server) => {
    await viewer.type({ start: HARD_TILES });
    await viewer.select({ algorithm: "dfid", "run-seconds": "300" });
    await viewer.page.click("#run");
    await viewer.waitForText("run-news", /\d expanded/);
    await server.stop();
    await viewer.waitForText("run-fault", "The server does not answer");
    assert.ok(await viewer.page.isDisabled("#run-stop"));
  }));

test("the alert about a lost server goes with the first success", (viewer) =>
  viewer.withServer([], async (server) => {
    await server.stop();
    await viewer.page.click("#shuffle");
    await viewer.waitForText("page-fault", /still running\?$/);
    const again = await startServer([], new URL(server.url).port);
    try {
      assert.equal((await viewer.run()).Cost, "3");
      assert.equal(await viewer.text("page-fault"), "");
    } finally {
      await again.stop();
    }
  }));

test("a run that Watch or an edit ends is said to have been stopped", async (viewer) => {
  const { page } = viewer;
  const runForEver = async () => {
    await page.click("#run");
    await viewer.waitForText("run-news", /\d expanded/);
    assert.equal(await viewer.text("run-note"), "");
  };
  await viewer.type({ start: HARD_TILES });
  await viewer.compare("0.1");
  await viewer.select({ algorithm: "dfid", "run-seconds": "300" });
  await runForEver();
  await page.locator("#rows button:visible").first().click();
  await viewer.waitForText("run-note", "The run was stopped");
  await runForEver();
  await viewer.type({ start: "125340678" });
  assert.match(await viewer.text("run-note"), /because the puzzle changed/);
});

test("the page works through a tunnel that ends on another port", async (viewer) => {
  const port = Number(new URL(viewer.page.url()).port);
  const tunnel = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const end of [near, far]) end.unref().on("error", () => end.destroy());
    near.pipe(far).pipe(near);
  });
  await once(tunnel.unref().listen(0, "127.0.0.1"), "listening");
  await viewer.visit(`http://localhost:${/** @type {AddressInfo} */ (tunnel.address()).port}/`);
  assert.equal((await viewer.run()).Cost, "3");
  tunnel.close();
});

test("a server that is paused is said to be silent, until it answers", (viewer) =>
  viewer.withServer([], async ({ child }) => {
    await viewer.type({ start: HARD_TILES });
    await viewer.select({ algorithm: "dfid", "run-seconds": "300" });
    await viewer.page.click("#run");
    await viewer.waitForText("run-news", /\d expanded/);
    child.kill("SIGSTOP");
    await viewer.waitForText("page-fault", "has said nothing").finally(() => child.kill("SIGCONT"));
    await viewer.page.locator("#page-fault:empty").waitFor({ state: "attached" });
  }));

test("a link keeps the limit, and says which of its names is unknown", async (viewer) => {
  await viewer.select({ "run-seconds": "10" });
  await viewer.page.waitForURL(/limit=10/);
  await viewer.follow("start=125340678&algorithm=quantum&limit=1");
  assert.match(await viewer.text("algorithm-fault"), /no algorithm "quantum"/);
  assert.equal(await viewer.page.inputValue("#run-seconds"), "1");
});

test("a heuristic that is chosen while a table is built is taken", (viewer) =>
  viewer.withServer([], async () => {
    await viewer.follow(
      "start=1+2+3+7+4+5+6+11+8+9+10+15+12+13+14+0&algorithm=astar&heuristic=pdb-7-8",
    );
    await viewer.page.click("#run");
    await viewer.waitForText("run-news", "building");
    await viewer.select({ heuristic: "manhattan" });
    await viewer.waitForText("result", "A* with manhattan");
    assert.match(await viewer.text("heuristic-hint"), /With manhattan, it is the rows and columns/);
  }));
