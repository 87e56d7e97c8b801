// @ts-check
// How a game ended, for a player who resigned or ran out of time: what they did, and what it meant.

const THREE_TIMES = "ran out of time three times running";

/**
 * @param {any} game
 * @param {Record<string, any>[]} events The latest, which may not go back to a resignation.
 * @param {string | undefined} reason Why it ended, as anyone would be told.
 */
export function endingOf({ seats, me, winners, end_reason: end }, events, reason) {
  /** @type {{seat: number}[]} */
  const people = seats.filter((/** @type {any} */ it) => !it.bot && it.state !== "resigned");
  if (!me) return reason;
  if (seats[me.seat].state !== "resigned") {
    if (end !== "abandoned") return reason;
    const who = people.length > 1 ? "You and every other person" : "You";
    return `${who} ${THREE_TIMES}, so the game ended with no winner.`;
  }
  const left = events.findLast((it) => it.type === "player_resigned" && it.seat === me.seat);
  const how = left?.by === "timer" ? `${THREE_TIMES}, and lost your seat` : "resigned";
  const did = left ? `You ${how}.` : "You had left the game.";
  if (end === "last_player") return `${did} Nobody was left to play against, so the game ended.`;
  if (end !== "only_bots") return `${did} ${reason ?? ""}`.trim();
  const result = winners.length ? ", and the best score won" : " before anyone had won a round";
  return `${did} Bots do not play on alone, so the game ended${result}.`;
}
