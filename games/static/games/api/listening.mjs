// @ts-check
// Keeps a screen live: by a stream where it can, and by plain requests between streams.

import { backoff, pause } from "./http.mjs";
import { stream } from "./stream.mjs";

const WAIT_SECONDS = 25;
const HIDDEN_SECONDS = 15;
const WITHOUT_STREAMS_SECONDS = 60;
// A stream that lasted this long was no failure, however it ended.
const STEADY_SECONDS = 10;
const GATHERING_MS = 50;

const now = () => performance.now() / 1000;

/**
 * Yields pages of news until `signal` ends the screen, or `read` is refused.
 * @param {object} source
 * @param {string} source.path The stream's route.
 * @param {() => string} source.lastId How far the screen has got.
 * @param {(wait?: number) => Promise<unknown>} source.read Asks for the same news in a request.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any, never>}
 */
export async function* listen({ path, lastId, read }, signal) {
  for (let failures = 0; ; ) {
    if (document.hidden) {
      // Over HTTP/1.1 all tabs share six connections, so this one holds none. It still asks now
      // and then, for its title to say whose turn it is. Being shown ends the pause.
      await pause(HIDDEN_SECONDS);
      yield await read();
      continue;
    }
    const began = now();
    const { unusable, retryAfter } = yield* stream(path, lastId(), signal);
    signal.throwIfAborted();
    if (document.hidden) continue;
    if (now() - began >= STEADY_SECONDS) failures = 0;
    if (!unusable) await pause(Math.max(retryAfter || 0, backoff(failures++)));
    // Only a plain request is believed. A stream does not say why it ended, or that the game was
    // restored from a backup.
    yield await read();
    const tryAgain = now() + WITHOUT_STREAMS_SECONDS;
    while (unusable && now() < tryAgain && !document.hidden) yield await read(WAIT_SECONDS);
  }
}

/**
 * Yields once for all that has piled up, so that a slow reader never works through a backlog.
 * @param {AsyncGenerator<unknown, never>} endless
 */
export async function* gathered(endless) {
  let next = endless.next();
  for (;;) {
    await next;
    const enough = new Promise((resolve) => setTimeout(resolve, GATHERING_MS));
    do next = endless.next();
    while (await Promise.race([enough, next]));
    yield;
  }
}
