// A record as the moments that one steps through.

import { HAND_ORDER } from "../checker.mjs";
import { seatingOf } from "../checker/form.mjs";
import { beatsOf, turnBefore } from "../game/beats.mjs";
import { COLORS } from "../game/cards.mjs";
import { namesOf } from "../game/names.mjs";
import { emptyScene, sceneAfter } from "../game/scene.mjs";
import { DIRECTIONS, storyText } from "../game/story.mjs";
import { wasStoodInFor } from "./stand-ins.mjs";

/**
 * `{cast, moments}`. A moment has its `beat`, the `scene` after it, and its last `seq`.
 * It throws if the record is too damaged to follow. A game with no deal has no moments.
 */
export function timelineOf(record) {
  const { events } = record;
  const [created] = events;
  const start = events.findIndex((event) => event.type === "game_started");
  if (start < 0) return { cast: null, moments: [] };
  const cast = { ...seatsOf(record), rules: created.rules, me: null };
  cast.outcomes = cast.bots.map((bot, seat) => (!bot && wasStoodInFor(record, seat) ? "lost" : null));

  const played = events.slice(start + 1).filter((event) => event.type !== "drew_for_dealer");
  const opened = played.map((event) => ({ ...event, cards: secretOf(event) }));
  requireSound(opened, cast);
  const beats = beatsOf(opened);
  let scene = emptyScene(cast.names.length);
  const moments = beats.map((beat, index) => {
    scene = sceneAfter(scene, beat, cast.rules);
    const position = created.private.nobody?.position;
    if (position && index === 0) scene.drawPile = practicePile(position, beat);
    // Whatever would fail to be drawn should fail now.
    storyText(beat, cast);
    return { beat, scene, seq: beat.at(-1).seq };
  });

  let turn = null;
  for (const { beat, scene: it } of moments.toReversed()) {
    it.turn = turn;
    const told = turnBefore(beat);
    if (told !== undefined) turn = told;
  }
  return { cast, moments };
}

/** The beat as one seat saw it, or with every card for null. */
export const seenBy = (beat, seat) =>
  beat.map((event) =>
    seat === null || seat in event.private ? event : { ...event, cards: undefined },
  );

/** A file may hold anything, and the views trust what they are given. */
function requireSound(events, { names, rules }) {
  const isCard = (card) => HAND_ORDER.includes(card);
  const isSeat = (seat) => Number.isInteger(seat) && seat in names;
  const fields = {
    ...Object.fromEntries(
      ["seq", "round", "count", "points"].map((name) => [name, Number.isInteger]),
    ),
    seat: isSeat,
    target: isSeat,
    card: isCard,
    cards: (cards) => cards.every(isCard),
    color: (color) => COLORS.includes(color),
    direction: (direction) => Object.keys(DIRECTIONS).includes(direction),
    scores: (scores) => scores.length === names.length && scores.every(Number.isInteger),
  };
  const fits = (event) =>
    Object.entries(fields).every(
      ([name, isRight]) => (event[name] ?? null) === null || isRight(event[name]),
    );
  const isText = (written) => typeof (written.name ?? "") === "string";
  if (!events.every(fits) || !rules.custom_cards.every(isText))
    throw new RangeError("An event is malformed.");
}

const secretOf = (event) => Object.values(event.private)[0]?.cards;

/** The names that a record gives to people. One on a bot's seat is false, and is left out. */
export function peopleIn({ events, players }) {
  try {
    const seats = seatingOf(events);
    return players.filter((name, seat) => typeof name === "string" && seats[seat]?.person);
  } catch {
    return [];
  }
}

export function seatsOf({ events, players }) {
  const seats = seatingOf(events).map(({ bot }, seat) => ({
    bot,
    player: !bot && players?.[seat] ? { username: String(players[seat]) } : null,
  }));
  return { names: namesOf(seats), bots: seats.map((seat) => seat.bot) };
}

/** A practice round is played with only the cards that were named. */
function practicePile(position, deal) {
  const drawn = deal.filter((event) => event.type === "cards_drawn").map((event) => event.count);
  return (
    (position.draw_pile?.length ?? 0) -
    (position.top_card ? 0 : 1) -
    drawn.reduce((a, b) => a + b, 0)
  );
}
