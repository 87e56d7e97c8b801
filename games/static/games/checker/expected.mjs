// @ts-check
// What the seed gives, in words, for where a record has something else.

import { cardName } from "../game/cards.mjs";
import { counted, listed } from "../ui/words.mjs";

/** @param {string[]} cards */
const named = (cards) => listed(cards.map((card) => cardName(card))) || "no cards";

/** @param {Record<string, any>} event The fields of it that chance decides. */
export function inWords(event) {
  return `The record differs from its seed, which gives ${whatIsGiven(event)}.`;
}

/** @param {Record<string, any>} event */
function whatIsGiven({ type, seat, round, card, color, count, hands, private: secrets }) {
  if (secrets) {
    const [[holder, { cards }]] = Object.entries(secrets);
    return type ? `seat ${holder} ${named(cards)}` : `a hand of ${named(cards)} to show`;
  }
  if (type === "round_started") return `seat ${seat} as the dealer of round ${round}`;
  if (type === "drew_for_dealer") return `seat ${seat} ${cardName(card)} in the draw for dealer`;
  if (type === "pile_reshuffled") return `a reshuffle of ${counted(count, "card")}`;
  if (card) return `${cardName(card)} to turn up`;
  if (color) return `the color ${color}`;
  return hands ? "other hands at the round’s end" : `this seat ${counted(count, "card")}`;
}
