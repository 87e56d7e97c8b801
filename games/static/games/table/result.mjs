// A game that is over.

import { COLORS } from "../game/cards.mjs";
import { endingOf } from "../game/ending.mjs";
import { outcomeOf, standInNote, winnersOf } from "../game/outcome.mjs";
import { ratedText } from "../game/rated.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { colorShape } from "./card-art.mjs";
import { storyView } from "./log.mjs";
import { scoresView } from "./scores.mjs";

const REASONS = {
  target_score: "The target score was reached.",
  max_rounds: "The last round has been played.",
  stalemate: "Three rounds in a row had no winner.",
  last_player: "Everyone else resigned.",
  only_bots: "The last person left, and bots do not play on alone.",
  abandoned: "Every person ran out of time, three times running.",
  time_limit: "The time limit was reached, so the hands were counted.",
  cancelled: "The host cancelled it.",
  host_left: "The host left.",
  everyone_left: "Everyone left the table.",
  stopped: "A moderator ended it.",
  expired: "It did not start in time.",
};

const CONFETTI = h(
  "div.confetti",
  { "aria-hidden": true },
  Array.from({ length: 36 }, (_, index) => {
    const vars = { across: (index * 61) % 100, late: (index * 37) % 23 };
    return h(`span.${COLORS[index % 4]}`, { vars }, colorShape(COLORS[index % 4]));
  }),
);

export function resultView({ game, told }, cast, rematch) {
  const { id, seats, end_reason: reason } = game;
  const winners = winnersOf(game);
  const played = game.status === "finished";
  // After a resignation, `last_round` is an earlier round, and not how the game ended.
  const round = game.last_round?.round === game.round ? game.last_round : null;
  const lastPlay =
    round?.reason === "went_out" && told.findLast((beat) => beat[0].type === "card_played");
  return page(
    ".narrow.result",
    winners.includes(cast.me) && CONFETTI,
    h(
      "div.centered",
      winners.length > 0 && h("span.trophy", icon("crown")),
      heading(h("bdi", outcomeOf(game, cast))),
      h(
        "p.muted",
        lastPlay && [storyView(lastPlay, cast), " "],
        endingOf(game, told.flat(), REASONS[reason]),
      ),
      played && h("p.hint", ratedText(game)),
      standInNote(game) && h("p.muted", standInNote(game)),
      h(
        "div.row",
        played && game.me && rematch.button(),
        played && h("a.button", { href: `#/games/${id}/replay` }, "Watch the replay"),
        h("a.button", { href: "#/" }, "My games"),
      ),
      rematch.news(),
    ),
    played && h("section.panel", scoresView(seats, cast, { round, winners })),
  );
}
