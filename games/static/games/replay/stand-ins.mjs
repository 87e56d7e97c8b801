// @ts-check
// A record holds no outcomes, and a file comes with no server to ask. So the replay applies the rule
// of `games/results/conduct.py` itself.

/**
 * Whether a stand-in had a person's seat at the end, or made most of its plays and draws.
 * @param {{events: any[], moves: any}} record
 * @param {number} seat
 */
export function wasStoodInFor({ events, moves }, seat) {
  const lastHandOver = events.findLast(
    (it) => it.seat === seat && ["player_away", "player_back"].includes(it.type),
  );
  const turns = (Array.isArray(moves) ? moves : []).filter(
    (it) => it?.seat === seat && ["play", "draw"].includes(it.type),
  );
  const madeBy = (/** @type {string} */ maker) => turns.filter((it) => it.by === maker).length;
  return lastHandOver?.type === "player_away" || madeBy("bot") > madeBy("player");
}
