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
      assert.ok(await viewer.page.isHidden("#banner"));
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
