// @ts-check
// Keeps up with the server: by a stream where it can, and by plain requests between streams.

import { backoff, throwIfAborted } from "./line.mjs";
import { stream } from "./stream.mjs";

/** @import {Client} from "./client.mjs" */

const WAIT_SECONDS = 25;
const HIDDEN_SECONDS = 15;
const WITHOUT_STREAMS_SECONDS = 60;
// A stream that lasted this long, or brought news, was no failure, however it ended.
const STEADY_SECONDS = 10;

const now = () => performance.now() / 1000;

/**
 * Yields pages of news until `signal` ends it, or `read` is refused.
 * @template Page
 * @param {Client} client
 * @param {object} source
 * @param {string} source.path The stream's address.
 * @param {() => string} source.lastId How far the listener has got.
 * @param {(wait?: number) => Promise<Page>} source.read Asks for the same news in a request.
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Page, never>}
 */
export async function* listen({ server: { line }, session }, { path, lastId, read }, signal) {
  for (let failures = 0; ; ) {
    if (line.isHidden) {
      // Over HTTP/1.1 a browser's tabs share six connections, so a hidden one holds none.
      await line.pause(HIDDEN_SECONDS, signal);
      yield await read();
      continue;
    }
    if (!line.canStream) {
      yield await read(WAIT_SECONDS);
      continue;
    }
    const [began, from] = [now(), lastId()];
    const headers = { Authorization: `Bearer ${session.token}`, "Last-Event-ID": from };
    const { unusable, retryAfter } = yield* stream(line, path, headers, signal);
    throwIfAborted(signal);
    if (line.isHidden) continue;
    if (now() - began >= STEADY_SECONDS || lastId() !== from) failures = 0;
    if (!unusable) await line.pause(Math.max(retryAfter || 0, backoff(failures++)), signal);
    // Only a plain request is believed. A stream does not say why it ended, or that the game was
    // restored from a backup.
    yield await read();
    const tryAgain = now() + WITHOUT_STREAMS_SECONDS;
    while (unusable && now() < tryAgain && !line.isHidden) yield await read(WAIT_SECONDS);
  }
}
