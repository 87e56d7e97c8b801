// @ts-check
// Who could have chosen a game's deal. `games/audit/choosers.py` gives the same answers.

/**
 * `seat` is null for the operator alone. A seat needs the operator too, who knows the seed.
 * @typedef {{seat: number | null, how: "seed" | "entropy" | "withholding"}} Chooser
 */
/** @typedef {{entropy?: string, earlier_entropy?: string[], promised?: string, shown_after?: number}} Sent */

/**
 * For someone who trusts only what they sent. With nothing to trust, every seat that added entropy
 * is named, since their order is the operator's word.
 * @param {any} record A sound one, of a game that was dealt.
 * @param {Sent} sent
 * @returns {Chooser[]}
 */
export function couldChoose(record, sent) {
  /** @type {(string | null)[]} */
  const entropy = record.entropy;
  /** @type {Chooser[]} */
  const withheld = withholders(record).map((seat) => ({ seat, how: "withholding" }));
  if (!entropy.some(Boolean)) return [{ seat: null, how: "seed" }, ...withheld];
  if (wasShownAfterTheClose(record, sent)) return withheld;
  const harmless = fixedBy(record, sent);
  /** @type {Chooser[]} */
  const unfixed = entropy.flatMap((value, seat) =>
    value && !harmless.includes(value) ? [{ seat, how: "entropy" }] : [],
  );
  return [...unfixed, ...withheld];
}

/**
 * The seats, by their numbers from the deal on, whose promise was not shown.
 * @param {{events: any[]}} record
 * @returns {number[]}
 */
function withholders({ events }) {
  const unshown = new Set();
  let closed = false;
  for (const { type, seat, kept_seats } of events) {
    closed ||= type === "table_closed";
    if (type === "entropy_promised") unshown.add(seat);
    if (type === "player_left" || (type === "entropy_added" && closed)) unshown.delete(seat);
    if (type === "game_started") {
      return [...kept_seats.keys()].filter((now) => unshown.has(kept_seats[now]));
    }
  }
  return [];
}

/**
 * Whether all else was fixed before the operator learned this player's promised entropy. A server
 * that only claimed to have closed the table has its close after the player's receipt.
 * @param {{entropy: (string | null)[], events: any[]}} record
 * @param {Sent} sent
 */
function wasShownAfterTheClose({ entropy, events }, { promised, shown_after }) {
  if (!promised || !entropy.includes(promised)) return false;
  return events.slice(0, (shown_after ?? -1) + 1).some((it) => it.type === "table_closed");
}

/**
 * The entropy that was picked with no knowledge of this player's, theirs included.
 * @param {{entropy: (string | null)[], events: any[]}} record
 * @param {Sent} sent
 */
function fixedBy(record, { entropy, earlier_entropy }) {
  if (!entropy || !record.entropy.includes(entropy)) return [];
  if (earlier_entropy) return [...earlier_entropy, entropy];
  const added = record.events.filter((it) => it.type === "entropy_added").map((it) => it.entropy);
  return added.slice(0, added.indexOf(entropy) + 1);
}
