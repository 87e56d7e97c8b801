// @ts-check
// Roughly how long a game will take, from the catalog's simulated figures.

import { counted, duration } from "../ui/words.mjs";

/** @typedef {"turns_per_round" | "rounds_to_500" | "rounds_to_500_lowest"} Figure */
/** @typedef {Record<Figure | "seats" | "hand_size", number>} Length */
/**
 * @typedef {{hand_size: number, scoring: string, target_score: number, turn_seconds: number,
 *   max_rounds?: number | null, vacations?: boolean, time_limit_seconds?: number | null}} Rules
 */

const SECONDS_AT_THE_TABLE = 8;
// With longer than this for a turn, people put the game down between their turns.
const LONGEST_LIVE_TURN = 3600;
/** @type {[string, number][]} */
const SPANS = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["day", 86400],
  ["hour", 3600],
];

/** @param {number} seconds */
function roughly(seconds) {
  const [unit, size] = SPANS.find(([, it]) => seconds >= 1.75 * it) ?? ["minute", 60];
  const step = seconds / size > 30 ? 10 : 1;
  return counted(Math.max(1, Math.round(seconds / size / step) * step), unit);
}

/** The turns of all the seats. @param {Length[]} lengths @param {Rules} rules @param {number} seats */
function turnsIn(lengths, rules, seats) {
  const rows = lengths.filter((it) => it.seats === seats);
  // Between the two measured hand sizes around this one, or beyond the nearest two.
  const above = rows.findIndex((it, index) => index > 0 && it.hand_size >= rules.hand_size);
  const [low, high] = above < 0 ? rows.slice(-2) : rows.slice(above - 1);
  const share =
    Math.log(rules.hand_size / low.hand_size) / Math.log(high.hand_size / low.hand_size);
  const figure = (/** @type {Figure} */ name) => low[name] * (high[name] / low[name]) ** share;
  const to500 = figure(rules.scoring === "lowest" ? "rounds_to_500_lowest" : "rounds_to_500");
  const rounds = Math.max(1, 1 + ((to500 - 1) * rules.target_score) / 500);
  return Math.min(rounds, rules.max_rounds ?? rounds) * figure("turns_per_round");
}

/**
 * @param {Length[]} lengths @param {Rules} rules @param {number} seats
 * @param {number} people Bots take no time.
 */
export function lengthText(lengths, rules, seats, people) {
  const turns = (turnsIn(lengths, rules, seats) * people) / seats;
  const limit = rules.time_limit_seconds;
  const at = (/** @type {number} */ pace) => roughly(Math.min(turns * pace, limit ?? Infinity));
  const live = `About ${at(Math.min(SECONDS_AT_THE_TABLE, rules.turn_seconds))}`;
  const slow = rules.turn_seconds / 4;
  return [
    people > 1 && rules.turn_seconds > LONGEST_LIVE_TURN
      ? `${live} if everyone stays at the table, or ${at(slow)} if a turn takes ${roughly(slow)}.`
      : `${live}.`,
    limit && `It ends ${duration(limit)} after the deal at the latest.`,
    limit && rules.vacations && "A vacation can put that off.",
  ]
    .filter(Boolean)
    .join(" ");
}
