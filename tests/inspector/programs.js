// Starts the programs that these tests need: Chromium, the examples and the C++ tests.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("There is no chromium on the PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** @param {string} program built in $WITS_BIN @param {string[]} flags @param {object} [env] */
export function run(program, flags, env) {
  const { WITS_BIN } = process.env;
  if (!WITS_BIN) throw new Error("Set WITS_BIN to the folder of the built programs.");
  return String(execFileSync(join(WITS_BIN, program), flags, { env: { ...process.env, ...env } }));
}

/** Has the C++ tests leave what they write in `folder`. @param {string} folder @param {string} names */
export function runDebugTests(folder, names) {
  run("test_debug", [`--test-case=${names}`], { WITS_TEST_OUTPUT: folder });
  return folder;
}

/** Returns the page's path. @param {string} name @param {string} folder @param {string[]} flags */
export function traceExample(name, folder, flags) {
  const path = join(folder, `${name}.html`);
  run(`example_${name}`, [...flags, "--trace", path]);
  return path;
}
