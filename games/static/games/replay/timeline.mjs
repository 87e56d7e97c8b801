// A record as the moments that one steps through.

import { HAND_ORDER } from "../checker.mjs";
import { beatsOf, turnBefore } from "../game/beats.mjs";
import { namesOf } from "../game/names.mjs";
import { emptyScene, sceneAfter } from "../game/scene.mjs";
import { storyText } from "../game/story.mjs";

/**
 * `{cast, moments}`. A moment has its `beat`, the `scene` after it, and its last `seq`.
 * It throws if the record is too damaged to follow. A game with no deal has no moments.
 */
export function timelineOf(record) {
  const { events } = record;
  const [created] = events;
  const start = events.findIndex((event) => event.type === "game_started");
  if (start < 0) return { cast: null, moments: [] };
  const cast = { ...seatsOf(record, start), rules: created.rules, me: null };

  const played = events.slice(start + 1).filter((event) => event.type !== "drew_for_dealer");
  const beats = beatsOf(played.map((event) => ({ ...event, cards: secretOf(event) })));
  let scene = emptyScene(cast.names.length);
  const moments = beats.map((beat, index) => {
    scene = sceneAfter(scene, beat, cast.rules);
    const position = created.private.nobody?.position;
    if (position && index === 0) scene.drawPile = practicePile(position, beat);
    // Whatever would fail to be drawn should fail now.
    storyText(beat, cast);
    const isSound = ({ count, score, hand }) => [count, score].every(Number.isInteger) && (hand ?? []).every(isCard);
    if (!scene.seats.every(isSound)) throw new RangeError("A seat has impossible cards or points.");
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
  beat.map((event) => (seat === null || seat in event.private ? event : { ...event, cards: undefined }));

const isCard = (card) => HAND_ORDER.includes(card);

const secretOf = (event) => Object.values(event.private)[0]?.cards;

function seatsOf({ events, players }, start) {
  const [{ seats: count, bots: first }] = events;
  if (!(count <= 10 && events[start].kept_seats.length <= count)) throw new RangeError("Too many seats.");
  const bots = [...Array(count - first.length).fill(null), ...first];
  for (const { type, seat, bot } of events.slice(0, start)) {
    if (type === "bot_added" || type === "bot_removed") bots[seat] = bot ?? null;
  }
  const seats = events[start].kept_seats.map((old, seat) => ({
    bot: bots[old],
    player: players?.[seat] ? { username: String(players[seat]) } : null,
  }));
  return { names: namesOf(seats), bots: seats.map((seat) => seat.bot) };
}

/** A practice round is played with only the cards that were named. */
function practicePile(position, deal) {
  const drawn = deal.filter((event) => event.type === "cards_drawn").map((event) => event.count);
  return (position.draw_pile?.length ?? 0) - (position.top_card ? 0 : 1) - drawn.reduce((a, b) => a + b, 0);
}
