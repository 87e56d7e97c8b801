// @ts-check
// The state of the line to a server, and single tries over it. React Native lacks the newer parts
// of AbortSignal and EventTarget, so none is used in this package.

/** @typedef {"online" | "offline" | "shown" | "hidden"} DeviceChange */
/** @typedef {DeviceChange | "lost" | "found"} Change */
/** @typedef {{status: number, body: any, retryAfter: number}} Reply */

export const ANSWER_SECONDS = 12;
const LONGEST_PAUSE_SECONDS = 8;

/** @param {number} attempt */
export const backoff = (attempt) =>
  Math.min(0.5 * 1.5 ** attempt, LONGEST_PAUSE_SECONDS) * (0.75 + Math.random() / 2);

/** @param {AbortSignal} [signal] */
export function throwIfAborted(signal) {
  if (!signal?.aborted) return;
  throw signal.reason ?? Object.assign(new Error("It was aborted."), { name: "AbortError" });
}

export class Line {
  isLost = false;
  isHidden = false;
  /** Whether `fetch` gives an answer's body as it arrives. */
  canStream = true;
  /** The server's clock less the device's, which may be hours out. @type {number | null} */
  clockOffset = null;
  /** @type {Set<(change: Change) => void>} */
  #listeners = new Set();
  #root;
  #fetch;

  /** @param {string} root @param {(url: string, init: any) => Promise<any>} fetch */
  constructor(root, fetch) {
    this.#root = root;
    this.#fetch = fetch;
  }

  /** @param {Change} change */
  tell(change) {
    if (change === "hidden" || change === "shown") this.isHidden = change === "hidden";
    if (change === "lost" || change === "found") this.isLost = change === "lost";
    for (const listener of [...this.#listeners]) listener(change);
  }

  /**
   * Calls `end` on any of these changes or on `signal`, until the function that it gives is called.
   * @param {Change[]} changes @param {AbortSignal | undefined} signal @param {() => void} end
   */
  endOn(changes, signal, end) {
    const listener = (/** @type {Change} */ change) => changes.includes(change) && end();
    this.#listeners.add(listener);
    signal?.addEventListener("abort", end);
    return () => {
      this.#listeners.delete(listener);
      signal?.removeEventListener("abort", end);
    };
  }

  /**
   * Waits, but ends early when the network, the server or the player comes back.
   * @param {number} seconds @param {AbortSignal} [signal]
   * @returns {Promise<void>}
   */
  pause(seconds, signal) {
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        forget();
        resolve();
      };
      const timer = setTimeout(end, signal?.aborted ? 0 : seconds * 1000);
      const forget = this.endOn(["online", "found", "shown"], signal, end);
    });
  }

  /** @param {string} path @param {RequestInit} init @returns {Promise<Response>} */
  async open(path, init) {
    // A browser's `fetch` refuses to be called as a method.
    const fetch = this.#fetch;
    const response = await fetch(`${this.#root}${path}`, { ...init, cache: "no-store" });
    const seen = Date.parse(response.headers.get("Date")) - Date.now();
    // The header is rounded down and takes time to arrive, so the highest reading is the truest.
    // One far below it means that a clock was reset.
    const known = this.clockOffset ?? -Infinity;
    if (seen > known || seen < known - 3000) this.clockOffset = seen;
    return response;
  }

  /**
   * Tries once, and gives null if no whole answer came.
   * @param {string} path
   * @param {RequestInit} init
   * @param {{wait?: number, signal?: AbortSignal, asFile?: boolean}} [options]
   * @returns {Promise<Reply | null>}
   */
  async send(path, init, { wait = 0, signal, asFile } = {}) {
    throwIfAborted(signal);
    const sending = new AbortController();
    const giveUp = () => sending.abort();
    const timer = setTimeout(giveUp, (wait + ANSWER_SECONDS) * 1000);
    // A socket from before the network changed, or the phone slept, may never say that it is dead.
    const forget = this.endOn(wait ? ["offline", "shown"] : ["offline"], signal, giveUp);
    try {
      const response = await this.open(path, { ...init, signal: sending.signal });
      const { status, headers } = response;
      const type = headers.get("Content-Type") ?? "";
      const isJson = type.includes("json") && status !== 204;
      const isFile = asFile && response.ok && !type.includes("html");
      // A Wi-Fi network's sign-in page is no answer.
      if (status === 200 && !isJson && !isFile) return null;
      // The body is not touched, since some kinds of `fetch` would begin to stream it.
      this.canStream = "body" in response;
      const body = isFile ? await response.blob() : isJson ? await response.json() : null;
      return { status, body, retryAfter: Number(headers.get("Retry-After")) || 0 };
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
      forget();
      // A body that was not read would keep its connection.
      giveUp();
    }
  }
}
