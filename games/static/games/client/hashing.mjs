// @ts-check
// Random bytes, and the hashes of the record's format.

/**
 * As much of WebCrypto as is used. A browser has no `subtle` over plain HTTP. The arguments are a
 * `Uint8Array` and `"SHA-256"`, which each library and version of TypeScript types in its own way.
 * @typedef {object} Crypto
 * @property {(bytes: any) => Uint8Array} getRandomValues
 * @property {{digest(name: any, bytes: any): Promise<ArrayBuffer>}} [subtle]
 */

/** @param {ArrayBuffer | Uint8Array} bytes */
export const toHex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {number} bytes @param {Crypto} crypto */
export const randomHex = (bytes, crypto = globalThis.crypto) =>
  toHex(crypto.getRandomValues(new Uint8Array(bytes)));

/**
 * It is built by hand, because JSON.stringify puts keys that look like numbers first.
 * @param {any} value
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  // JSON.stringify would write 1e999 as null.
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    throw new RangeError("A number is not a whole one.");
  }
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.keys(value).sort();
  return `{${fields.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

/** The format's J. @param {string} tag @param {unknown} value @returns {Uint8Array} */
export const encode = (tag, value) => new TextEncoder().encode(canonical([`uno/v1/${tag}`, value]));

/** The format's H. @param {string} tag @param {unknown} value @param {Crypto} crypto */
export async function hash(tag, value, { subtle } = globalThis.crypto) {
  if (!subtle) throw new TypeError("There is no crypto.subtle to hash with.");
  return toHex(await subtle.digest("SHA-256", encode(tag, value)));
}
