// Catching up and waiting, which are the same request after a second or a week offline.

import { get } from "./http.mjs";
import { gathered, listen } from "./listening.mjs";

/** Every event after `after`, and the game as the last of them left it. */
export async function eventsAfter(gameId, after, { signal, wait = 0 }) {
  const events = [];
  for (;;) {
    const query = `after=${events.at(-1)?.seq ?? after}&limit=1000&include=game,proof`;
    const page = await get(`/games/${gameId}/events?${query}`, { signal, wait });
    events.push(...page.events);
    if (!page.has_more) return { events, game: page.game };
  }
}

/** Yields a game's events, with the game as they left it. `seq()` is the last that we have. */
export async function* newsOfGame(gameId, seq, signal) {
  async function read(wait) {
    const after = seq();
    const news = await eventsAfter(gameId, after, { signal, wait });
    return { ...news, rewound: news.game.seq < after };
  }
  const path = `/games/${gameId}/stream?include=game,proof`;
  for await (const news of listen({ path, lastId: () => String(seq()), read }, signal)) {
    // With more to come, the page's game is ahead of its events.
    yield news.has_more ? await read() : news;
  }
}

/** Yields when any of my games has changed since it last did. With no cursor, also at once. */
export async function* changesToMyGames(signal, cursor) {
  if (!cursor) {
    ({ cursor } = await get("/me/changes", { signal }));
    yield;
  }
  const read = (wait) => get(`/me/changes?cursor=${encodeURIComponent(cursor)}`, { signal, wait });
  async function* each() {
    const source = { path: "/me/stream", lastId: () => cursor, read };
    for await (const changes of listen(source, signal)) {
      cursor = changes.cursor;
      if (changes.games.length || changes.gone?.length) yield;
    }
  }
  yield* gathered(each());
}
