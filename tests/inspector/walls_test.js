// Walls that change in the course of a trace.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readTrace } from "../../include/wits/debug/inspector/reader.js";
import { blockedCells } from "../../include/wits/debug/inspector/walls.js";
import { barePage, folder, pageTest, pick, picture, shows } from "./browser.js";
import { runDebugTests } from "./programs.js";

test("the reader ends with the walls that the map had", () => {
  runDebugTests(folder, "a trace has the map's walls*");
  const trace = readTrace(readFileSync(join(folder, "walls.jsonl"), "utf8"));
  assert.equal(trace.damage, "");
  const walls = trace.walls.at(trace.ticks.length - 1) ?? assert.fail("there are no walls");
  assert.ok(walls.flipped > 0);
  const drawn = [...blockedCells(walls)].map((cell) => ".#"[cell]).join("");
  assert.equal(drawn, readFileSync(join(folder, "walls.txt"), "utf8"));
});

pageTest("flipped cells are drawn as whole walls would be, forwards and back", async (page) => {
  const grid = (/** @type {number[]} */ runs) => ({
    x: 0,
    y: 0,
    cell: 1,
    width: 4,
    height: 4,
    runs,
  });
  /** The map at each tick, there and back. @param {string} title @param {object[]} lines */
  const pictures = async (title, lines) => {
    const header = { format: "wits-trace", version: 1, tick_seconds: 1, title };
    const all = [header, ...lines.map((line, tick) => ({ tick, ...line })), { ticks: 4 }];
    await page.goto(barePage);
    await pick(page, all.map((line) => `${JSON.stringify(line)}\n`).join(""));
    await shows(page, "#tick", /^tick 0$/);
    const seen = [];
    for (const tick of [1, 2, 3, 2, 1, 0]) {
      await page.keyboard.press(seen.length < 3 ? "ArrowRight" : "ArrowLeft");
      await shows(page, "#tick", new RegExp(`^tick ${tick}$`));
      seen.push(await picture(page, "#map"));
    }
    return seen;
  };
  const whole = [
    [1, 15],
    [1, 9, 1, 5],
    [0, 10, 1, 5],
    [1, 14, 1],
  ].map((runs) => ({ walls: grid(runs) }));
  const expected = await pictures("whole", whole);
  assert.equal(new Set(expected).size, 4);
  const flipped = [
    whole[0],
    { flips: [10] },
    { flips: [0] },
    { ...whole[0], restart: true, flips: [15] },
  ];
  assert.deepEqual(await pictures("flipped", flipped), expected);
});
