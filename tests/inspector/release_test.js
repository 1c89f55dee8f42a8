// The trace that the release wrote, in today's reader.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain } from "../../include/wits/debug/inspector/explain.js";
import { readTrace } from "../../include/wits/debug/inspector/reader.js";
import { plain } from "../../include/wits/debug/inspector/words.js";

const file = new URL("../release/files/campaign.jsonl", import.meta.url);
const trace = readTrace(readFileSync(file, "utf8"));
const last = 41;

test("a released trace opens whole", () => {
  assert.equal(trace.damage, "");
  assert.equal(trace.title, "campaign");
  assert.deepEqual(trace.kinds, ["actor", "", "foe"]);
  assert.deepEqual([trace.ticks.length, trace.bodies.size, trace.nodes.size], [42, 27, 22]);
  assert.equal([...trace.messages.values()].flat().length, 39);
  assert.equal([...trace.noises.values()].flat().length, 15);
  assert.ok(trace.walls.at(last));
  assert.equal(trace.bodies.get("20")?.pose(last).x, 56.5);
  assert.equal(trace.node(1, last)?.state, "fight");
  const queue = trace.queues.get(13)?.at(last) ?? [];
  assert.equal(queue.map((command) => command.priority).join(), "150,250,150,150");
});

test("a released trace still explains what a creature does", () => {
  const body = trace.bodies.get("4") ?? assert.fail("no body 4");
  const story = explain(trace, body, last)
    .flat()
    .map((word) => plain(word, last))
    .join("");
  assert.match(story, /Chase under orders, since tick 27/);
  assert.match(story, /The order came from \S.* at tick 2[67]/);
  assert.match(story, /KeepFormation was pre-empted/);
});
