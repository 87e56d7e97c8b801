// One game, from its lobby to its result, kept live by a stream.

import { loadCatalog } from "../api/catalog.mjs";
import { clientOf, get } from "../api/client.mjs";
import { keptOf } from "../api/kept-games.mjs";
import { ensurePlayer } from "../api/session.mjs";
import { castOf } from "../game/names.mjs";
import { outcomeOf } from "../game/outcome.mjs";
import { storyText } from "../game/story.mjs";
import { PushOffer } from "../notifications/offer.mjs";
import { readNoticesOf } from "../notifications/reading.mjs";
import { followSearch } from "../table/admission.mjs";
import { rewrittenView } from "../table/evidence-view.mjs";
import { Lobby } from "../table/lobby.mjs";
import { withMotion } from "../table/motion.mjs";
import { Playback } from "../table/playback.mjs";
import { askedOf } from "../table/prompt.mjs";
import { Rematch } from "../table/rematch.mjs";
import { resultView } from "../table/result.mjs";
import { Table } from "../table/table.mjs";
import { Turn } from "../table/turn.mjs";
import { Sequel } from "../tournaments/sequel.mjs";
import { announce, redraw, redrawEachSecond, reopen } from "../ui/screen.mjs";

const EVENTS_OF_HISTORY = 250;
const TURN_MOVES = ["play", "draw", "pass", "accept_draw", "choose_color"];

const isOver = (game) => game.status === "finished" || game.status === "cancelled";

export async function gameScreen({ id, signal }) {
  await ensurePlayer(signal);
  const [catalog, first] = await Promise.all([
    loadCatalog(signal),
    get(`/games/${id}`, { signal }),
  ]);
  const { past, later } = await historyOf(first, signal);
  const lobby = new Lobby(catalog, signal);
  await lobby.load(past.game);

  const playback = new Playback(past.game, onShown, signal);
  const turn = new Turn(playback);
  const table = new Table(turn, catalog, signal);
  const rematch = first.tournament ? new Sequel(first, signal) : new Rematch(id, signal);
  const [offer, readNotices] = [new PushOffer(signal), readNoticesOf(() => playback.game, signal)];
  let lastAsked;

  function onShown(beat) {
    const { game } = playback;
    const cast = castOf(game);
    turn.keepUp();
    withMotion(beat, cast.me, redraw);
    announce(storyText(beat, cast));
    const asked = turn.moves.length ? askedOf(turn, cast).join(". ") : null;
    if (asked !== lastAsked) announce((lastAsked = asked));
    readNotices();
    if (game.me && playback.allRead) clientOf(signal).evidence.keep(id, () => ({ seen: game.seq }));
  }

  function followOn(game) {
    const lostTable = game.status === "cancelled" && game.me && game.me.seat !== game.host;
    return lostTable && game.visibility === "public" ? followSearch(id, signal) : rematch.follow(game);
  }

  function stageView() {
    const { game } = playback;
    if (game.status === "waiting") return [offer.view(game), lobby.view(game, castOf(game))];
    if (isOver(game) && playback.caughtUp) return resultView(playback, castOf(game), rematch);
    return [offer.view(game), table.view(castOf(game))];
  }

  return {
    title() {
      const { game } = playback;
      if (isOver(game)) return outcomeOf(game, castOf(game));
      if (game.status === "waiting") return "Waiting for players";
      return game.turn === game.me?.seat ? "● Your turn" : `Round ${game.round}`;
    },

    view: () => [rewrittenView(id), stageView()],

    async run() {
      redrawEachSecond(signal);
      document.addEventListener("visibilitychange", () => (playback.away = true), { signal });
      playback.begin(past.events, lastSeen(past));
      onShown([]);
      if (first.tournament && !first.me) rematch.followMeanwhile();
      if (isOver(playback.game)) return followOn(playback.game);
      for await (const news of later) {
        // The server was restored from a backup, so what we have shown is no longer so.
        if (news.rewritten) return reopen();
        if (playback.game.me && !news.game.me) followSearch(id, signal);
        playback.receive(news);
        if (playback.away && !document.hidden) playback.lookUp();
        if (isOver(playback.game)) return followOn(playback.game);
      }
    },
  };
}

/** The latest events and all since what this player last saw, and then what is `later`. */
async function historyOf(game, signal) {
  async function read(after) {
    const later = clientOf(signal).follow(game.id, { after: Math.max(-1, after), signal });
    return { past: (await later.next()).value, later };
  }
  const latest = await read(game.seq - EVENTS_OF_HISTORY);
  const seen = lastSeen(latest.past);
  return game.status === "active" && seen + 1 < latest.past.events[0]?.seq ? read(seen) : latest;
}

/** A player has seen at least their own last move, even if that was on another device. */
function lastSeen({ events, game }) {
  const isMyMove = ({ proof: { move } }) =>
    move?.by === "player" && move.seat === game.me.seat && TURN_MOVES.includes(move.type);
  if (!game.me) return game.seq;
  return Math.max(keptOf(game.id).seen ?? -1, events.findLast(isMyMove)?.seq ?? -1);
}
