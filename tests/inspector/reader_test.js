// The trace reader and its explanations, without a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain } from "../../include/wits/debug/inspector/explain.js";
import { Damage, unpack } from "../../include/wits/debug/inspector/numbers.js";
import { judgeOf } from "../../include/wits/debug/inspector/perception.js";
import { readTrace } from "../../include/wits/debug/inspector/reader.js";
import { plain } from "../../include/wits/debug/inspector/words.js";

const sample = readFileSync(new URL("sample.jsonl", import.meta.url), "utf8");
const wolfId = "9007199254740993";

/** @param {string} text */
function load(text) {
  const trace = readTrace(text);
  const body = (/** @type {string} */ id) => trace.bodies.get(id) ?? assert.fail(`no body ${id}`);
  /** @param {number} frame */
  const story = (frame) =>
    explain(trace, body("7"), frame).map((line) => line.map((word) => plain(word, frame)).join(""));
  return { trace, body, story };
}

test("findings are kept with their frame, and a malformed one is damage", () => {
  const finding = { id: "7", fault: "flicker", sentence: "Sheep 7 dithers." };
  const lines = [
    { format: "wits-trace", version: 1, tick_seconds: 0.1 },
    { tick: 5, findings: [finding] },
    { tick: 6, findings: [null] },
  ];
  const trace = readTrace(lines.map((line) => JSON.stringify(line)).join("\n"));
  assert.deepEqual(trace.findings, [{ frame: 0, ...finding }]);
  assert.match(trace.damage, /Line 3 .*"findings"/);
});

test("numbers unpack as in source maps, and beyond 32 bits", () => {
  assert.deepEqual(unpack("ACD2HhB+/////H", "row"), [0, 1, -1, 123, -16, 2 ** 32 - 1]);
});

test("a choice is explained by the key that was unset or what it holds", () => {
  const { story } = load(sample);
  assert.deepEqual(story(0), [
    "It runs Graze by its own choice, since tick 10.",
    "Not Flee: Predator is unset.",
  ]);
  assert.deepEqual(story(1), [
    "It runs Flee by its own choice, since tick 11.",
    `Predator is wolf ${wolfId}, 4.0 m away.`,
    "Before that, Graze was pre-empted.",
  ]);
  assert.match(story(2)[1], /last noticed 0.5 s ago at a spot 12.0 m away/);
  assert.equal(story(3).at(-1), "It last thought 0.5 s ago.");
});

test("a body with no verdict was out of range or of no interest", () => {
  const { trace, body } = load(sample);
  const verdicts = [0, 1, 2].map((frame) => judgeOf(trace, body("7"), frame)(body(wolfId)).verdict);
  assert.deepEqual(verdicts, ["cone", "seen", "range"]);
  assert.equal(judgeOf(trace, body("7"), 0)(body("9")).verdict, "ignored");
});

test("the chart counts a creature once in the tick in which it changes action", () => {
  const counts = load(sample).trace.countActions();
  assert.deepEqual(
    counts.map(({ action, count }) => `${action} ${count}`),
    ["Flee 0,1,1,1", "Graze 1,0,0,0"],
  );
});

test("a restart renumbers the bodies, carries on their actions and ends those left out", () => {
  const restart = {
    tick: 12,
    restart: true,
    texts: ["Flee", "running", "Sheep"],
    bodies: [5, 0, 7, 1, 2, -1],
    moves: [5, 300, 0, 0],
    thinks: [5],
    actions: [5, 0, 1],
  };
  const lines = [...sample.split("\n").slice(0, 3), JSON.stringify(restart), '{"ticks":3}'];
  const { trace, body, story } = load(lines.join("\n"));
  assert.equal(trace.damage, "");
  assert.equal(body("7").pose(2).x, 3);
  assert.match(story(2)[0], /Flee by its own choice, since tick 11/);
  assert.equal(body(wolfId).look.at(2), undefined);
  assert.equal(body("7").mind?.perception(2).size, 0);
});

test("line endings, a byte order mark, blank lines and unknown members change nothing", () => {
  const untidy = `\uFEFF\n${sample.replaceAll('{"', '{"extra":[1],"').replaceAll("\n", " \r\n\r\n")}`;
  const { trace, story } = load(untidy);
  assert.equal(trace.damage, "");
  assert.deepEqual(story(2), load(sample).story(2));
});

test("damage names its line, and the ticks before it are kept", () => {
  for (const [bad, cause] of [
    ['{"tick":12,"moves":[0,8', /not a whole JSON object/],
    ['{"moves":[0,1,1,1]}', /"tick" is missing/],
    ['{"tick":12,"moves":[0,1,1]}', /"moves" stops in the middle of a row/],
    ['{"tick":12,"moves":"AA!A"}', /"moves" has a bad digit at 3/],
    ['{"tick":12,"moves":"AAAg"}', /middle of a number/],
    ['{"tick":12,"moves":[0,1.5,1,1]}', /not a list of whole numbers/],
    ['{"tick":12,"moves":[9,1,1,1]}', /body 9, which was never declared/],
    ['{"tick":12,"actions":[0,99,2]}', /text 99, which was never given/],
    ['{"tick":12,"thinks":[0],"check":12}', /checksum/],
    ['{"tick":12,"walls":{"x":0,"y":0,"cell":1,"width":1e9,"height":1,"runs":[1]}}', /8192/],
    ['{"tick":12,"walls":{"x":0,"y":0,"cell":1,"width":2,"height":2,"runs":[1]}}', /do not fill/],
    ['{"tick":12,"flips":[1e9]}', /flips a cell that the walls do not have/],
    ['{"ticks":4}', /counts 4 ticks, but 2 came before/],
  ].map((pair) => /** @type {[string, RegExp]} */ (pair))) {
    const trace = readTrace(sample.split("\n").with(3, bad).join("\n"));
    assert.match(trace.damage, /^Line 4 /);
    assert.match(trace.damage, cause);
    assert.deepEqual(trace.ticks, [10, 11]);
  }
});

test("a trace cut short anywhere says so", () => {
  for (let size = 0; size < sample.trimEnd().length; ++size) {
    try {
      assert.notEqual(readTrace(sample.slice(0, size)).damage, "");
    } catch (error) {
      assert.ok(error instanceof Damage, `at ${size}: ${error}`);
    }
  }
});

test("what is not a trace, or is a newer one, is refused by name", () => {
  assert.throws(() => readTrace("id,species,x,y\n"), /not a wits trace/);
  assert.throws(() => readTrace(sample.replace('"version":1', '"version":2')), /version 2, newer/);
  assert.throws(() => readTrace(sample.replace(":0.5", ":0")), /"tick_seconds"/);
});
