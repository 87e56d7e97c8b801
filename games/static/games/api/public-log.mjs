// @ts-check
// Finds a game in the server's public log, and keeps the log's latest checkpoint, so that a log
// which has lost or changed an entry is noticed.

import { extendsLog, includes, readCheckpoint, signerOf } from "../checker/log.mjs";
import { Fault, need } from "../checker/need.mjs";
import { toHex } from "../client/hashing.mjs";
import { ANSWER_SECONDS } from "../client/line.mjs";
import { clientIfAny, get, pause, Refusal } from "./client.mjs";
import { keptOf } from "./kept-games.mjs";
import { recall, remember } from "./storage.mjs";

/**
 * @typedef {object} LogFinding
 * @property {"included" | "differs" | "broken" | "rewritten" | "left out" | "not yet" | "not at hand"} state
 * @property {number} [index]
 * @property {number} [size]
 * @property {string} [why] What is broken.
 */
/** @typedef {{checkpoint: string, public_key: string, seen_at: string}} Sighting */
/** @typedef {{before: Sighting, after: Sighting, accepted: boolean}} Rewrite */

// A game that has only just ended is in the log after this many.
const MOST_SECONDS = 8;

class NoAnswer extends Error {}

/** In the form of `watch-log`'s state. @returns {{last?: Sighting, rewrites: Rewrite[]}} */
export const keptLog = () => recall("log") ?? { rewrites: [] };

export const unacceptedRewrite = () => keptLog().rewrites.find((it) => !it.accepted);

export function acceptRewrittenLog() {
  const { last, rewrites } = keptLog();
  remember("log", { last, rewrites: rewrites.map((it) => ({ ...it, accepted: true })) });
}

/**
 * Gives what is found, and again whenever more is known.
 * @param {any} record A sound one, which this server has signed.
 * @param {{public_key: string}[]} keys
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<LogFinding>}
 */
export async function* findInLog(record, keys, signal) {
  if (!clientIfAny(signal) || record.events.at(-1).type !== "game_ended") return;
  for (let waited = 0; waited < MOST_SECONDS; waited++) {
    const finding = await lookOnce(record, keys, signal);
    yield finding;
    if (finding.state !== "not yet") return;
    await pause(1);
  }
  yield { state: "left out" };
}

/**
 * @param {any} record
 * @param {{public_key: string}[]} keys
 * @param {AbortSignal} signal
 * @returns {Promise<LogFinding>}
 */
async function lookOnce(record, keys, signal) {
  // Read first, so that an honest log's next checkpoint cannot be older than this one.
  const { last } = keptLog();
  try {
    const proof = await get(`/games/${record.game}/log-proof`, { signal });
    const checkpoint = readCheckpoint(proof.checkpoint);
    const key = await signerOf(
      proof.checkpoint,
      keys.map((it) => it.public_key),
    );
    need(key, "Its checkpoint is signed by none of the server’s keys.");
    need(Array.isArray(proof.hashes), "Its proof is malformed.");
    const seen_at = new Date().toISOString();
    await follow(last, { checkpoint: proof.checkpoint, public_key: key, seen_at }, signal);
    if (!(await includes(record.receipt, proof, checkpoint))) return { state: "differs" };
    const state = unacceptedRewrite() ? "rewritten" : "included";
    return { state, index: proof.index, size: checkpoint.size };
  } catch (/** @type {any} */ error) {
    if (error instanceof Fault) return { state: "broken", why: error.message };
    if (error.code === "not_in_log") return { state: "not yet" };
    // The server signed this game's end, and now denies it, or denies the game to its player.
    const { receipt } = keptOf(record.game);
    const isDenied = error.status === 404 && receipt && receipt.seq >= dealOf(record);
    if (isDenied || error.code === "game_not_over") return { state: "left out" };
    const isExpected = error instanceof Refusal || error instanceof NoAnswer || signal.aborted;
    if (isExpected || error.name === "NotSupportedError") return { state: "not at hand" };
    throw error;
  }
}

/** @param {{events: {type: string}[]}} record */
const dealOf = ({ events }) => events.findIndex((it) => it.type === "game_started");

/** @param {Sighting | undefined} before @param {Sighting} after @param {AbortSignal} signal */
async function follow(before, after, signal) {
  const [later, earlier] = [after, before ?? after].map((it) => readCheckpoint(it.checkpoint));
  const holds = await extendsLog(later, earlier, (path) => fetchTile(path, signal));
  const { last, rewrites } = keptLog();
  if (before && !holds && !unacceptedRewrite()) rewrites.push({ before, after, accepted: false });
  // Another tab may have kept one meanwhile, which this one is not known to extend.
  remember("log", { last: last?.checkpoint === before?.checkpoint ? after : last, rewrites });
}

/** @param {string} path @param {AbortSignal} signal */
async function fetchTile(path, signal) {
  signal.throwIfAborted();
  try {
    // A tile that was cached before a rewrite would pass for a broken log.
    const answer = await fetch(`/log/${path}`, {
      cache: "no-store",
      signal: AbortSignal.timeout(ANSWER_SECONDS * 1000),
    });
    if (answer.ok) return toHex(await answer.arrayBuffer());
    if (answer.status === 404) return "";
  } catch {
    // It is the same as any other failure to answer.
  }
  throw new NoAnswer();
}
