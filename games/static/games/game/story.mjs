// Events as sentences. A sentence is a list of parts: text, `{name}`, `{card}` and `{color}`.

import { counted, duration } from "../ui/words.mjs";
import { cardName } from "./cards.mjs";

export const DIRECTIONS = { left: "clockwise", right: "counterclockwise" };

const WHY = new Map([
  ["missed_uno", " for the missed UNO"],
  ["bluff", " for the bluff"],
  ["wrong_challenge", " for the wrong challenge"],
]);

// What may make a move for a person, by an event's `by`.
const STAND_INS = new Map([
  ["bot", "A bot"],
  ["timer", "The timer"],
  ["system", "The server"],
]);

// `who` begins a sentence and `whom` goes inside one. They differ only for "You". `did` is for
// a seat's move, and says who made it.
const SENTENCES = new Map(
  Object.entries({
    round_started: (e, { who }) => [who(e.seat), ` dealt round ${e.round}.`],
    card_returned: (e) => [{ card: e.card }, " cannot open, and went back."],
    card_turned: (e) => ["The first card is ", { card: e.card }, "."],
    color_chosen: (e, { did }) => [did(e.seat, " named ", { color: e.color }), "."],
    card_played: (e, { did }) => {
      const named = e.card.startsWith("wild") ? [" and named ", { color: e.color }] : [];
      return [did(e.seat, " played ", { card: e.card }, named), "."];
    },
    cards_drawn: (e, { who, did }) =>
      e.reason === "turn" || e.reason === "timeout"
        ? [did(e.seat, " drew ", cards(e)), "."]
        : [who(e.seat), " had to draw ", cards(e), WHY.get(e.reason) ?? "", "."],
    pile_reshuffled: () => ["The discards became a new pile."],
    turn_passed: (e, { did }) => [did(e.seat, " kept the card"), "."],
    turn_skipped: (e, { who }) => [who(e.seat), " lost the turn."],
    turn_timed_out: (e, { who }) => [who(e.seat), " ran out of time."],
    extra_turn: (e, { who }) => [who(e.seat), " got another turn."],
    direction_changed: (e) => [`Play now goes ${DIRECTIONS[e.direction]}.`],
    hands_swapped: (e, { did, whom }) => [did(e.seat, " swapped hands with ", whom(e.target)), "."],
    hands_shuffled: (e, { did }) => [did(e.seat, " shuffled all the hands together"), "."],
    hands_passed: (e) => [`Every hand passed on, ${DIRECTIONS[e.direction]}.`],
    jumped_in: (e, { who, whom }) => [who(e.seat), " jumped in ahead of ", whom(e.target), "."],
    draw_pending: (e, { whom }) => [`${e.count} cards wait for `, whom(e.seat), "."],
    draw_dropped: (e, { whom }) => [`The ${e.count} cards for `, whom(e.seat), " were dropped."],
    hand_shown: (e, { did, whom }) => [
      [did(e.target, " challenged"), ", and ", whom(e.seat), " showed ", cards(e), "."],
    ],
    challenge_decided: (e) => [e.reason === "guilty" ? "It was a bluff!" : "It was honest."],
    uno_called: (e, { did }) => [did(e.seat, " called UNO"), "!"],
    uno_window_opened: (e, { did }) => [did(e.seat, " did not call UNO"), "."],
    uno_caught: (e, { did, whom }) => [did(e.seat, " caught ", whom(e.target), " without UNO"), "!"],
    uno_window_closed: (e, { whom }) => ["Time ran out for ", whom(e.seat), " to call UNO."],
    player_resigned: (e, { who }) => [
      [who(e.seat), e.by === "timer" ? " lost the seat, for three timeouts." : " resigned."],
    ],
    player_away: (e, { whom }) => ["A bot took over for ", whom(e.seat), "."],
    player_back: (e, { who }) => [who(e.seat), " came back."],
    vacation_started: (e, { who }) => [who(e.seat), " went on vacation."],
    vacation_ended: (e, { who }) => [who(e.seat), " came back from vacation."],
    outage: (e) => [`The server was down, so deadlines moved back by ${duration(e.seconds)}.`],
    time_limit_extended: (e) => [
      `The server was down, so the time limit moved back by ${duration(e.seconds)}.`,
    ],
    clock_set_back: (e) => [
      `The server’s clock was set back by ${duration(e.seconds)}, and the deadlines with it.`,
    ],
    forced_moves_set: (e, { who }) => [
      [who(e.seat), ` turned forced moves ${e.mode === "off" ? "off" : "on"}.`],
    ],
    round_ended: (e, { who, whom, rules }) => {
      const won = e.seat === null ? "Nobody won" : [who(e.seat), " won"];
      if (rules?.scoring === "lowest") return [won, ` round ${e.round}.`, additions(e, whom)];
      const worth = e.seat === null ? "" : `, worth ${counted(e.points, "point")}`;
      return [won, ` round ${e.round}${worth}.`];
    },
    game_ended: (e, cast) => [
      winnersIn(e, cast),
      e.reason === "stopped" ? " A moderator ended it." : "",
      e.reason === "time_limit" ? " The time limit was reached." : "",
    ],
    game_cancelled: () => ["The game was cancelled."],
  }),
);

/** The event names a seat even if a stand-in played it, which wins nothing. */
function winnersIn({ winners: named }, { who, whom, outcomes }) {
  const winners = named.filter((seat) => outcomes?.[seat] !== "lost");
  const joined = (seats, first) => seats.map((it, index) => (index ? [" and ", whom(it)] : first(it)));
  if (winners.length) return [joined(winners, who), " won the game."];
  if (named.length) return ["A bot finished for ", joined(named, whom), ", so nobody won the game."];
  return "The game ended with no winner.";
}

/** Under lowest scoring nobody gets the round's points. Each adds what they were left with. */
function additions({ hand_points: points }, whom) {
  const each = points.flatMap((it, seat) => (it ? [[`${it} for `, whom(seat)]] : []));
  return each.length ? [each.map((it, index) => [index ? ", " : " Points added: ", it]), "."] : [];
}

function cards({ count, cards: shown }) {
  if (shown?.length) return shown.map((card, index) => [index ? ", " : "", { card }]);
  return ["nothing", "a card"][count] ?? `${count} cards`;
}

/** A beat's sentences, as one list of parts. Events that we do not know are skipped. */
export function storyOf(beat, { names, me, bots, rules, outcomes }) {
  const who = (seat) => ({ name: seat === me ? "You" : names[seat] });
  const whom = (seat) => (seat === me ? "you" : who(seat));
  const sentences = beat.map((event) => {
    function did(seat, ...deed) {
      const standIn = !bots?.[seat] && STAND_INS.get(event.by);
      return standIn ? [standIn, deed, " for ", whom(seat)] : [who(seat), deed];
    }
    return SENTENCES.get(event.type)?.(event, { who, whom, did, rules, outcomes });
  });
  return sentences
    .filter(Boolean)
    .map((sentence, index) => [index ? " " : "", sentence])
    .flat(Infinity);
}

export const storyText = (beat, cast) =>
  storyOf(beat, cast)
    .map((part) =>
      part.card ? cardName(part.card, cast.rules) : (part.name ?? part.color ?? part),
    )
    .join("");
