// @ts-check
// Catching up and waiting, which are the same after a second or a week offline.

import { standingReceipts } from "./evidence.mjs";
import { listen } from "./listening.mjs";
import { prepareDeal, showPromise } from "./promises.mjs";
import { Witness } from "./witness.mjs";

/**
 * @import {Client} from "./client.mjs"
 * @import {Changes, Event, Game} from "./schema.js"
 */

/**
 * @typedef {object} News
 * @property {Event[]} events Those since the last news, once and in order. There may be none.
 * @property {Game} game As they left it.
 * @property {boolean} rewritten The server no longer has the history that it gave before.
 */

const INCLUDE = "game,proof";
const MOST_PER_PAGE = 1000;

/**
 * @param {Client} client
 * @param {string} id
 * @param {{after?: number, signal?: AbortSignal}} options
 * @returns {AsyncGenerator<News, void>}
 */
export async function* newsOfGame(client, id, { after, signal }) {
  const path = { game_id: id };
  let seq = after ?? (await client.call("GET /games/{game_id}", { path, signal })).seq;

  /** @param {number} from @param {number} wait */
  async function readAfter(from, wait = 0) {
    /** @type {Event[]} */
    const events = [];
    for (;;) {
      const after = events[events.length - 1]?.seq ?? Math.max(-1, from);
      const query = { after, limit: MOST_PER_PAGE, include: INCLUDE, wait };
      const page = await client.call("GET /games/{game_id}/events", { path, query, signal });
      events.push(...page.events);
      const game = /** @type {Game} */ (page.game);
      if (!page.has_more) return { events, game, has_more: false, rewound: game.seq < seq };
    }
  }

  async function* pages() {
    const held = standingReceipts(await client.evidence.of(id));
    const first = await readAfter(Math.min(seq, ...held.map((it) => it.seq - 1)));
    await prepareDeal(client, first.game, signal);
    yield first;
    const source = {
      path: `/games/${encodeURIComponent(id)}/stream?include=${INCLUDE}`,
      lastId: () => String(seq),
      read: (/** @type {number | undefined} */ wait) => readAfter(seq, wait),
    };
    for await (const page of listen(client, source, signal)) {
      // With more to come, the page's game is ahead of its events.
      if (page.has_more) yield await readAfter(seq);
      // That read may have gone past what the stream has yet to bring.
      else if (page.rewound || page.game.seq >= seq) yield page;
    }
  }

  const witness = new Witness(client, readAfter);
  for await (const { events, game, rewound } of pages()) {
    const rewritten = (await witness.hear({ events, game })) || Boolean(rewound);
    await showPromise(client, game, signal);
    const unheard = events.filter((event) => event.seq > seq);
    seq = game.seq;
    yield { events: unheard, game, rewritten };
    if (game.status === "finished" || game.status === "cancelled") return;
  }
}

/**
 * @param {Client} client
 * @param {{cursor?: string, signal?: AbortSignal}} options
 * @returns {AsyncGenerator<Changes, void>}
 */
export async function* changesToGames(client, { cursor, signal }) {
  const read = (/** @type {number} */ wait = 0) =>
    client.call("GET /me/changes", { query: { cursor, wait }, signal });
  if (!cursor) {
    const all = await read();
    cursor = all.cursor;
    yield all;
  }
  const source = { path: "/me/stream", lastId: () => `${cursor}`, read };
  for await (const changes of listen(client, source, signal)) {
    cursor = changes.cursor;
    if (changes.games.length || changes.gone.length) yield changes;
  }
}
