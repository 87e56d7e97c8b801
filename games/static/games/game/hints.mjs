// @ts-check
// Words for a card in the hand. They only explain: `legal_moves` decides what may be played.

import { cardMeaning, cardName, partsOf } from "./cards.mjs";

/**
 * What the card would do in this game, where house rules change what the catalog says.
 * @param {string} card
 * @param {any} game
 * @param {any} catalog
 */
export function meaningNow(card, { rules, me }, catalog) {
  const { rank } = partsOf(card);
  const stacks = rules.stacking !== "none";
  if (rules.seven_o && (rank === "7" || rank === "0")) {
    if (me.hand.length === 1) return "As your last card, it moves no hands.";
    return rank === "7"
      ? "You swap hands with a player of your choice."
      : "Every hand passes on, in the direction of play.";
  }
  if (rank === "draw2" && stacks) return "The next player takes 2 more, or adds to the stack.";
  if (rank === "draw4" && (stacks || rules.no_bluffing)) {
    const ways = stacks ? "takes 4 more, or adds to the stack" : "draws 4 and loses the turn";
    const doubt = rules.no_bluffing ? "" : " If it starts the stack, they may challenge.";
    return `Names the color. The next player ${ways}.${doubt}`;
  }
  return cardMeaning(card, rules, catalog);
}

/**
 * Why a card is not among the legal moves.
 * @param {string} card
 * @param {any} game
 */
export function whyUnplayable(card, game) {
  if (game.turn !== game.me.seat) return "It is not your turn.";
  if (game.phase === "choose_color") return "Name the first color before you play.";
  if (game.phase === "drawn") return "Now only the card that you drew can be played.";
  if (game.phase === "answer_draw") {
    return `It cannot answer the ${game.pending_draw} cards that wait for you.`;
  }
  if (card === "wild-draw4") return `You hold ${game.color}, and this game allows no bluffing.`;
  const top = partsOf(game.top_card).color === "wild" ? null : cardName(game.top_card, game.rules);
  return top ? `It does not match ${top}.` : `The color to play is ${game.color}.`;
}
