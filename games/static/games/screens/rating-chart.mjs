// @ts-check
// A rating over time, as a line with a step for each rated game.

import { h } from "../ui/dom.mjs";
import { counted, dayOf } from "../ui/words.mjs";

/** @import {RatingChange} from "../client/schema.js" */

const [WIDTH, HEIGHT] = [300, 80];

/** @param {RatingChange[]} latestFirst */
export function ratingChart(latestFirst) {
  const changes = [...latestFirst].reverse();
  const ratings = [changes[0].rating_before, ...changes.map((it) => it.rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, index) => [
    (WIDTH * index) / changes.length,
    HEIGHT * (high > low ? (high - rating) / (high - low) : 0.5),
  ]);
  const [from, to] = [ratings[0], latestFirst[0].rating].map((it) => it.toFixed(1));
  const span = `${counted(changes.length, "rated game")} since ${dayOf(changes[0].at)}`;
  const box = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  return h(
    "figure.rating-chart",
    h("span.hint", { "aria-hidden": true }, high.toFixed(1)),
    h("svg", { ...box, "aria-hidden": true }, h("polyline", { points: points.join(" ") })),
    h("span.hint", { "aria-hidden": true }, low.toFixed(1)),
    h("figcaption.hint", `From ${from} to ${to}, over ${span}.`),
  );
}
