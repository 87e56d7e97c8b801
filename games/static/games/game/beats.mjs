// A beat is as many events as the eye takes in at once, such as a card and the skip that it causes.

const BEGIN_A_BEAT = new Set([
  ...["card_played", "cards_drawn", "turn_passed", "color_chosen", "turn_timed_out"],
  ...["hands_swapped", "hands_shuffled", "hands_passed", "hand_shown", "pile_reshuffled"],
  ...["uno_caught", "uno_window_closed", "player_resigned", "player_back"],
  ...["round_started", "round_ended"],
]);
// What follows one of these is its other half.
const UNFINISHED = new Set(["turn_timed_out", "pile_reshuffled", "uno_caught"]);

export function beatsOf(events) {
  const beats = [];
  for (const event of events) {
    const last = beats.at(-1);
    const begins = BEGIN_A_BEAT.has(event.type) && !UNFINISHED.has(last?.at(-1).type);
    if (!last || begins) beats.push([event]);
    else last.push(event);
  }
  return beats;
}

export const eventIn = (beat, type) => beat.find((event) => event.type === type);

/** Whose turn it is while this beat is awaited, or undefined if the beat does not tell. */
export function turnBefore(beat) {
  const event = beat.find((it) => it.type !== "pile_reshuffled");
  switch (event?.type) {
    case "card_played":
      return eventIn(beat, "jumped_in")?.target ?? event.seat;
    case "cards_drawn":
      return event.reason === "turn" || eventIn(beat, "turn_skipped") ? event.seat : undefined;
    case "hand_shown":
      return event.target;
    case "turn_passed":
    case "turn_timed_out":
    case "color_chosen":
      return event.seat;
    case "round_started":
    case "round_ended":
      return null;
  }
}

/** What pops up over a seat, as `{seat: words}`. */
export function remarksOn(beat) {
  const remarks = {};
  for (const { type, seat, target, count, reason } of beat) {
    if (type === "uno_called") remarks[seat] = "UNO!";
    if (type === "uno_caught") remarks[target] = "Caught!";
    if (type === "jumped_in") remarks[seat] ??= "Jump in!";
    if (type === "extra_turn") remarks[seat] ??= "Again!";
    if (type === "turn_timed_out") remarks[seat] = "Time!";
    if (type === "cards_drawn" && count && reason !== "turn") remarks[seat] ??= `+${count}`;
    if (type === "turn_skipped") remarks[seat] ??= "Skipped";
    if (type === "challenge_decided") remarks[target] = reason === "guilty" ? "Bluff!" : "Honest!";
  }
  return remarks;
}
