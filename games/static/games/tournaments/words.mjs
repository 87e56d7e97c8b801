// @ts-check
// A tournament's format and its state, in words.

import { secondsUntil } from "../api/client.mjs";
import { counted, duration, momentOf, timeLeft } from "../ui/words.mjs";

/** @import {Tournament} from "../client/schema.js" */
/** @typedef {Pick<Tournament, "rounds" | "round_seconds" | "final" | "keep_schedule">} Format */

const ENDINGS = new Map([
  ["too_few_entrants", "it had fewer than two entrants"],
  ["organiser_gone", "its organiser is gone"],
  ["expired", "it was never started"],
]);

/** @param {number} round @param {{rounds: number}} tournament */
export const roundName = (round, { rounds }) => (round > rounds ? "Final" : `Round ${round}`);

/** @param {number} points */
export const pointsText = (points) => points.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {Tournament} tournament */
export const formatText = ({ rounds, final, table_size: size }) =>
  `${counted(rounds, "round")}${final ? " and a final" : ""}, at tables of up to ${size}`;

/** @param {Format} format */
export function lengthOf({ rounds, final, round_seconds: seconds, keep_schedule: isSteady }) {
  const whole = duration((rounds + Number(final)) * seconds);
  const pace = isSteady ? `every ${duration(seconds)}` : "as soon as the one before has ended";
  return `It takes at most ${whole}. A round begins ${pace}.`;
}

/** @param {string} time */
const whenText = (time) => `in ${timeLeft(secondsUntil(time))}, on ${momentOf(time)}`;

/** @param {Tournament} tournament */
export function stateText(tournament) {
  const { status, round, rounds, next_round_at: next } = tournament;
  const why = ENDINGS.get(tournament.end_reason ?? "");
  if (status === "finished") return why ? `Ended early, as ${why}` : "Finished";
  if (status === "cancelled") return why ? `Cancelled, as ${why}` : "Cancelled";
  if (status === "waiting") return next ? `Starts ${whenText(next)}` : "Waiting for the organiser";
  if (!round) return "Seating the first round";
  if (next) return `${roundName(round + 1, tournament)} begins ${whenText(next)}`;
  return round > rounds ? "The final is being played" : `Round ${round} of ${rounds}`;
}
