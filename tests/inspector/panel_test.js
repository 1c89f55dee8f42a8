// What the page shows of orders, values, routines, places and the game's dealings.
import assert from "node:assert/strict";
import { join } from "node:path";
import { barePage, boxOf, findMoment, folder, pageTest, pick, shows, stored } from "./browser.js";
import { runDebugTests, traceExample } from "./programs.js";

/** @typedef {import("playwright-core").Page} Page */

const army = stored(traceExample("army", folder, ["--units", "80", "--ticks", "400"]));
const guards = stored(traceExample("guards", folder, ["--ticks", "500"]));
const skirmish = stored(traceExample("skirmish", folder, ["--ticks", "200"]));
const colony = stored(traceExample("colony", folder, ["--ticks", "150"]));
const values = stored(join(runDebugTests(folder, "every field is shown*"), "values.html"));

/** Has the page note each text that it draws on the tree. @param {Page} page */
async function watchTree(page) {
  await page.addInitScript(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    prototype.fillText = function (text, x, y) {
      const { canvas, fillStyle: colour } = this;
      const over = x + this.measureText(text).width > canvas.clientWidth;
      const line = `${JSON.stringify({ text, colour, over })}\n`;
      if (canvas.id === "tree" && text) canvas.dataset.drawn = (canvas.dataset.drawn ?? "") + line;
      fillText.call(this, text, x, y);
    };
  });
  /** @returns {Promise<{text: string, colour: string, over: boolean}[]>} */
  return async () => {
    const drawn = (await page.locator("#tree[data-drawn]").getAttribute("data-drawn")) ?? "";
    return drawn
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
}

pageTest("an order names its giver and its tick, and a dead giver says when", async (page) => {
  const { trace } = army;
  /** @param {import("./browser.js").Body} body @param {number} frame */
  const giverOf = (body, frame) =>
    trace.queues
      .get(trace.nodeOf(body, frame) ?? -1)
      ?.at(frame)
      ?.find((one) => one.giver)?.giver;
  const { body, frame, address } = findMoment(
    trace,
    (one, mind, now) =>
      mind.running(now)?.action === "KeepFormation" && giverOf(one, now)?.body?.fate(now - 2),
  );
  const giver = giverOf(body, frame);
  const [name, died] = [giver?.name, giver?.body?.fate(frame)?.frame];
  assert.match(name ?? "", /^(Blue|Red) \d+$/);

  await army.open(page, address);
  const story = `from ${name} at tick ${giver?.tick}; the giver died at tick ${died}`;
  await shows(page, "#why", `The order came ${story}.`);
  await shows(page, "#command", story);
  await shows(page, "#messages", `orderKeepFormation from ${name}`);
  assert.doesNotMatch(await page.innerText("#details"), /node \d/);
  await page.locator("#why button", { hasText: name }).click();
  await shows(page, "#why", `It died at tick ${died}`);
});

pageTest("the game is not counted as a node", async (page) => {
  const lines = [
    { format: "wits-trace", version: 1, tick_seconds: 1 },
    {
      tick: 0,
      texts: ["base", "scout", "order", "halt"],
      nodes: [0, -1, 0, -1, -1, 1, 0, 1, -1, -1],
      messages: [-1, 1, 2, 3, -1, 1, 1, 2, 3, -1],
    },
    { ticks: 1 },
  ];
  await page.goto(`${barePage}#node=1`);
  await pick(page, lines.map((line) => JSON.stringify(line)).join("\n"));
  await shows(page, "#messages", "halt from the game");
  await shows(page, "#messages", "halt from base");
});

pageTest("the armies differ in colour, and no text runs off the edge of the tree", async (page) => {
  const drawn = await watchTree(page);
  await page.setViewportSize({ width: 800, height: 500 });
  const { address } = findMoment(army.trace, (_, mind, now) => now > 200 && mind.running(now));
  await army.open(page, address);
  await shows(page, "#details h2", /\d/);
  const texts = await drawn();
  assert.deepEqual(
    texts.filter(({ over }) => over),
    [],
  );
  assert.ok(texts.some(({ text }) => text.endsWith("…")));

  await page.setViewportSize({ width: 1280, height: 1000 });
  await page.reload();
  const sides = (await drawn()).filter(({ text }) => text === "blue" || text === "red");
  assert.equal(new Set(sides.map(({ colour }) => colour)).size, 2);
  const glyphs = await page.locator("#groups canvas").evaluateAll((icons) =>
    icons.map((icon) => {
      const pen = /** @type {HTMLCanvasElement} */ (icon).getContext("2d");
      return String(pen?.getImageData(14, 16, 1, 1).data);
    }),
  );
  assert.equal(new Set(glyphs).size, 2);
});

pageTest("a guard's suspicion is a row of its own, and rises", async (page) => {
  const { address, mind, frame } = findMoment(guards.trace, (_, own, now) =>
    own.parts
      .get("suspicion")
      ?.at(now)
      ?.some((part) => part.name === "level" && part.text !== "0"),
  );
  const level = mind.parts.get("suspicion")?.at(frame)?.[3].text;
  await guards.open(page, address);
  await shows(page, "#blackboard td tr", new RegExp(`^level${level}$`));
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#blackboard td tr", /^level0$/);
});

pageTest("values name their bodies and mark their cuts", async (page) => {
  await values.open(page, "tick=4&id=0");
  await shows(page, "#blackboard tr", /^rivalwolf 1$/);
  await shows(page, "#blackboard td tr", /^againstwolf 1$/);
  await shows(page, "#blackboard", "Hoarder 0… and 4 more");
  await shows(page, "#blackboard .cut", /^a{60}…$/);
  await page.locator("#blackboard button", { hasText: "wolf 1" }).first().click();
  await shows(page, "#details h2", "wolf 1");
});

pageTest("options, cooldowns, outcomes, events and a suspension are shown", async (page) => {
  await values.open(page, "tick=5&id=0");
  await shows(page, "#why", "It runs Wait as “rest” by its own choice");
  await shows(page, "#why", "Not Wait as nap: cooling down until tick 21.");
  await shows(page, "#outcomes", "Wait as napwas done at tick 1");
  await shows(page, "#dealings", /EventsInsultfromwolf 1/);
  await page.keyboard.press("ArrowRight");
  await shows(page, "#dealings", "none now; at tick 5Insult");
  await page.keyboard.press("End");
  await shows(page, "#why", "It has been suspended since tick 7.");
});

pageTest("a soldier's tree is lit on both layers, beside his tracks and team", async (page) => {
  const { address, mind, frame } = findMoment(
    skirmish.trace,
    (_, own, now) =>
      own.layers[1] && own.running(now, 1)?.action === "FireAtWill" && own.running(now),
  );
  await skirmish.open(page, address);
  await shows(page, "#why", "Layer 2 runs FireAtWill");
  assert.deepEqual(await page.locator("#routine .piece.running .chip").allInnerTexts(), [
    mind.running(frame)?.action,
    "FireAtWill",
  ]);
  await shows(page, "#routine .line:not(.running)", "FleePredator · a key is unset (Predator)");
  await shows(page, "#blackboard tr", /^Foes.*(seen|heard) Soldier \d+, [\d.]+ m away/);
  await shows(page, "#dealings", /Team(blueEnemiesred|redEnemiesblue)/);
});

pageTest("a query's candidates are listed, and can be pointed at on the map", async (page) => {
  const { trace } = skirmish;
  const { address, body, mind, frame } = findMoment(trace, (_, own, now) =>
    own.queries.at(now)?.spots.some(({ outcome }) => outcome === "chosen"),
  );
  const spots = mind.queries.at(frame)?.spots ?? [];
  const chosen = spots.find(({ outcome }) => outcome === "chosen") ?? assert.fail();
  await skirmish.open(page, address);
  await shows(page, "#query", `${spots.length} places, weighed at tick ${trace.ticks[frame]}`);
  await shows(page, "#query tr", `${chosen.x.toFixed(1)}, ${chosen.y.toFixed(1)}chosen`);

  // The map follows him, at the scale that fits the level or else three times his sight.
  const { x, y, width, height } = await boxOf(page, "#map");
  const walls = trace.walls.at(frame) ?? assert.fail();
  const fit = Math.min((width - 40) / walls.width, (height - 120) / walls.height);
  const scale = Math.max(fit, Math.min(width, height) / (mind.senses.values[0].sight * 3));
  const here = body.pose(frame);
  await page.mouse.move(
    x + width / 2 + (chosen.x - here.x) * scale,
    y + height / 2 + (chosen.y - here.y) * scale,
  );
  await shows(page, "#tip", "A place: ");
});

pageTest("a plan is lit to its step, and a claim leads to its slot's object", async (page) => {
  const { address, body, frame } = findMoment(colony.trace, (one, own, now) => {
    const lights = [...(own.routine.at(now)?.lights.values() ?? [])];
    const asks = own.keys.get("Its requests")?.at(now) !== undefined;
    const uses = colony.trace.slotsAt(now).some(({ holder }) => holder === one);
    return asks && uses && lights.some(({ outcome }) => outcome === "done");
  });
  await colony.open(page, address);
  await shows(page, "#routine h3", "Plan");
  await shows(page, "#routine .line", /· done$/);
  assert.deepEqual(await page.locator("#routine .piece.running .chip").allInnerTexts(), [
    "UseObject",
  ]);
  await shows(page, "#blackboard tr", /^hunger[\d.]+$/);
  await shows(page, "#dealings", /RequestsUse (pending|done)/);
  await shows(page, "#dealings", /Claims(holds|uses) slot \d+ \(.+\) of /);
  await page.locator("#dealings button").last().click();
  await shows(page, "#slots", new RegExp(`(claimed|occupied) by ${body.name(frame)}`));
});
