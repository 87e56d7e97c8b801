// @ts-check
// Checks records for one screen. Only the keys and the log need the server, so nothing waits long.

import { get, Refusal } from "../api/client.mjs";
import { keptOf } from "../api/kept-games.mjs";
import { acceptRewrittenLog, findInLog } from "../api/public-log.mjs";
import { checkRecord } from "../checker.mjs";
import { redraw } from "../ui/screen.mjs";
import { verdictOf } from "./verdict.mjs";

// Long enough that a server which is there seldom changes a verdict that has been shown.
const PATIENCE_MS = 1500;

/** @typedef {{record: any, found: any, kept: object, log?: import("../api/public-log.mjs").LogFinding}} Checked */

export class Auditor {
  /** @type {import("./verdict.mjs").Server} */
  #server = { host: location.host, keys: null };
  /** @type {Map<object, Checked>} */
  #checked = new Map();
  /** @type {Promise<unknown> | undefined} */
  #keys;
  /** @type {Promise<unknown>} The log is asked about one game at a time. */
  #asking = Promise.resolve();
  #isPatient = true;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {any} record */
  async check(record) {
    if (this.#checked.has(record)) return;
    this.#keys ??= this.#askForKeys();
    const found = globalThis.crypto?.subtle ? (await checkRecord(record)).checks : null;
    const checked = { record, found, kept: keptOf(record.game) };
    const answered = this.#askLog(checked).then(() => true);
    this.#isPatient &&= await Promise.race([
      answered,
      new Promise((done) => setTimeout(done, PATIENCE_MS, false)),
    ]);
    this.#checked.set(record, checked);
  }

  /** Null until it has been checked. @param {object} record */
  verdictOn(record) {
    const { found, kept, log } = this.#checked.get(record) ?? {};
    return kept ? verdictOf(record, found, this.#server, kept, log) : null;
  }

  /** Goes on from a log that was rewritten, and checks each record against that. */
  acceptLog() {
    acceptRewrittenLog();
    redraw();
    for (const checked of this.#checked.values()) this.#askLog(checked);
  }

  async #askForKeys() {
    try {
      this.#server.keys = (await get("/keys", { signal: this.signal, open: true })).keys;
      redraw();
    } catch (error) {
      if (!(error instanceof Refusal || this.signal.aborted)) throw error;
    }
  }

  /** @param {Checked} checked */
  #askLog(checked) {
    this.#asking = this.#asking.then(async () => {
      await this.#keys;
      const [{ record, found }, keys] = [checked, this.#server.keys ?? []];
      const isSound = found?.every((/** @type {any} */ it) => it.status !== "failed");
      // Another server's game is none of this one's business.
      if (!isSound || !keys.some((key) => key.public_key === record.key.public_key)) return;
      for await (checked.log of findInLog(record, keys, this.signal)) {
        if (this.#checked.has(record)) redraw();
      }
    });
    return this.#asking;
  }
}
