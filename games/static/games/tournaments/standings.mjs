// @ts-check
// The standings, with each part of a rank and the formula behind it.

import { player } from "../api/session.mjs";
import { h } from "../ui/dom.mjs";
import { profileLink } from "../ui/people.mjs";
import { pointsText, roundName } from "./words.mjs";

/** @import {Entrant, RoundResult, Tournament} from "../client/schema.js" */

const FORMULA = [
  "Points in a round = 100 × (the players you placed above + half of those you tied with) ÷ the others at your table.",
  "A bye scores 50, as does a game that a moderator stopped. You score 0 if you let a turn run out and never moved, or were not seated.",
  "Equal points are parted by wins, and then by the mean points of the opponents whom you met.",
];

/** @param {RoundResult | undefined} result @param {Tournament} tournament */
function resultView(result, tournament) {
  if (!result) return "–";
  if (!result.game) return "Bye";
  const { round, place, points, absent } = result;
  const score = round > tournament.rounds ? `Place ${place ?? "–"}` : pointsText(points ?? 0);
  const text = points === null ? "Playing" : absent ? "Absent" : score;
  return h("a", { href: `#/games/${result.game}` }, text);
}

/** @param {Entrant} standing */
export const entrantView = ({ player: who, withdrawn }) => [
  who ? profileLink(who) : h("span.muted", "A deleted account"),
  withdrawn && h("span.hint", "Withdrawn"),
];

/** @param {Entrant[]} standings @param {Tournament} tournament */
export function standingsView(standings, tournament) {
  const rounds = Array.from({ length: tournament.round }, (_, index) => index + 1);
  const heads = ["Points", "Wins", "Opponents", ...rounds.map((it) => roundName(it, tournament))];

  /** @param {Entrant} it */
  const rowView = (it) =>
    h(
      "tr",
      { key: it.player?.id, class: it.player?.id === player()?.id && "mine" },
      h("td", it.rank),
      h("th", { scope: "row" }, entrantView(it)),
      h("td", h("b", pointsText(it.points))),
      h("td", it.wins),
      h("td", pointsText(it.opponents_points)),
      rounds.map((round) => {
        const result = it.rounds.find((each) => each.round === round);
        return h("td", resultView(result, tournament));
      }),
    );

  const titles = ["Rank", "Player", ...heads].map((it) => h("th", { scope: "col" }, it));
  return h(
    "div.standings",
    { tabindex: 0, role: "group", "aria-label": "The standings, which scroll sideways" },
    h("table", h("thead", h("tr", titles)), h("tbody", standings.map(rowView))),
  );
}

/** @param {Tournament} tournament */
export const formulaView = ({ final }) => [
  FORMULA.map((it) => h("p.hint", it)),
  final && h("p.hint", "The final gives no points. Its places are the top ranks."),
];
