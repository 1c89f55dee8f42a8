// What the C++ side writes, as the page's reader and Graphviz understand it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { describeKey } from "../../include/wits/debug/inspector/explain.js";
import { Body } from "../../include/wits/debug/inspector/model.js";
import { judgeOf } from "../../include/wits/debug/inspector/perception.js";
import { readTrace } from "../../include/wits/debug/inspector/reader.js";
import { run, runDebugTests } from "./programs.js";

const folder = runDebugTests(
  mkdtempSync(join(tmpdir(), "wits-")),
  "a long run*,graphviz*,in a crowd*",
);
after(() => rmSync(folder, { recursive: true }));
const read = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8");
const whole = readTrace(read("whole.jsonl"));

/** All that the page can show of one tick. @param {typeof whole} trace @param {number} tick */
function snapshot(trace, tick) {
  const frame = trace.ticks.indexOf(tick);
  const bodies = [...trace.bodies.values()]
    .filter((body) => body.look.at(frame))
    .map((body) => {
      const { mind } = body;
      const { x, y, facing } = body.pose(frame);
      const thought = mind?.lastThink(frame) === frame && {
        keys: [...mind.keys.keys()].sort().map((key) => describeKey(trace, body, key, frame)),
        verdicts: [...mind.perception(frame)].map(([other, word]) => other.id + word).sort(),
        parts: [...mind.keys.keys()].sort().map((key) => mind.parts.get(key)?.at(frame) ?? []),
        lit: [mind.routine.at(frame)?.outline, [...(mind.routine.at(frame)?.lights ?? [])]],
        query: mind.queries.at(frame),
        rest: [mind.candidates.at(frame), mind.senses.at(frame), mind.goal.at(frame)],
      };
      const running = mind?.layers.flatMap((_, layer) => mind.running(frame, layer)?.action ?? []);
      const pose = [x, y, Math.round((facing * 180) / Math.PI + 360e3) % 360];
      return [body.id, body.look.at(frame), pose, running, thought];
    });
  const nodes = [0, 1, 2].map((n) => [trace.node(n, frame), trace.queues.get(n)?.at(frame) ?? []]);
  const messages = (trace.messages.get(frame) ?? []).map((one) => ({ ...one, frame: tick }));
  return [...bodies, ...nodes, ...trace.slotsAt(frame), messages]
    .map((part) => JSON.stringify(part, (_, value) => (value instanceof Body ? value.id : value)))
    .sort();
}

test("a trace that dropped its oldest ticks shows the rest as the whole trace does", () => {
  const latest = readTrace(read("latest.jsonl"));
  assert.equal(whole.damage + latest.damage, "");
  assert.ok(latest.ticks[0] > 0 && latest.ticks[0] < 560);
  for (const tick of latest.ticks) assert.deepEqual(snapshot(latest, tick), snapshot(whole, tick));
});

test("so does one with routines, layers, queries and slots that come and go", () => {
  const [all, latest] = ["whole", "latest"].map((part) => readTrace(read(`idlers_${part}.jsonl`)));
  assert.equal(all.damage + latest.damage, "");
  assert.deepEqual(
    all.slotsAt(299).map(({ name }) => name),
    ["slot 13 (sit)", "slot 14 (sit)", "slot 15 (sit)"],
  );
  for (const tick of latest.ticks) assert.deepEqual(snapshot(latest, tick), snapshot(all, tick));
});

test("the page gives the verdicts that the tracer does", () => {
  const words = new Set();
  for (const line of read("verdicts.txt").trim().split("\n")) {
    const [id, otherId, verdict] = line.split(" ");
    const [body, other] = [whole.bodies.get(id), whole.bodies.get(otherId)];
    assert.ok(body);
    assert.equal(other ? judgeOf(whole, body, 599)(other).verdict : "range", verdict, line);
    words.add(verdict);
  }
  assert.ok(words.size >= 4);
});

test("the page works out the verdicts that a trace leaves out of a crowd", () => {
  const trace = readTrace(read("crowd.html"));
  const ewe = trace.bodies.get("0") ?? assert.fail("no ewe");
  const lines = read("crowd.txt").trim().split("\n");
  assert.ok((ewe.mind?.perception(0).size ?? 0) < lines.length - 50);
  for (const line of lines) {
    const [, id, verdict] = line.split(" ");
    assert.equal(judgeOf(trace, ewe, 0)(trace.bodies.get(id) ?? ewe).verdict, verdict, line);
  }
});

test("a death ends the creature's action, and a successor takes its node's place", () => {
  const leader = whole.bodies.get("0");
  assert.equal(leader?.mind?.runs.values.at(-1)?.reason, "died");
  assert.equal(leader?.look.at(560)?.state, "dead");
  assert.equal(leader?.look.at(562), undefined);
  const parents = (/** @type {number} */ frame) =>
    [0, 1, 2].map((n) => whole.node(n, frame)?.parent);
  assert.deepEqual(parents(559), [-1, 0, 0]);
  assert.deepEqual(parents(561), [undefined, -1, 1]);
});

test("Graphviz reads both graphs, and shows an awkward name as it is", () => {
  for (const name of ["machine.dot", "tree.dot"]) {
    const picture = execFileSync("dot", ["-Tsvg", join(folder, name)], { encoding: "utf8" });
    assert.ok(picture.includes(">&quot;];\\N &amp;lt;\\x0a</text>"), name);
  }
});

const simulations = "pasture village colony skirmish shepherd guards army pack box2d navmesh crowd";
for (const name of simulations.split(" ")) {
  test(`${name} writes a whole trace, and ends as it does without one`, () => {
    const flags = ["--ticks", "60", "--json", "--watch"];
    const threads = name === "pasture" ? ["--threads", "3"] : [];
    const traced = run(`example_${name}`, [...flags, ...threads, "--trace", join(folder, name)]);
    assert.equal(traced, run(`example_${name}`, flags));
    const trace = readTrace(read(name));
    assert.equal(trace.findings.length, JSON.parse(traced).findings);
    assert.equal(trace.damage, "");
    assert.equal(trace.ticks.length, 60);
    assert.ok(name === "crowd" ? trace.bodies.size === 400 : trace.countActions().length > 0);
  });
}
