// @ts-check
// What went by while a player was not looking, in short.

import { counted } from "../ui/words.mjs";

/** @typedef {Record<string, any>[]} Beat */

const MOVE_CARDS = ["card_played", "cards_drawn", "hand_received", "player_resigned"];

/** @param {Beat} beat @param {number} seat */
export const changesHand = (beat, seat) =>
  beat.some((it) => it.seat === seat && MOVE_CARDS.includes(it.type) && it.count !== 0);

/** Sentences for the player in seat `me`. @param {Beat[]} beats @param {number} me */
export function summaryOf(beats, me) {
  const events = beats.flat();
  /** @param {(event: Beat[0]) => boolean} fits */
  const count = (fits) => events.filter(fits).length;
  /** @param {Beat[0]} event */
  const isTurn = ({ type, reason }) =>
    type === "card_played" || (type === "cards_drawn" && ["turn", "timeout"].includes(reason));
  /** @param {string} by */
  const madeForMe = (by) => count((it) => isTurn(it) && it.seat === me && it.by === by);

  const [moves, byBot, forced] = [count(isTurn), madeForMe("bot"), madeForMe("system")];
  const rounds = count((it) => it.type === "round_ended");
  const timeouts = count((it) => it.type === "turn_timed_out" && it.seat === me);
  return [
    moves && `You missed ${counted(moves, "move")}.`,
    rounds && `${counted(rounds, "round")} ended.`,
    timeouts && `You ran out of time ${timeouts > 1 ? `${timeouts} times` : "once"}.`,
    byBot && `A bot made ${counted(byBot, "move")} for you.`,
    forced && `The server made ${counted(forced, "forced move")} for you.`,
    !beats.some((beat) => changesHand(beat, me)) && "Your hand is as you left it.",
  ].filter(Boolean);
}
