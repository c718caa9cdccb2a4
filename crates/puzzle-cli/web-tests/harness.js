// Starts the server and the browser, and gives each test a page to work as a person would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** Nothing takes nearly this long, unless the machine is very busy. */
const PATIENCE_MILLISECONDS = 120_000;
const RELEASE_BUILD = fileURLToPath(new URL("../../../target/release/puzzle-cli", import.meta.url));
const OFFLINE_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
const IS_FIREFOX = process.env.VIEWER_BROWSER === "firefox";
const DOWNLOADS = mkdtempSync(join(tmpdir(), "puzzle-downloads-"));
process.once("exit", () => rmSync(DOWNLOADS, { recursive: true, force: true }));

export const HARD_TILES = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

/** @param {string[]} flags */
export async function startServer(flags = [], port = "0") {
  const cache = mkdtempSync(join(tmpdir(), "puzzle-viewer-"));
  const child = spawn(
    process.env.PUZZLE_CLI ?? RELEASE_BUILD,
    ["serve", "--port", port, ...flags],
    {
      env: { ...process.env, XDG_CACHE_HOME: cache },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  await once(child, "spawn");
  const ended = once(child, "exit");
  process.once("exit", () => child.kill());
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const url = /http:\S+/.exec(line ?? "")?.[0];
  assert.ok(url, `the server printed no URL, but ${line}`);
  const stop = async () => {
    child.kill();
    await ended;
    rmSync(cache, { recursive: true, force: true });
  };
  return { url, cache, stop, child };
}

/**
 * @param {string} name
 * @param {string} variable It may name the program instead.
 */
function findProgram(name, variable) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env[variable] ?? folders.map((folder) => join(folder, name)).find(existsSync);
  assert.ok(found, `${name} is not on PATH; install it, or name it in ${variable}`);
  return found;
}

export function startBrowser() {
  // Playwright 1.65 and later send a command that Firefox ESR 153 does not know.
  return IS_FIREFOX
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: findProgram("firefox-esr", "FIREFOX"),
        downloadsPath: DOWNLOADS,
      })
    : chromium.launch({ executablePath: findProgram("chromium", "CHROMIUM"), args: OFFLINE_FLAGS });
}

/**
 * Gives a `test` whose body gets the viewer in a new tab. It fails if the page throws, breaks its
 * content policy, or asks another host for anything.
 * @param {string[]} serverFlags
 */
export function viewerTests(serverFlags = []) {
  /** @type {Awaited<ReturnType<typeof startServer>>} */
  let server;
  /** @type {Browser} */
  let browser;
  before(async () => {
    server = await startServer(serverFlags);
    browser = await startBrowser();
  });
  after(async () => {
    await browser?.close();
    await server?.stop();
  });

  /**
   * @param {string} name
   * @param {(viewer: Viewer) => Promise<void>} body
   * @param {BrowserContextOptions} [options]
   */
  return (name, body, options) =>
    test(name, async () => {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(PATIENCE_MILLISECONDS);
      const page = await context.newPage();
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      page.on("request", (request) => {
        if (!/^(blob:)?http:\/\/(127\.0\.0\.1|localhost):/.test(request.url()))
          faults.push(request.url());
      });
      try {
        const viewer = new Viewer(page);
        await viewer.visit(server.url);
        await body(viewer);
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    });
}

export class Viewer {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} url */
  async visit(url) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.settled();
  }

  /** @param {string} fields What a link has after its #. */
  follow(fields) {
    return this.visit(`${this.page.url().split("#")[0]}#${fields}`);
  }

  /**
   * Goes on with a server of its own, whose cache is empty.
   * @param {string[]} flags
   * @param {(server: Awaited<ReturnType<typeof startServer>>) => Promise<void>} body
   */
  async withServer(flags, body) {
    const server = await startServer(flags);
    try {
      await this.visit(server.url);
      await body(server);
    } finally {
      await server.stop();
    }
  }

  /** @param {string | Buffer} content */
  openFile(content, name = "input.txt") {
    const buffer = Buffer.from(content);
    return this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });
  }

  /**
   * Presses the button that saves a file.
   * @param {string} name
   * @returns {Promise<string>} What the browser has written under that name.
   */
  async saveFile(name) {
    const button = this.page.getByRole("button", { name: `Save ${name}` });
    if (!IS_FIREFOX) {
      const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
      assert.equal(download.suggestedFilename(), name);
      return readFileSync(await download.path(), "utf8");
    }
    // Playwright misses Firefox's downloads, so look in their folder.
    const [path, deadline] = [join(DOWNLOADS, name), Date.now() + PATIENCE_MILLISECONDS];
    rmSync(path, { force: true });
    await button.click();
    while (!statSync(path, { throwIfNoEntry: false })?.size && Date.now() < deadline)
      await sleep(50);
    return readFileSync(path, "utf8");
  }

  /**
   * Does something that changes the start, and waits for that.
   * @param {() => Promise<unknown>} action
   * @returns {Promise<string>} The new start.
   */
  async change(action) {
    const [field, text] = [await this.page.$("#start"), await this.page.inputValue("#start")];
    await action();
    await this.page.waitForFunction(
      ({ start, old }) => /** @type {HTMLTextAreaElement} */ (start).value !== old,
      { start: field, old: text },
    );
    await this.settled();
    return this.page.inputValue("#start");
  }

  /**
   * Collects every text that an element has from now on.
   * @param {string} id
   * @returns {Promise<() => Promise<string[]>>}
   */
  async record(id) {
    const texts = await this.page.locator(`#${id}`).evaluateHandle((target) => {
      /** @type {string[]} */
      const seen = [];
      const note = () => seen.push(target.textContent ?? "");
      new MutationObserver(note).observe(target, { childList: true });
      return seen;
    });
    return () => texts.jsonValue();
  }

  /** Waits until the server has read the fields. */
  async settled() {
    await this.page.locator("main[aria-busy=false]").waitFor();
  }

  /** @param {string} puzzle */
  async choose(puzzle) {
    await this.page.getByRole("radio", { name: puzzle }).check();
    await this.settled();
  }

  /** @param {object} fields Their text, by id. */
  async type(fields) {
    for (const [id, text] of Object.entries(fields)) await this.page.fill(`#${id}`, text);
    await this.settled();
  }

  /** @param {Record<string, string>} lists Their values, by id. */
  async select(lists) {
    for (const [id, value] of Object.entries(lists)) await this.page.selectOption(`#${id}`, value);
    await this.settled();
  }

  /**
   * @param {string} id
   * @param {string | RegExp} text
   */
  async waitForText(id, text) {
    await this.page.locator(`#${id}`).filter({ hasText: text }).waitFor();
  }

  /**
   * @param {string} id
   * @param {string} value
   */
  async waitForValue(id, value) {
    const field = await this.page.locator(`#${id}`).elementHandle();
    await this.page.waitForFunction(
      (wanted) => /** @type {HTMLInputElement} */ (wanted.field).value === wanted.value,
      { field, value },
    );
  }

  /** @param {string} id */
  async text(id) {
    return (await this.page.textContent(`#${id}`)) ?? "";
  }

  /** Runs a search that has no result on the page yet. */
  async run() {
    await this.page.click("#run");
    return this.result();
  }

  /** @returns {Promise<Record<string, string | undefined>>} The figures and the verdict. */
  async result() {
    const verdict = await this.page.locator("#result .verdict").innerText();
    const names = await this.page.locator("#result dt").allTextContents();
    const values = await this.page.locator("#result dd").allTextContents();
    return { verdict, ...Object.fromEntries(names.map((name, index) => [name, values[index]])) };
  }

  /** @param {string} secondsEach */
  async compare(secondsEach) {
    await this.select({ "compare-seconds": secondsEach });
    await this.page.click("#compare");
    return this.comparison();
  }

  /** @returns {Promise<Record<string, string | undefined>[]>} The rows, once they are all there. */
  async comparison() {
    await this.page.locator("#rows tr").first().waitFor();
    await this.page.locator("#compare-stop:disabled").waitFor();
    const names = await this.page.locator("thead th").allTextContents();
    const rows = await this.page
      .locator("#rows tr")
      .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
    return rows.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]])));
  }

  /**
   * The cells that a board shows, in reading order.
   * @param {"board" | "goal-board"} id
   */
  async cells(id = "board") {
    const pieces = this.page.locator(`#${id} .piece`);
    return (await pieces.evaluateAll((all) => all.map((piece) => piece.dataset.value))).join("");
  }

  /**
   * @param {"board" | "goal-board"} id
   * @param {...number} cells
   */
  async clickCells(id, ...cells) {
    for (const cell of cells) await this.page.locator(`#${id} .cell`).nth(cell).click();
    await this.settled();
  }

  /** "k of n", the move, and the cost so far. */
  readout() {
    return this.page.locator("#readout dd").allTextContents();
  }
}
