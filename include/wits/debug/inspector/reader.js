// Turns the text of a trace, or of a page that holds one, into the model.
import { FrameReader } from "./frames.js";
import { Trace } from "./model.js";
import { Damage } from "./numbers.js";

const formatVersion = 1;

/** @param {string} line @returns {Record<string, unknown> | undefined} */
function parseObject(line) {
  try {
    const value = JSON.parse(line);
    return value instanceof Object && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Record<string, unknown> | undefined} header */
function readHeader(header) {
  if (!header) throw new Damage("This is not a wits trace: its first line is not a JSON object.");
  if (header.format !== "wits-trace") {
    throw new Damage('This is not a wits trace: its first line has no "format": "wits-trace".');
  }
  const { version, title = "", tick_seconds: seconds, kinds = [] } = header;
  if (typeof version === "number" && version > formatVersion) {
    throw new Damage(
      `This trace is version ${version}, newer than the version ${formatVersion} that this page ` +
        "reads. Open it with the inspector of the wits that wrote it.",
    );
  }
  /** @param {string} fault */
  const damage = (fault) => new Damage(`The trace's first line is damaged: ${fault}.`);
  if (version !== formatVersion) throw damage(`"version" is not ${formatVersion}`);
  if (typeof seconds !== "number" || !(seconds > 0 && seconds < Infinity)) {
    throw damage('"tick_seconds" is not a positive number');
  }
  if (typeof title !== "string") throw damage('"title" is not a string');
  if (!Array.isArray(kinds) || kinds.some((kind) => typeof kind !== "string")) {
    throw damage('"kinds" is not a list of strings');
  }
  return Object.assign(new Trace(), { title, tickSeconds: seconds, kinds });
}

/** A trace has no "<" in a page, so the last opening tag and the next tag bound it. */
function withoutPage(/** @type {string} */ text) {
  const tag = /^\s*<[^]*type="application\/x-wits-trace">\s*/.exec(text);
  return tag ? text.slice(tag[0].length).split("<", 1)[0] : text;
}

/**
 * Keeps the ticks before any damage, and says so in `damage`. Throws Damage if there are none.
 * @param {string} text
 */
export function readTrace(text) {
  const lines = withoutPage(text)
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
  const first = lines.findIndex(Boolean);
  if (first < 0) throw new Damage("There is no trace in this file.");
  const trace = readHeader(parseObject(lines[first]));
  const frames = new FrameReader(trace);
  let at = first + 1;
  let ended = false;
  try {
    for (; at < lines.length; ++at) {
      if (!lines[at]) continue;
      const line = parseObject(lines[at]);
      if (!line) throw new Damage("it is not a whole JSON object");
      if (ended) throw new Damage("it comes after the closing line");
      ended = "ticks" in line;
      if (!ended) frames.read(line);
      else if (line.ticks !== trace.ticks.length) {
        throw new Damage(`it counts ${line.ticks} ticks, but ${trace.ticks.length} came before`);
      }
    }
    if (!ended) trace.damage = "The trace is cut short: it has no closing line.";
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    trace.damage = `Line ${at + 1} of the trace is damaged: ${error.message}.`;
  }
  if (trace.ticks.length === 0) throw new Damage(trace.damage || "The trace holds no ticks.");
  return trace;
}
