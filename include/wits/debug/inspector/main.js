// Opens a trace, from the page itself or from a file, and keeps the views drawn.
import { Address } from "./address.js";
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { byId, counted } from "./dom.js";
import { Finder } from "./finder.js";
import { MapView } from "./map.js";
import { Panel } from "./panel.js";
import { readTrace } from "./reader.js";
import { Session } from "./session.js";
import { TreeView } from "./tree.js";

/** @type {((now: number) => void) | undefined} */
let draw;
let drawPending = false;

function redraw() {
  if (drawPending) return;
  drawPending = true;
  requestAnimationFrame((now) => {
    drawPending = false;
    draw?.(now);
  });
}

/** @param {string} text */
function warn(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

/** @param {import("./model.js").Trace} trace */
function show(trace) {
  const creatures = [...trace.bodies.values()].filter((body) => body.mind).length;
  const ticks = counted(trace.ticks.length, "tick");
  const damage = trace.damage && `${trace.damage} Showing the ${ticks} that could be read.`;
  warn(damage);
  document.title = trace.title ? `${trace.title} · wits inspector` : "wits inspector";
  document.body.className = "loaded";
  byId("title").textContent = trace.title;
  const findings = trace.findings.length ? ` · ${counted(trace.findings.length, "finding")}` : "";
  byId("summary").textContent = `${counted(creatures, "creature")} · ${ticks}${findings}`;
  byId("tree-pane").hidden = trace.nodes.size === 0;

  const session = new Session(trace, redraw);
  const controls = new Controls(session);
  new Finder(session);
  const views = [
    controls,
    new Address(session, (text) => warn(`${damage} ${text}`.trim()), !draw),
    new Chart(session, redraw),
    new Panel(session),
    new TreeView(session, redraw),
    new MapView(session, redraw),
  ];
  draw = (now) => {
    controls.advance(now);
    for (const view of views) view.draw();
  };
  redraw();
}

/** A failure leaves any earlier trace on show. @param {() => string | Promise<string>} read */
async function open(read) {
  try {
    show(readTrace(await read()));
  } catch (error) {
    document.body.className ||= "empty";
    warn(error instanceof Error ? error.message : String(error));
  }
}

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  open(async () => {
    // Windows PowerShell redirects output as UTF-16.
    const bytes = new Uint8Array(await file.arrayBuffer());
    const wide = bytes[0] === 0xff && bytes[1] === 0xfe;
    return new TextDecoder(wide ? "utf-16le" : "utf-8").decode(bytes);
  });
}

// The trace comes last in the page, so that a page that is cut short can still say so.
document.addEventListener("DOMContentLoaded", () => {
  const picker = byId("file", HTMLInputElement);
  picker.onchange = () => {
    openFile(picker.files?.[0]);
    picker.value = "";
  };
  byId("open").onclick = byId("choose").onclick = () => picker.click();
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  };
  new ResizeObserver(redraw).observe(byId("map"));

  const own = byId("trace");
  const text = own.textContent?.trimStart();
  own.remove();
  if (text) open(() => text);
  else document.body.className = "empty";
});
