// @ts-check
// One stream of Server-Sent Events. It is read with fetch, since EventSource cannot send a token.

import { ANSWER_SECONDS, throwIfAborted } from "./line.mjs";

/** @import {Line} from "./line.mjs" */

// The server sends at least a comment every 15 seconds.
const SILENT_SECONDS = 30;

/**
 * @typedef {object} Ending
 * @property {boolean} [unusable] Streams do not get through, so another would fare no better.
 * @property {number} [retryAfter] The seconds that the server asked us to wait.
 */

/**
 * Yields each message's JSON, until the stream ends, breaks or goes silent, or the app is hidden.
 * @param {Line} line
 * @param {string} path
 * @param {Record<string, string>} sent The request's headers.
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any, Ending>}
 */
export async function* stream(line, path, sent, signal) {
  throwIfAborted(signal);
  const open = new AbortController();
  const close = () => open.abort();
  const forget = line.endOn(["offline", "hidden", "shown"], signal, close);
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
    const opening = line.open(path, { headers: sent, signal: open.signal });
    const { status, headers, body } = await inTime(opening);
    if (status === 429 || status >= 500) return { retryAfter: Number(headers.get("Retry-After")) };
    if (!body || !headers.get("Content-Type")?.startsWith("text/event-stream")) {
      return { unusable: true };
    }
    const [reader, decoder] = [body.getReader(), new TextDecoder()];
    let unfinished = "";
    for (;;) {
      const { done, value } = await inTime(reader.read());
      if (done) return {};
      heard = true;
      const messages = (unfinished + decoder.decode(value, { stream: true })).split("\n\n");
      unfinished = messages.pop() ?? "";
      for (const message of messages) {
        // This server puts a message's JSON on one line, and a comment has none.
        const data = message.split("\n").find((it) => it.startsWith("data:"));
        if (data) yield JSON.parse(data.slice("data:".length));
      }
    }
  } catch {
    // The server writes at once, so if nothing ever came, a proxy may be holding it back.
    return { unusable: silent && !heard };
  } finally {
    forget();
    close();
  }
}
