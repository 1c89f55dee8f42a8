// The inspector in a real browser, on traces that the examples write.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readTrace } from "../../include/wits/debug/inspector/reader.js";
import { barePage, boxOf, folder, pageTest, pick, picture, sample, shows } from "./browser.js";
import { runDebugTests, traceExample } from "./programs.js";

const pasture = traceExample("pasture", folder, ["--ticks", "300"]);

/** A sheep that turns from something else to flee a wolf that it has in sight. */
function findFlight() {
  const trace = readTrace(readFileSync(pasture, "utf8"));
  for (const sheep of trace.bodies.values()) {
    for (const run of sheep.mind?.runs.values.slice(1) ?? []) {
      const predator = sheep.mind?.keys.get("Predator")?.at(run.from);
      const before = sheep.mind?.running(run.from - 1)?.action;
      if (run.action !== "FleePredator" || run.from < 20 || !before) continue;
      if (typeof predator !== "object" || !predator.target || predator.memory) continue;
      return { trace, sheep, wolf: predator.target, frame: run.from, before };
    }
  }
  assert.fail("no sheep fled");
}

pageTest("click a sheep, scrub, and read why it fled", async (page) => {
  const { trace, sheep, wolf, frame, before } = findFlight();
  // The address only brings the sheep to the middle of the map.
  await page.goto(`${pathToFileURL(pasture)}#tick=${trace.ticks[0]}&id=${sheep.id}`);
  await shows(page, "#details h2", sheep.name(0));
  await page.keyboard.press("Escape");
  await page.locator("#help").waitFor();
  await page.click("#map");
  await shows(page, "#details h2", new RegExp(`^Sheep ${sheep.id}$`));

  const chart = await boxOf(page, "#chart");
  await page.mouse.move(chart.x + 1, chart.y + 10);
  await page.mouse.down();
  await page.mouse.move(chart.x + (chart.width * (frame + 0.5)) / trace.ticks.length, chart.y + 10);
  await page.mouse.up();
  await shows(page, "#why", new RegExp(`runs FleePredator .*since tick ${trace.ticks[frame]}\\.`));
  await shows(page, "#why", `Predator is ${wolf.name(frame)}, `);
  await shows(page, "#perception tr", new RegExp(`^${wolf.name(frame)}[\\d.]+ m(seen|heard)`));

  await page.keyboard.press("ArrowLeft");
  await shows(page, "#why", `It runs ${before}`);
  await page.keyboard.press("]");
  await page.locator("#why button", { hasText: wolf.name(frame) }).click();
  await shows(page, "#details h2", wolf.name(frame));
});

pageTest("the command tree shows an order arriving, and leads to who gave it", async (page) => {
  const path = traceExample("shepherd", folder, ["--ticks", "30"]);
  const trace = readTrace(readFileSync(path, "utf8"));
  const [frame, messages] = [...trace.messages][0];
  const order = messages.findLast(({ type, from }) => type === "order" && from >= 0);
  const [giver, taker] = [trace.node(order?.from ?? -1, frame), trace.node(order?.to ?? -1, frame)];
  assert.ok(order && giver && taker);

  await page.goto(`${pathToFileURL(path)}#tick=${trace.ticks[frame]}`);
  await page.click("#tree", { position: { x: 100, y: 11 } });
  await shows(page, "#command tr", `Node${giver.name}`);
  await shows(page, "#command tr", `State${giver.state}`);
  await page.fill("#find", taker.name);
  await page.keyboard.press("Enter");
  await shows(page, "#messages tr", new RegExp(`order${order.name}.* from ${giver.name}`));
  await page.locator("#messages button", { hasText: giver.name }).first().click();
  await shows(page, "#command tr", `Node${giver.name}`);
});

pageTest("the map plays, pans and zooms", async (page) => {
  await page.goto(pathToFileURL(pasture).href);
  await shows(page, "#tick", "tick");
  const pictures = [await picture(page, "#map")];
  const start = await page.locator("#tick").innerText();
  await page.click("#play");
  await page.locator("#tick", { hasNotText: new RegExp(`^${start}$`) }).waitFor();
  await page.click("#play");
  pictures.push(await picture(page, "#map"));

  await page.hover("#map");
  await page.mouse.wheel(0, -400);
  await page.mouse.move(300, 300);
  pictures.push(await picture(page, "#map"));
  await page.mouse.down();
  await page.mouse.move(400, 350);
  await page.mouse.up();
  pictures.push(await picture(page, "#map"));
  assert.equal(new Set(pictures).size, 4);
  await page.click("#fit");
  assert.ok((await picture(page, "#map")) === pictures[1], "Fit brings the first view back");
});

pageTest(
  "the bare page opens a picked or dropped file, and says why a wolf was missed",
  async (page) => {
    await page.goto(barePage);
    await page.locator("#welcome").waitFor();
    await page.setInputFiles("#file", pasture);
    await shows(page, "#summary", "300 ticks");

    const dataTransfer = await page.evaluateHandle((text) => {
      const files = new DataTransfer();
      files.items.add(new File([text], "sample.jsonl"));
      return files;
    }, sample);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await shows(page, "#summary", "1 creature · 4 ticks");
    await page.fill("#find", "7");
    await page.keyboard.press("Enter");
    await page.fill("#find", "9007199254740993");
    await page.keyboard.press("Shift+Enter");
    await shows(page, "#why", "It missed wolf 9007199254740993: 180° off; it sees ±120°.");
  },
);

pageTest("a damaged or newer trace gets a message", async (page) => {
  await page.goto(barePage);
  await pick(page, sample.replace('"version":1', '"version":2'));
  await shows(page, "#notice", "version 2, newer");
  await pick(page, "\u0000\u0001 not a trace");
  await shows(page, "#notice", "not a wits trace");

  const text = readFileSync(pasture, "utf8");
  const digit = text.lastIndexOf('"moves":"') + 20;
  await pick(
    page,
    text.slice(0, digit) + (text[digit] === "C" ? "E" : "C") + text.slice(digit + 1),
  );
  await shows(page, "#notice", /Line 301 .*checksum.*Showing the 299 ticks/);

  const cut = join(folder, "cut.html");
  writeFileSync(cut, text.slice(0, digit));
  await page.goto(pathToFileURL(cut).href);
  await shows(page, "#notice", /Line 301 .*not a whole JSON object/);
  await page.locator("#map").waitFor();
});

pageTest("names that look like markup stay text", async (page) => {
  const written = join(runDebugTests(folder, "names stay text*"), "names.html");
  await page.goto(`${pathToFileURL(written)}#id=0`);
  for (const part of ["title", "why", "command", "groups"]) {
    await shows(page, `#${part}`, '</script><b>"\\');
  }

  const markup = "</script><b id=injected><!--";
  await pick(page, sample.replace(/"(Sheep|Graze|Predator|wolf)"/g, JSON.stringify(markup)));
  await shows(page, "#title", "sample");
  await page.fill("#find", "7");
  await page.keyboard.press("Enter");
  for (const part of ["details h2", "why", "blackboard", "perception", "actions", "groups"]) {
    await shows(page, `#${part}`, markup);
  }
  assert.equal(await page.locator("#injected").count(), 0);
});

pageTest("a finding is listed, and leads to its creature and its tick", async (page) => {
  runDebugTests(folder, "a finding is in*");
  await page.goto(pathToFileURL(join(folder, "findings.html")).href);
  await shows(page, "#summary", "1 finding");
  await shows(page, "#all-findings", "Actor 0 changed action 8 times");
  await page.click("#all-findings .link");
  await shows(page, "#tick", "tick 54");
  await shows(page, "#details h2", "Actor 0");
  await shows(page, "#details .findings", "flicker");
});
