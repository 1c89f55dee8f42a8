// Unpacks the lists of whole numbers in a trace, which are base64 VLQ as in source maps.

/** A fault in the file, as opposed to one in this program. */
export class Damage extends Error {}

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const digits = Int8Array.from({ length: 128 }, (_, code) =>
  alphabet.indexOf(String.fromCharCode(code)),
);

/**
 * @param {unknown} packed a VLQ string, or a plain array for writers that put ease before size
 * @param {string} name what to call it in a message
 * @returns {number[]}
 */
export function unpack(packed, name) {
  if (Array.isArray(packed) && packed.every(Number.isSafeInteger)) return packed;
  if (typeof packed !== "string") throw new Damage(`"${name}" is not a list of whole numbers`);
  const numbers = [];
  let value = 0;
  let scale = 1;
  for (let i = 0; i < packed.length; ++i) {
    const digit = digits[packed.charCodeAt(i)] ?? -1;
    if (digit < 0 || scale > 2 ** 45) throw new Damage(`"${name}" has a bad digit at ${i + 1}`);
    value += (digit & 31) * scale;
    scale *= 32;
    if (digit < 32) {
      numbers.push(value & 1 ? (1 - value) / 2 : value / 2);
      value = 0;
      scale = 1;
    }
  }
  if (scale !== 1) throw new Damage(`"${name}" stops in the middle of a number`);
  return numbers;
}

/** @param {number[]} numbers */
export function checksum(numbers) {
  let sum = 0;
  for (const number of numbers) sum = (Math.imul(sum, 31) + number + 1) | 0;
  return sum;
}
