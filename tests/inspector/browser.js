// What the tests in a browser share. Each of their files starts one browser.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { readTrace } from "../../include/wits/debug/inspector/reader.js";
import { launch } from "./programs.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../../include/wits/debug/inspector/model.js").Body} Body */

export const folder = mkdtempSync(join(tmpdir(), "wits-inspector-"));
export const barePage = new URL("../../include/wits/debug/inspector.html", import.meta.url).href;
export const sample = readFileSync(new URL("sample.jsonl", import.meta.url), "utf8");
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test fails if its page throws, logs an error or asks for anything but itself.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 */
export function pageTest(name, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
    page.setDefaultTimeout(20000);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

/** Waits for the text. @param {Page} page @param {string} where @param {string | RegExp} hasText */
export const shows = (page, where, hasText) => page.locator(where, { hasText }).first().waitFor();

/** @param {Page} page @param {string} text */
export const pick = (page, text) =>
  page.setInputFiles("#file", { name: "trace", mimeType: "text/plain", buffer: Buffer.from(text) });

/** @param {Page} page @param {string} selector */
export const boxOf = async (page, selector) =>
  (await page.locator(selector).boundingBox()) ?? assert.fail(`${selector} is hidden`);

/** @param {Page} page @param {string} canvas */
export const picture = (page, canvas) =>
  page.locator(canvas).evaluate(async (element) => {
    await new Promise(requestAnimationFrame);
    return /** @type {HTMLCanvasElement} */ (element).toDataURL();
  });

/** A page on disk, and its trace. @param {string} path */
export function stored(path) {
  const trace = readTrace(readFileSync(path, "utf8"));
  /** Opens it as a file. @param {Page} page @param {string} [address] what follows the # */
  const open = (page, address = "") => page.goto(`${pathToFileURL(path)}#${address}`);
  return { trace, open };
}

/**
 * The first creature and frame that pass a test.
 * @param {import("../../include/wits/debug/inspector/model.js").Trace} trace
 * @param {(body: Body, mind: NonNullable<Body["mind"]>, frame: number) => unknown} passes
 */
export function findMoment(trace, passes) {
  for (let frame = 0; frame < trace.ticks.length; ++frame) {
    for (const body of trace.bodies.values()) {
      const { mind } = body;
      if (!mind || !passes(body, mind, frame)) continue;
      return { body, mind, frame, address: `tick=${trace.ticks[frame]}&id=${body.id}` };
    }
  }
  assert.fail("the trace has no such moment");
}
