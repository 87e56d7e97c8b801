// @ts-check
// Checks records for one screen. Only whose key it is needs the server, so nothing waits for that.

import { keptOf } from "../api/evidence.mjs";
import { get, Refusal } from "../api/http.mjs";
import { checkRecord } from "../checker.mjs";
import { redraw } from "../ui/screen.mjs";
import { verdictOf } from "./verdict.mjs";

// Long enough that a server which is there seldom changes a verdict that has been shown.
const KEYS_MS = 1500;

export class Auditor {
  /** @type {import("./verdict.mjs").Server} */
  #server = { host: location.host, keys: null };
  /** @type {WeakMap<object, {found: any, kept: object}>} */
  #checked = new WeakMap();
  /** @type {Promise<unknown> | undefined} */
  #asked;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {any} record */
  async check(record) {
    if (this.#checked.has(record)) return;
    this.#asked ??= Promise.race([this.#ask(), new Promise((done) => setTimeout(done, KEYS_MS))]);
    const found = globalThis.crypto?.subtle ? (await checkRecord(record)).checks : null;
    await this.#asked;
    this.#checked.set(record, { found, kept: keptOf(record.game) });
  }

  /** Null until it has been checked. @param {object} record */
  verdictOn(record) {
    const checked = this.#checked.get(record);
    return checked ? verdictOf(record, checked.found, this.#server, checked.kept) : null;
  }

  async #ask() {
    try {
      this.#server.keys = (await get("/keys", { signal: this.signal, open: true })).keys;
      redraw();
    } catch (error) {
      if (!(error instanceof Refusal || this.signal.aborted)) throw error;
    }
  }
}
