// @ts-check
// A record's fields. No hash covers the heading, the names, the key or the receipt's own fields,
// so whatever was added there could say anything.

import { need } from "./need.mjs";

/** @typedef {[what: string, fits: (value: any) => boolean]} Kind */

/** @param {string} what @param {RegExp} pattern @returns {Kind} */
const textLike = (what, pattern) => [what, (it) => typeof it === "string" && pattern.test(it)];
/** @param {number} bytes */
const hex = (bytes) =>
  textLike(`${bytes} bytes in lowercase hex`, new RegExp(`^[0-9a-f]{${2 * bytes}}$`));

const TEXT = textLike("text", /^/);
const ID = textLike("a UUID in lower case", /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
/** @type {Kind} */
const NUMBER = ["a whole number", Number.isSafeInteger];
/** @type {Kind} */
const LIST = ["a list", Array.isArray];
/** @type {Kind} */
const OBJECT = ["an object", (it) => typeof it === "object" && it !== null && !Array.isArray(it)];

const RECORD = {
  format: TEXT,
  version: NUMBER,
  game: ID,
  rules_version: NUMBER,
  rules: OBJECT,
  commitment: hex(32),
  seed: hex(32),
  entropy: LIST,
  players: LIST,
  moves: LIST,
  events: LIST,
  receipt: OBJECT,
  key: OBJECT,
};
const RECEIPT = { game: TEXT, seq: NUMBER, head: hex(32), key_id: hex(8), signature: hex(64) };
const KEY = { key_id: hex(8), algorithm: TEXT, public_key: hex(32) };
const MOVE = { seq: NUMBER, type: TEXT, seat: NUMBER, by: TEXT, at_ms: NUMBER };
const EVENT = { seq: NUMBER, type: TEXT, at: TEXT, by: TEXT, private: OBJECT, hash: hex(32) };
const CREATED = { seats: NUMBER, bots: LIST, rules: OBJECT, commitment: hex(32) };

const MOST_SEATS = 10;

/** @param {any} value @param {Record<string, Kind>} fields @param {string} name */
function needFields(value, fields, name) {
  need(OBJECT[1](value), `${name} is not an object.`);
  const missing = Object.keys(fields).filter((field) => value[field] === undefined);
  need(!missing.length, `${name} has no ${missing.map((it) => `“${it}”`).join(" and no ")}.`);
  for (const [field, [what, fits]] of Object.entries(fields)) {
    need(fits(value[field]), `${name} has a “${field}” that is not ${what}.`);
  }
}

/** @param {any} value @param {Record<string, Kind>} fields @param {string} name */
function needOnlyFields(value, fields, name) {
  needFields(value, fields, name);
  const added = Object.keys(value).find((field) => !Object.hasOwn(fields, field));
  need(added === undefined, `${name} has a field that does not belong: “${added?.slice(0, 40)}”.`);
}

/**
 * Who is in each seat at the end, as the events tell it.
 * @param {any[]} events
 * @returns {{bot: string | null, person: boolean}[]}
 */
export function seatingOf(events) {
  const [{ seats: count, bots, hosted_by: hostedBy }] = events;
  need(count > bots.length && count <= MOST_SEATS, "No game has these seats.", 0);
  const seats = [...Array(count - bots.length).fill(null), ...bots].map((bot, seat) => ({
    bot,
    person: seat === 0 && hostedBy === undefined,
  }));
  for (const [seq, event] of events.entries()) {
    /** @param {number} seat */
    const at = (seat) => {
      need(Number.isInteger(seat) && seat in seats, "The game has no such seat.", seq);
      return seats[seat];
    };
    if (event.type === "player_joined") at(event.seat).person = true;
    if (event.type === "player_left") at(event.seat).person = false;
    if (event.type === "bot_added") at(event.seat).bot = event.bot;
    if (event.type === "bot_removed") at(event.seat).bot = null;
    if (event.type === "game_started") {
      needFields(event, { kept_seats: LIST }, `Event ${seq}`);
      need(event.kept_seats.length <= count, "The game has no such seat.", seq);
      return event.kept_seats.map(at);
    }
  }
  return seats;
}

/** @param {any} record */
export function checkForm(record) {
  need(record?.format === "uno-game-record" && record.version === 1, "Not a version 1 record.");
  needOnlyFields(record, RECORD, "The record");
  needOnlyFields(record.receipt, RECEIPT, "The receipt");
  needOnlyFields(record.key, KEY, "The key");
  const { moves, events, players } = record;
  for (const [place, move] of moves.entries()) needFields(move, MOVE, `Move ${place}`);
  for (const [seq, event] of events.entries()) needFields(event, EVENT, `Event ${seq}`);
  need(events[0]?.type === "game_created", "Event 0 is not game_created.", 0);
  needFields(events[0], CREATED, "Event 0");

  const seats = seatingOf(events);
  const named = players.every((/** @type {unknown} */ it) => it === null || TEXT[1](it));
  need(named && players.length === seats.length, "“players” needs a name, or null, for each seat.");
  for (const [seat, { bot, person }] of seats.entries()) {
    const holder = bot ? "is a bot’s" : "is empty";
    need(person || players[seat] === null, `Seat ${seat} has a name, but ${holder}.`);
  }
  return { detail: "It has every field of a record and no other, and only people have names." };
}
