// @ts-check
// Requests. Each is repeated, under one Idempotency-Key, until it gets an answer.

import { randomHex } from "./hashing.mjs";
import { backoff, Line, throwIfAborted } from "./line.mjs";
import { Refusal } from "./refusal.mjs";

/**
 * @import {Crypto} from "./hashing.mjs"
 * @import {DeviceChange} from "./line.mjs"
 * @import {Answer, Given, RouteWith} from "./routes.js"
 */

/**
 * @typedef {object} Sending
 * @property {Record<string, string | number>} [path] The values of the route's `{names}`.
 * @property {Record<string, unknown>} [query]
 * @property {unknown} [body]
 * @property {AbortSignal} [signal]
 * @property {string} [key]
 * @property {string} [token]
 * @property {boolean} [asFile] Gives the answer's bytes.
 */

// A person should hear of a longer rate limit, rather than sit it out.
const LONGEST_LIMIT_SECONDS = 60;

/** One server, as this device reaches it. */
export class Server {
  #hooks;

  /**
   * @param {string} url Such as `https://uno.example.org`.
   * @param {object} [options]
   * @param {(url: string, init: any) => Promise<any>} [options.fetch]
   * @param {Crypto} [options.crypto]
   * @param {(isLost: boolean) => void} [options.onConnection] Called when `isLost` changes.
   * @param {(refusal: Refusal, token?: string) => void} [options.onRefusal] Called before one is thrown.
   */
  constructor(url, { fetch, crypto = globalThis.crypto, ...hooks } = {}) {
    // A bad address would pass for a network that is down, and be tried for ever.
    if (!/^\s*https?:\/\/\S+\s*$/i.test(url)) {
      throw new TypeError(`The server's address must begin with http:// or https://: ${url}`);
    }
    if (!crypto?.getRandomValues) {
      throw new TypeError("There is no crypto.getRandomValues here. Give one as `crypto`.");
    }
    const root = `${url.trim().replace(/(\/api\/v1)?\/*$/, "")}/api/v1`;
    /** This and `crypto` are for the package's own use. */
    this.line = new Line(root, fetch ?? ((to, init) => globalThis.fetch(to, init)));
    this.crypto = crypto;
    this.#hooks = hooks;
  }

  /** Whether the last request got no answer, and is being repeated. */
  get isLost() {
    return this.line.isLost;
  }

  /** Counts down by the server's clock, since the device's may be wrong. @param {string} time */
  secondsUntil(time) {
    return (Date.parse(time) - Date.now() - (this.line.clockOffset ?? 0)) / 1000;
  }

  /**
   * Says what became of the network or the app, so that the client need not find out by waiting.
   * @param {DeviceChange} change
   */
  tell(change) {
    this.line.tell(change);
  }

  /**
   * Calls a route that needs no token.
   * @template {RouteWith<{open: true}>} R
   * @param {R} route
   * @param {Given<R>} options
   * @returns {Promise<Answer<R>>}
   */
  call(route, ...options) {
    return this.request(route, /** @type {Sending} */ (options[0]));
  }

  /**
   * Does what `call` does, with no types, for a route that this package does not know.
   * @param {string} route
   * @param {Sending} [options]
   * @returns {Promise<any>}
   */
  async request(route, { path = {}, query = {}, body, signal, key, token, asFile } = {}) {
    const [method, template] = route.split(" ");
    const headers = {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body !== undefined && { "Content-Type": "application/json" }),
      ...(method === "POST" && { "Idempotency-Key": key ?? randomHex(16, this.crypto) }),
    };
    const init = { method, headers, body: JSON.stringify(body) };
    for (let attempt = 0; ; attempt++) {
      // A repeat does not wait, so that we learn at once that the server is back.
      const wait = attempt ? 0 : Number(query.wait ?? 0);
      const address = addressOf(template, path, { ...query, wait: wait || undefined });
      const reply = await this.line.send(address, init, { wait, signal, asFile });
      throwIfAborted(signal);
      // Proxies and sleeping phones cut long polls, which is no cause for alarm.
      if (!reply && wait) continue;
      const isLimited =
        reply?.status === 429 && ("wait" in query || reply.retryAfter <= LONGEST_LIMIT_SECONDS);
      const isFinal = reply && reply.status < 500 && reply.status !== 408 && !isLimited;
      this.#setLost(!isFinal);
      if (!isFinal) {
        await this.line.pause(Math.max(reply?.retryAfter ?? 0, backoff(attempt)), signal);
        continue;
      }
      if (reply.status < 400) return reply.body;
      const refusal = new Refusal(reply.status, reply.body ?? {});
      this.#hooks.onRefusal?.(refusal, token);
      throw refusal;
    }
  }

  /** @param {boolean} isLost */
  #setLost(isLost) {
    if (this.line.isLost === isLost) return;
    this.line.tell(isLost ? "lost" : "found");
    this.#hooks.onConnection?.(isLost);
  }
}

/** @param {string} template @param {Record<string, unknown>} path @param {object} query */
function addressOf(template, path, query) {
  const filled = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(`${path[name]}`));
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return pairs.length ? `${filled}${filled.includes("?") ? "&" : "?"}${pairs.join("&")}` : filled;
}
