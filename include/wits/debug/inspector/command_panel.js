// The side panel's sections on a node: its place in the tree, its queue and its messages.
import { chip, counted, link, make } from "./dom.js";
import { describeGiver } from "./explain.js";
import { endOf, giverByMail, mailOf } from "./orders.js";
import { ink, messageColour } from "./palette.js";
import { faint, section, table, words } from "./widgets.js";
import { caption } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

/** Of each type, so that a stream of reports cannot hide the orders. */
const mostMessages = 4;

/** @param {Session} session @param {number} number */
export function commandSections(session, number) {
  const { trace, frame } = session;
  const node = trace.node(number, frame);
  if (!node) return [];
  /** @param {number} one */
  const named = (one) => words(session, [{ node: one, name: trace.nodeName(one, frame) }]);

  /** @type {import("./widgets.js").Cell[][]} */
  const rows = [[["Node"], named(number)]];
  if (node.parent >= 0) rows.push([["Reports to"], named(node.parent)]);
  if (node.state) rows.push([["State"], [chip(node.state, ink.sight)]]);
  const queue = trace.queues.get(number)?.at(frame) ?? [];
  queue
    .toSorted((a, b) => b.priority - a.priority)
    .forEach((command, i) => {
      const cell = [
        ...words(session, [command]),
        faint(` ${command.source} · ${command.priority}`),
      ];
      if (command.source === "order") {
        const giver = command.giver ?? giverByMail(trace, number, command.action, frame);
        const from = giver ? describeGiver(trace, giver, frame) : ["a giver that is not recorded"];
        cell.push(make("div", "", faint("from "), ...words(session, from)));
      }
      rows.push([[i ? "" : "Queue"], cell]);
    });
  return [
    section("command", "Command", table(rows)),
    section("messages", "Orders and reports", table(messageRows(session, number), "None so far.")),
  ];
}

/** The latest first; one message to or from many nodes is one row. */
function messageRows(/** @type {Session} */ session, /** @type {number} */ number) {
  const { trace, frame } = session;
  const alike = Map.groupBy(mailOf(trace, number, frame), (m) =>
    [m.frame, m.from === number, m.from < 0 || m.to < 0, m.type, m.name, m.detail].join(),
  );
  const shown = [...Map.groupBy(alike.values(), ([{ type }]) => type).values()]
    .flatMap((groups) => groups.slice(0, mostMessages))
    .sort(([a], [b]) => b.frame - a.frame);
  return shown.map((group) => {
    const [message] = group;
    const sent = message.from === number;
    const { name, node, body } = endOf(message, !sent);
    const others = new Set(group.map(({ from, to }) => (sent ? to : from))).size;
    const alone = node < 0 ? name : body && name === body.name(frame) ? body : { node, name };
    const other = others > 1 ? counted(others, "node") : node === number ? "itself" : alone;
    return [
      [link(String(trace.ticks[message.frame]), () => session.pauseAt(message.frame))],
      [chip(message.type, messageColour(message.type))],
      [`${caption(message)} `, faint(sent ? "to " : "from "), ...words(session, [other])],
    ];
  });
}
