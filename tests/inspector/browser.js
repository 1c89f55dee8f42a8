// Starts headless Chromium, and has the examples write their pages.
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

/**
 * @param {string} name of an example built in $WITS_BIN
 * @param {string} folder
 * @param {string[]} flags
 * @returns {string} the page's path
 */
export function traceExample(name, folder, flags) {
  const { WITS_BIN } = process.env;
  if (!WITS_BIN) throw new Error("Set WITS_BIN to the folder of the built examples.");
  const path = join(folder, `${name}.html`);
  execFileSync(join(WITS_BIN, `example_${name}`), [...flags, "--trace", path]);
  return path;
}
