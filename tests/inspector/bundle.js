// Makes inspector.html and inspector_page.hpp from the sources in include/wits/debug/inspector/.
// With --check it writes nothing, and fails if either is out of date.
import { buildSync } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const folder = fileURLToPath(new URL("../../include/wits/debug/", import.meta.url));
const notice = "Generated from inspector/ by `npm run bundle` in tests/inspector. Do not edit.";
// MSVC takes 16,380 bytes in one literal and 65,535 in adjacent ones, so pieces stay apart.
const longestLiteral = 16000;

/** @param {string} entry */
function minified(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [`${folder}inspector/${entry}`],
    bundle: true,
    minify: true,
    lineLimit: 400,
    write: false,
    tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
  });
  return outputFiles[0].text;
}

/** @param {string} text */
function literals(text) {
  const pieces = [];
  for (let at = 0; at < text.length; at += longestLiteral) {
    pieces.push(`R"wits(${text.slice(at, at + longestLiteral)})wits"`);
  }
  return pieces.join(",\n");
}

// ASCII alone, so that no compiler's idea of the source's character set matters.
const page = readFileSync(`${folder}inspector/page.html`, "utf8")
  .replace(/[^\n -~]/gu, (letter) => `&#${letter.codePointAt(0)};`)
  .replace(/^ +/gm, "")
  .replace("\n", `\n<!-- ${notice} -->\n`)
  .replace(/<link [^>]*>/, () => `<style>\n${minified("style.css")}</style>`)
  .replace(/<script type="module"[^>]*>/, () => `<script>\n${minified("main.js")}`);
const gap = page.lastIndexOf("</script>");

const header = `// The inspector page, as the text that goes before and after a trace.
// ${notice}
#pragma once

#include <string_view>

// clang-format off
namespace wits::detail {

inline constexpr std::string_view page_before_trace[] = {
${literals(page.slice(0, gap))}};

inline constexpr std::string_view page_after_trace = ${literals(page.slice(gap))};

}  // namespace wits::detail
// clang-format on
`;

for (const [name, text] of [
  ["inspector.html", page],
  ["detail/inspector_page.hpp", header],
]) {
  if (!process.argv.includes("--check")) {
    writeFileSync(folder + name, text);
  } else if (readFileSync(folder + name, "utf8") !== text) {
    console.error(`${name} is out of date: run \`npm run bundle\` in tests/inspector.`);
    process.exitCode = 1;
  }
}
