// A value that changes now and then, looked up by frame.

/**
 * The position of the last of `frames` that is not after `frame`, or -1.
 * @param {number[]} frames in rising order
 * @param {number} frame
 */
export function lastUpTo(frames, frame) {
  let low = 0;
  let high = frames.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (frames[middle] <= frame) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Only changes are kept, so memory follows the size of the file and not bodies times ticks.
 * @template T
 */
export class Track {
  /** @type {number[]} */
  frames = [];
  /** @type {T[]} */
  values = [];

  /** @param {number} frame @param {T} value */
  set(frame, value) {
    this.frames.push(frame);
    this.values.push(value);
  }

  /** @param {number} frame @returns {T | undefined} */
  at(frame) {
    const found = lastUpTo(this.frames, frame);
    return found < 0 ? undefined : this.values[found];
  }

  /**
   * The value that starts at `frame`, which is `fresh` if there was none.
   * @param {number} frame
   * @param {T} fresh
   */
  open(frame, fresh) {
    if (this.frames.at(-1) !== frame) this.set(frame, fresh);
    return this.values[this.values.length - 1];
  }
}

/**
 * The entry under `key`, made on first use.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => V} make
 */
export function entry(map, key, make) {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}
