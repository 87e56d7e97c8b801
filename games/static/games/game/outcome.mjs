// @ts-check
// A result in words and in order. Who won and who came where is the server's to say.

import { listed } from "../ui/words.mjs";

/**
 * @typedef {object} Seat
 * @property {number} score
 * @property {string} [state]
 * @property {number | null} [place]
 * @property {string | null} [outcome]
 * @property {number | null} [rating_before]
 * @property {number | null} [rating_after]
 */
/** @typedef {{status: string, winners: number[], seats: Seat[]}} Game */
/** @typedef {{names: string[], me: number | null}} Cast */

/** @param {Game} game */
export const winnersOf = ({ winners, seats }) =>
  winners.filter((seat) => seats[seat].outcome === "won");

/** The seats that came first through a stand-in, which wins nothing. @param {Game} game */
const stoodInFor = ({ winners, seats }) => winners.filter((seat) => seats[seat].outcome === "lost");

/** @param {Game} game @param {Cast} cast */
export function outcomeOf(game, { names, me }) {
  if (game.status === "cancelled") return "Cancelled";
  const [winners, absent] = [winnersOf(game), stoodInFor(game)];
  if (winners.some((seat) => seat === me)) return "You won!";
  if (winners.length) return `${listed(winners.map((seat) => names[seat]))} won`;
  if (!absent.length) return "Nobody won";
  return `A bot finished for ${listed(absent.map((seat) => (seat === me ? "you" : names[seat])))}`;
}

/** @param {Game} game */
export const standInNote = (game) =>
  stoodInFor(game).length > 0 &&
  "What a bot wins for someone who is away counts as a loss for them, and as a win for nobody.";

/**
 * The seats' numbers, the best first: by place, and until there is one by the totals.
 * @param {Seat[]} seats @param {{scoring: string}} rules
 */
export function inOrder(seats, { scoring }) {
  const sign = scoring === "lowest" ? 1 : -1;
  /** @param {Seat} seat */
  const rank = ({ place, state }) => place ?? Number(state === "resigned");
  /** @param {Seat} a @param {Seat} b */
  const compare = (a, b) => rank(a) - rank(b) || sign * (a.score - b.score);
  return [...seats.keys()].sort((a, b) => compare(seats[a], seats[b]));
}

/** Such as "Rating 13.4 (+1.2)". @param {Seat} seat */
export function ratingText({ rating_before: before = null, rating_after: after = null }) {
  if (before === null || after === null) return null;
  const change = (after - before).toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return `Rating ${after.toFixed(1)} (${after === before ? "unchanged" : change})`;
}
