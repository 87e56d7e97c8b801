// Games as rows.

import { castOf } from "../game/names.mjs";
import { goalOf } from "../game/rules.mjs";
import { cardBack, cardView } from "../table/card-art.mjs";
import { clockView } from "../table/prompt.mjs";
import { outcomeOf } from "../table/result.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { counted, duration, listed } from "../ui/words.mjs";

const isDue = (game) => game.me && game.turn === game.me.seat && game.turn_deadline;

function groupOf(game) {
  if (isDue(game)) return "Your turn";
  return { active: "In play", waiting: "Waiting for players" }[game.status] ?? "Finished";
}

/** The server lists them by urgency, so the groups come in that order. */
export function myGamesView(games) {
  if (!games.length)
    return h("p.muted.centered", "You have no games yet. They will be listed here.");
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

function rowOf(game) {
  const cast = castOf(game);
  const others = game.seats.filter(({ seat, state }) => seat !== cast.me && state !== "open");
  const names = listed(others.map(({ seat }) => cast.names[seat])) || "Only you so far";
  return h(
    "a",
    { href: `#/games/${game.id}`, class: isDue(game) && "due" },
    game.top_card ? cardView(game.top_card, game.rules, { "aria-hidden": true }) : cardBack(),
    h(
      "span.summary",
      h("bdi", names),
      h("span.hint", `${stateOf(game, cast)} · ${goalOf(game.rules)}`),
    ),
    isDue(game) ? clockView(game.turn_deadline) : icon("next"),
  );
}

function stateOf(game, cast) {
  if (game.status === "waiting") {
    const open = game.seats.filter((seat) => seat.state === "open").length;
    return `${counted(open, "open seat")} · ${duration(game.rules.turn_seconds)} a turn`;
  }
  if (game.status !== "active") return outcomeOf(game, cast);
  const { state } = game.seats[cast.me];
  if (state === "away") return "A bot is playing for you";
  if (state === "resigned") return "You resigned";
  return isDue(game)
    ? `You hold ${counted(game.me.hand.length, "card")}`
    : `${cast.names[game.turn]} to play`;
}
