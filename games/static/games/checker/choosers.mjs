// @ts-check
// Who could have chosen a game's deal. `games/audit/choosers.py` gives the same answers.

/**
 * `seat` is null for the operator alone. A seat needs the operator too, who knows the seed.
 * @typedef {{seat: number | null, how: "seed" | "entropy"}} Chooser
 */
/** @typedef {{entropy?: string, earlier_entropy?: string[]}} Sent */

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
  if (!entropy.some(Boolean)) return [{ seat: null, how: "seed" }];
  const harmless = fixedBy(record, sent);
  return entropy.flatMap((value, seat) =>
    value && !harmless.includes(value) ? [{ seat, how: "entropy" }] : [],
  );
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
