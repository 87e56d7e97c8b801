// @ts-check
// The public log's checkpoints, proofs and tiles. See docs/auditors/log.md. Hashes are in hex.

import { fromHex } from "../checker.mjs";
import { hash, toHex } from "../client/hashing.mjs";
import { Fault, need } from "./need.mjs";

/** @typedef {{origin: string, size: number, root: string}} Checkpoint */
/** @typedef {(path: string) => Promise<string>} FetchTile It gives a tile's bytes in hex. */

const FULL = 256;
const NOTE = /^((.+)\n(0|[1-9]\d{0,14})\n([A-Za-z0-9+/]{43}=)\n(?:.+\n)*)\n((?:— \S+ \S+\n)+)$/;

/** @param {string} hex */
const bytesOf = (hex) => fromHex(hex, hex.length / 2);
/** @param {string} text */
const hexOfText = (text) => toHex(new TextEncoder().encode(text));
/** @param {string} hex */
const sha256 = async (hex) => toHex(await crypto.subtle.digest("SHA-256", bytesOf(hex)));
/** @param {string} left @param {string} right */
const parentOf = (left, right) => sha256(`01${left}${right}`);

/** @param {string} text */
function hexOfBase64(text) {
  try {
    return toHex(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)));
  } catch {
    throw new Fault("Its checkpoint is malformed.");
  }
}

/** What a note says, whoever signed it. @param {string} note */
export function readCheckpoint(note) {
  const parts = NOTE.exec(note);
  need(parts, "Its checkpoint is malformed.");
  const [, text, origin, size, root, signatures] = parts;
  return { origin, size: Number(size), root: hexOfBase64(root), text, signatures };
}

/**
 * Which of the keys signed a note, if any. Other signatures, such as a witness's, are passed over.
 * @param {string} note
 * @param {string[]} publicKeys
 */
export async function signerOf(note, publicKeys) {
  const { origin, text, signatures } = readCheckpoint(note);
  const lines = signatures.split("\n").filter((line) => line.startsWith(`— ${origin} `));
  for (const signed of lines.map((line) => hexOfBase64(line.split(" ")[2]))) {
    for (const key of publicKeys) {
      const id = await sha256(`${hexOfText(`${origin}\n`)}01${key}`);
      if (id.slice(0, 8) !== signed.slice(0, 8)) continue;
      const signer = await crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, [
        "verify",
      ]);
      const [signature, message] = [fromHex(signed.slice(8), 64), new TextEncoder().encode(text)];
      need(
        await crypto.subtle.verify("Ed25519", signer, signature, message),
        "Its checkpoint’s signature is false.",
      );
      return key;
    }
  }
  return null;
}

/**
 * Whether a proof leads from a game's last receipt to a checkpoint's root.
 * @param {{game: string, seq: number, head: string}} receipt
 * @param {{index: number, hashes: string[]}} proof
 * @param {Checkpoint} checkpoint
 */
export async function includes({ game, seq, head }, { index, hashes }, { size, root }) {
  if (!(Number.isInteger(index) && index >= 0 && index < size)) return false;
  let reached = await sha256(`00${await hash("log", { game, seq, head })}`);
  let used = 0;
  for (let span = 1; span < size; span *= 2) {
    const place = Math.floor(index / span);
    // A subtree at the right edge may have nothing beside it.
    if (place % 2 === 0 && (place + 1) * span >= size) continue;
    const beside = toHex(fromHex(hashes[used++]));
    reached = await (place % 2 ? parentOf(beside, reached) : parentOf(reached, beside));
  }
  return used === hashes.length && reached === root;
}

/**
 * Whether a log still begins with all that an earlier checkpoint covered. It throws a `Fault` if
 * the tiles are not those of the later one.
 * @param {Checkpoint} later
 * @param {Checkpoint} earlier
 * @param {FetchTile} fetchTile
 */
export async function extendsLog(later, earlier, fetchTile) {
  if (later.origin !== earlier.origin || later.size < earlier.size) return false;
  if (later.size === earlier.size) return later.root === earlier.root;
  const tiles = new Tiles(later.size, fetchTile);
  // The root is made from every hash of the partial tiles, so this checks them all.
  need((await tiles.rootAt(later.size)) === later.root, "Its tiles do not give its root.");
  return (await tiles.rootAt(earlier.size)) === earlier.root;
}

class Tiles {
  /** @type {Map<string, string[]>} */
  #read = new Map();

  /** @param {number} size @param {FetchTile} fetchTile */
  constructor(size, fetchTile) {
    this.size = size;
    this.fetchTile = fetchTile;
  }

  /** The root that the log had at a size above 0. @param {number} size */
  async rootAt(size) {
    let root = "";
    // From the right: each binary digit of the size that is 1 stands for one whole subtree.
    for (let level = 0, count = size; count; level++, count = Math.floor(count / FULL)) {
      let end = count % FULL;
      const hashes = end ? await this.#tile(level, Math.floor(count / FULL)) : [];
      for (let span = end & -end; end; end -= span, span = end & -end) {
        const subtree = await topOf(hashes.slice(end - span, end));
        root = root ? await parentOf(subtree, root) : subtree;
      }
    }
    return root;
  }

  /** @param {number} level @param {number} number @returns {Promise<string[]>} */
  async #tile(level, number) {
    const width = Math.min(FULL, Math.floor(this.size / FULL ** level) - number * FULL);
    const groups = number
      .toLocaleString("en")
      .split(",")
      .map((it) => it.padStart(3, "0"));
    const marked = groups.map((it, place) => (place < groups.length - 1 ? `x${it}` : it));
    const path = `tile/${level}/${marked.join("/")}${width < FULL ? `.p/${width}` : ""}`;
    const known = this.#read.get(path);
    if (known) return known;
    const hashes = (await this.fetchTile(path)).match(/.{64}/g) ?? [];
    const wrong = `Its ${path} is not what its checkpoint covers.`;
    need(hashes.length === width, wrong);
    if (width === FULL) {
      const above = await this.#tile(level + 1, Math.floor(number / FULL));
      need((await topOf(hashes)) === above[number % FULL], wrong);
    }
    this.#read.set(path, hashes);
    return hashes;
  }
}

/** The hash over a row whose length is a power of two. @param {string[]} row @returns {Promise<string>} */
async function topOf(row) {
  if (row.length === 1) return row[0];
  const halves = [row.slice(0, row.length / 2), row.slice(row.length / 2)];
  const [left, right] = await Promise.all(halves.map(topOf));
  return parentOf(left, right);
}
