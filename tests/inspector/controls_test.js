// Finding one's way in the page: the address, the search box, the keys and the pointer.
import assert from "node:assert/strict";
import { join } from "node:path";
import { barePage, folder, pageTest, pick, sample, shows, stored } from "./browser.js";
import { runDebugTests, traceExample } from "./programs.js";

const guards = stored(traceExample("guards", folder, ["--ticks", "100"]));
const crowd = stored(join(runDebugTests(folder, "in a crowd*"), "crowd.html"));

pageTest("a page opened from a file keeps its view in its address, for a reload", async (page) => {
  await guards.open(page);
  assert.match(page.url(), /^file:/);
  await page.fill("#find", "Ada");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Shift+ArrowRight");
  await page.fill("#find", "intruder");
  await page.keyboard.press("Shift+Enter");
  await page.waitForURL(/#tick=10&id=1&ask=\d+$/);

  await page.reload();
  await shows(page, "#tick", /^tick 10$/);
  await shows(page, "#details h2", "Guard 1 Ada");
  await shows(page, "#why .answer", "It missed Intruder");
  await page.keyboard.press("Escape");
  await page.waitForURL(/#tick=10$/);
});

pageTest("an address that names what the trace lacks says so", async (page) => {
  await guards.open(page, "tick=5000&id=777");
  await shows(page, "#notice", "Tick 5000 is not in this trace, which runs from 0 to 99.");
  await shows(page, "#notice", "No body in this trace has the id 777.");
  await shows(page, "#tick", "tick 99");
  await page.keyboard.press("ArrowLeft");
  await page.locator("#notice").waitFor({ state: "hidden" });

  await guards.open(page, "tick=soon&node=50");
  await shows(page, "#notice", /Tick soon is not in this trace.*no node 50/);
});

pageTest("the address of one trace is not held against the next", async (page) => {
  await guards.open(page, "tick=50&id=1");
  await pick(page, sample);
  await page.waitForURL(/#tick=10$/);
  assert.equal(await page.locator("#notice").isVisible(), false);
});

pageTest("search takes any part of a name, in any case, and lists what it finds", async (page) => {
  await guards.open(page);
  for (const text of ["captain", "CAPT", "the cap"]) {
    await page.fill("#find", text);
    await page.keyboard.press("Enter");
    await shows(page, "#details h2", "Guard 0 the captain");
    await page.keyboard.press("Escape");
    await page.locator("#help").waitFor();
  }
  await page.fill("#find", "guard");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#matches [aria-selected=true]", "Guard 1");
  await page.locator("#matches div", { hasText: "Guard 3" }).click();
  await shows(page, "#details h2", "Guard 3");
  await page.keyboard.press("/");
  await page.keyboard.type("dragon");
  await shows(page, "#matches", "No body or node matches this.");
});

pageTest("the keys work after a click in any control", async (page) => {
  await guards.open(page, "id=1");
  let tick = 0;
  for (const control of ["#find", "#speed", "#flip", "#zoom-in", "#blackboard summary"]) {
    await page.click(control);
    if (control === "#speed") await page.keyboard.press("Enter"); // It closes the list.
    await page.keyboard.press("ArrowRight");
    await shows(page, "#tick", new RegExp(`^tick ${++tick}$`));
  }
  assert.equal(await page.inputValue("#speed"), "1");
  await page.click("#flip");
  await page.keyboard.press("Space");
  await page.locator("#play[aria-pressed=true]").waitFor();
  assert.equal(await page.isChecked("#flip"), false);
});

pageTest("Space works a control that was reached with Tab", async (page) => {
  await page.goto(barePage);
  await pick(page, sample);
  await page.click("#fit");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await page.isChecked("#follow"), true);
  await page.locator("#play[aria-pressed=false]").waitFor();
});

pageTest("in a crowd every miss has a reason, and Shift-click asks about one", async (page) => {
  await crowd.open(page, "id=0");
  await shows(page, "#perception", /and \d+ more/);
  const verdicts = await page.locator("#perception .chip").allInnerTexts();
  assert.deepEqual(
    [...new Set(verdicts)].filter((verdict) => verdict !== "heard" && verdict !== "seen").sort(),
    ["blocked", "cone", "quota"],
  );
  const wolf = page.locator("#perception tr", { hasText: "blocked" }).last().locator("button");
  const name = await wolf.innerText();
  await wolf.click({ modifiers: ["Shift"] });
  await shows(page, "#why .answer", `It missed ${name}: no line of sight.`);
  await shows(page, "#details h2", "Ewe 0");
});
