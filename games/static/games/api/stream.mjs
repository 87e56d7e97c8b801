// @ts-check
// One stream of Server-Sent Events. It is read with fetch, since EventSource cannot send a token.

import { setClock } from "./clock.mjs";
import { ANSWER_SECONDS, tokenFor } from "./http.mjs";

// The server sends at least a comment every 15 seconds.
const SILENT_SECONDS = 30;

/**
 * @typedef {object} Ending
 * @property {boolean} [unusable] Streams do not get through, so another would fare no better.
 * @property {number} [retryAfter] The seconds that the server asked us to wait.
 */

/**
 * Yields each message's JSON, until the stream ends, breaks or goes silent, or the tab is hidden.
 * @param {string} path
 * @param {string} lastId
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<unknown, Ending>}
 */
export async function* stream(path, lastId, signal) {
  signal.throwIfAborted();
  const open = new AbortController();
  const close = () => open.abort();
  const meanwhile = { signal: open.signal };
  signal.addEventListener("abort", close, meanwhile);
  addEventListener("offline", close, meanwhile);
  document.addEventListener("visibilitychange", close, meanwhile);
  let [heard, silent] = [false, false];

  /**
   * @template T
   * @param {Promise<T>} arrival
   */
  function inTime(arrival) {
    const giveUp = () => {
      silent = true;
      close();
    };
    const timer = setTimeout(giveUp, (heard ? SILENT_SECONDS : ANSWER_SECONDS) * 1000);
    return arrival.finally(() => clearTimeout(timer));
  }

  try {
    const sent = { Authorization: `Bearer ${tokenFor(signal)}`, "Last-Event-ID": lastId };
    const { status, headers, body } = await inTime(
      fetch(`/api/v1${path}`, { headers: sent, cache: "no-store", signal: open.signal }),
    );
    setClock(headers.get("Date"));
    if (status === 429 || status >= 500) return { retryAfter: Number(headers.get("Retry-After")) };
    if (!body || !headers.get("Content-Type")?.startsWith("text/event-stream")) {
      return { unusable: true };
    }
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const { done, value } = await inTime(reader.read());
      if (done) return {};
      heard = true;
      const messages = (unfinished + value).split("\n\n");
      unfinished = messages.pop() ?? "";
      for (const message of messages) {
        // This server puts a message's JSON on one line, and a comment has none.
        const data = message.split("\n").find((line) => line.startsWith("data:"));
        if (data) yield JSON.parse(data.slice("data:".length));
      }
    }
  } catch {
    // The server writes at once, so if nothing ever came, a proxy may be holding it back.
    return { unusable: silent && !heard };
  } finally {
    close();
  }
}
