// Finds the order behind an action, and who gave it.

/**
 * @typedef {import("./model.js").Trace} Trace
 * @typedef {import("./model.js").Giver} Giver
 * @typedef {import("./model.js").TreeNode} TreeNode
 */

/** A node's number is used again once it is free. @param {TreeNode} [a] @param {TreeNode} [b] */
const same = (a, b) => a?.name === b?.name && a?.body === b?.body;

/**
 * What the node that has this number now has sent and received so far, the latest first.
 * @param {Trace} trace
 * @param {number} number
 * @param {number} frame
 */
export function mailOf(trace, number, frame) {
  const node = trace.node(number, frame);
  return (trace.mail.get(number) ?? [])
    .filter((one) => one.frame <= frame)
    .filter((one) => same(node, one.from === number ? one.sender : one.receiver))
    .reverse();
}

/**
 * @param {import("./model.js").Message} message
 * @param {boolean} sender which of its ends
 * @returns {Giver}
 */
export function endOf(message, sender) {
  const [number, node] = sender ? [message.from, message.sender] : [message.to, message.receiver];
  const name = number < 0 ? "the game" : node?.name || node?.body?.name(message.frame);
  return { name: name ?? `node ${number}`, node: number, body: node?.body };
}

/**
 * For an order with no recorded giver: one in a trace of wits 1.0, or one that was over within a
 * tick. It is the last order for this action to have arrived.
 * @param {Trace} trace
 * @param {number} node
 * @param {string} action
 * @param {number} frame
 * @returns {Giver | undefined}
 */
export function giverByMail(trace, node, action, frame) {
  const order = mailOf(trace, node, frame).find(
    ({ type, to, name, detail }) =>
      type === "order" && to === node && name === action && detail !== "cancel",
  );
  // A node's order takes a tick to arrive, and the game's takes none.
  return (
    order && { ...endOf(order, true), tick: trace.ticks[order.frame] - Number(order.from >= 0) }
  );
}

/**
 * The order that a creature acted on at its last think. It may have left the queue since.
 * @param {Trace} trace
 * @param {import("./model.js").Body} body
 * @param {string} action
 * @param {number} frame
 */
export function orderBehind(trace, body, action, frame) {
  const think = body.mind?.lastThink(frame) ?? frame;
  const node = trace.nodeOf(body, think);
  if (node === undefined) return { giver: undefined, queued: false };
  /** @param {number} when */
  const queued = (when) =>
    trace.queues
      .get(node)
      ?.at(when)
      ?.filter((command) => command.source === "order" && command.action === action)
      .sort((a, b) => b.priority - a.priority)[0];
  const giver =
    queued(think)?.giver ?? giverByMail(trace, node, action, think) ?? queued(think - 1)?.giver;
  return { giver, queued: Boolean(queued(frame)) };
}
