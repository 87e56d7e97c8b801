// Games as rows. Each is a short row of the API's, an invitation, or a whole Game that is over.

import { cardName } from "../game/cards.mjs";
import { castOf, markedName } from "../game/names.mjs";
import { outcomeOf } from "../game/outcome.mjs";
import { goalOf } from "../game/rules.mjs";
import { cardBack, cardView } from "../table/card-art.mjs";
import { clockView } from "../table/prompt.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { counted, dayOf, duration, listed } from "../ui/words.mjs";

const DID = {
  draw: "drew",
  pass: "drew",
  accept_draw: "took the cards",
  challenge: "challenged",
  timeout: "ran out of time",
  resign: "resigned",
};

export const isDue = (game) => game.my_turn || game.my_deal;

function groupOf(game) {
  if (isDue(game)) return "Your turn";
  return game.status === "active" ? "In play" : "Waiting for players";
}

/** The server lists them by urgency, so the groups come in that order. */
export function myGamesView(games) {
  return [...new Set(games.map(groupOf))].map((group) =>
    gameList(
      group,
      games.filter((game) => groupOf(game) === group),
    ),
  );
}

export const gameList = (title, games, extraOf) =>
  games.length > 0 &&
  h(
    "section.games",
    { key: title, "aria-label": title },
    h("h2", title),
    h(
      "ul",
      games.map((game) => h("li", { key: game.id }, rowOf(game), extraOf?.(game))),
    ),
  );

const alone = ({ me }) => (me === null ? "Nobody yet" : "Only you so far");

function rowOf(game) {
  const seats = game.seats.map((it) => ({
    player: it.username && { username: it.username, bot: it.bot_account },
    ...it,
  }));
  const cast = { ...castOf({ ...game, seats }), me: game.my_seat ?? game.me?.seat ?? null };
  const others = game.seats.filter(({ seat, state }) => seat !== cast.me && state !== "open");
  const names = listed(others.map(({ seat }) => cast.names[seat])) || alone(cast);
  return h(
    "a",
    { href: `#/games/${game.id}`, class: isDue(game) && "due" },
    game.top_card ? cardView(game.top_card, game.rules, { "aria-hidden": true }) : cardBack(),
    h(
      "span.summary",
      h("bdi", game.name ?? names),
      game.name && h("bdi.hint", names),
      h("span.hint", `${stateOf(game, cast)} · ${goalOf(game.rules)}`),
    ),
    game.my_turn ? clockView(game.act_by) : icon("next"),
  );
}

function stateOf(game, cast) {
  if (game.my_deal) return "The table is full, so deal";
  if (game.sender) {
    const asks = game.rematch_of ? "offers a rematch" : "invites you";
    return `${markedName(game.sender)} ${asks}${game.will_be_rated ? " · Rated" : ""} · ${duration(game.rules.turn_seconds)} a turn`;
  }
  if (game.status === "waiting") {
    const open = game.seats.filter((seat) => seat.state === "open").length;
    if (!open) return "Waiting for the deal";
    return `${counted(open, "open seat")} · ${duration(game.rules.turn_seconds)} a turn`;
  }
  if (game.status !== "active") return `${outcomeOf(game, cast)} · ${dayOf(game.updated_at)}`;
  const { state, card_count: held } = game.seats[cast.me] ?? {};
  if (state === "away") return "A bot is playing for you";
  if (state === "resigned") return "You resigned";
  const now = game.my_turn
    ? `You hold ${counted(held, "card")}`
    : `${cast.names[game.turn]} to play`;
  return [now, lastMoveText(game.last_move, cast)].filter(Boolean).join(" · ");
}

function lastMoveText(move, { names, me }) {
  const did = move?.card ? `played ${cardName(move.card)}` : DID[move?.type];
  return did && `${move.seat === me ? "You" : names[move.seat]} ${did}`;
}
