// Catching up and waiting, which are the same request after a second or a week offline.

import { get } from "./http.mjs";

const WAIT_SECONDS = 25;

/** Every event after `after`, and the game as the last of them left it. */
export async function eventsAfter(gameId, after, { signal, wait }) {
  const events = [];
  for (;;) {
    const query = `after=${events.at(-1)?.seq ?? after}&limit=1000&include=game`;
    const page = await get(`/games/${gameId}/events?${query}`, { signal, wait });
    events.push(...page.events);
    if (!page.has_more) return { events, game: page.game };
  }
}

export const nextEvents = (gameId, after, signal) =>
  eventsAfter(gameId, after, { signal, wait: WAIT_SECONDS });

/** Yields at once, and then each time that one of my games has changed. */
export async function* changesToMyGames(signal) {
  let { cursor } = await get("/me/changes", { signal });
  yield;
  for (;;) {
    const path = `/me/changes?cursor=${encodeURIComponent(cursor)}`;
    const changes = await get(path, { signal, wait: WAIT_SECONDS });
    cursor = changes.cursor;
    if (changes.games.length) yield;
  }
}
