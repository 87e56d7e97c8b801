// The parts of the replay that need no browser: following a record, and reading one from a file.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildDeck } from "../../games/static/games/checker.mjs";
import { storyText } from "../../games/static/games/game/story.mjs";
import { readRecords, Unreadable } from "../../games/static/games/replay/record-file.mjs";
import { seenBy, timelineOf } from "../../games/static/games/replay/timeline.mjs";

const FOLDER = new URL("../records/", import.meta.url);
const load = (name) => JSON.parse(readFileSync(new URL(name, FOLDER)));
const TURN_MOVES = ["play", "draw", "pass", "accept_draw", "challenge", "choose_color", "timeout"];

for (const name of readdirSync(FOLDER).filter((it) => load(it).events.at(-1).scores)) {
  const record = load(name);
  const { moments } = timelineOf(record);

  test(`${name}: each round ends with the hands that the server counted`, () => {
    const ends = moments.filter(({ beat }) => beat[0].type === "round_ended");
    assert.equal(ends.length, record.events.filter((it) => it.type === "round_ended").length);
    for (const { beat, scene } of ends) {
      assert.deepEqual(
        scene.seats.map((seat) => seat.hand ?? []),
        beat[0].hands,
      );
    }
    assert.deepEqual(
      moments.at(-1).scene.seats.map((seat) => seat.score),
      record.events.at(-1).scores,
    );
  });

  test(`${name}: no card appears or goes missing`, () => {
    const position = record.events[0].private.nobody?.position;
    let [discards, total] = [0, 0];
    for (const { beat, scene } of moments) {
      for (const { type, count, round } of beat) {
        if (type === "round_started") {
          const named = position &&
            round === 1 && [
              position.hands,
              position.draw_pile,
              position.discard_pile,
              position.top_card,
            ];
          total = named ? named.flat(2).filter(Boolean).length : buildDeck(record.rules).length;
          discards = named ? (position.discard_pile?.length ?? 0) : 0;
        }
        if (type === "card_turned" || type === "card_played") discards += 1;
        if (type === "pile_reshuffled") discards -= count;
      }
      const held = scene.seats.flatMap((seat) => seat.hand ?? []).length;
      assert.equal(held + discards + scene.drawPile, total);
      assert.ok(scene.drawPile >= 0);
    }
  });

  test(`${name}: the seat shown in turn is the one that moves next`, () => {
    const jumps = record.events.filter((it) => it.type === "jumped_in").map((it) => it.seq - 1);
    const moves = record.moves.filter(
      (it) => TURN_MOVES.includes(it.type) && !jumps.includes(it.seq),
    );
    for (const move of moves) {
      assert.equal(
        moments.findLast(({ seq }) => seq < move.seq).scene.turn,
        move.seat,
        `event ${move.seq}`,
      );
    }
  });
}

test("a seat is told only the cards that it saw", () => {
  const { moments, cast } = timelineOf(load("house-rules.json"));
  const { beat } = moments.find(({ beat: [first] }) => first.reason === "turn" && first.seat === 1);
  assert.match(storyText(seenBy(beat, 0), cast), /drew a card\./);
  assert.match(storyText(seenBy(beat, 1), cast), /drew (Red|Yellow|Green|Blue|Wild)/);
});

test("an event that could not be drawn is refused", () => {
  for (const change of [
    { card: { href: "x" } },
    { color: "pink" },
    { seat: 99 },
    { seat: "length" },
  ]) {
    const record = load("house-rules.json");
    Object.assign(
      record.events.find((it) => it.type === "card_played"),
      change,
    );
    assert.throws(() => timelineOf(record));
  }
});

const record = { ...load("cancelled.json"), players: ['Zoë "}{" \\'] };
const indented = JSON.stringify(record, null, 2).replaceAll("\n", "\r\n");
const read = (content) => readRecords(new Blob([content]));

test("a file is read however it was saved", async () => {
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const marked = `\ufeff${indented}`;
  for (const content of [
    marked,
    gzipSync(marked),
    utf16(marked),
    indented.replace(/(?<=": \d+)(?=,?\r)/g, ".0"),
    utf16(marked).swap16(),
  ]) {
    assert.deepEqual(await read(content), [record]);
  }
  const line = `${JSON.stringify(record)}\n`;
  for (const content of [line + line, marked + marked, `[${line},${line}]`]) {
    assert.deepEqual(await read(content), [record, record]);
  }
});

test("a bad file is told why", async () => {
  const picture = new Blob([Buffer.from([0x89, 0x50])], { type: "image/png" });
  await assert.rejects(readRecords(picture), /It is a picture, so it is not a game’s record\.$/);
  for (const [content, why] of [
    [" \n", /empty/],
    ["<html>", /not JSON/],
    ['{"a": }', /not JSON: ./],
    ['{"a": [{"a": 1}], "\\u0061": 2}', /same field twice/],
    ["[".repeat(17), /nested/],
    [indented.slice(0, -9), /not JSON: ./],
    [gzipSync(indented).subarray(0, -20), /gzip/],
    [gzipSync(Buffer.alloc(65 * 2 ** 20, " "), { level: 1 }), /64 MiB/],
    [Buffer.from([0x7b, 0xe9, 0x7d]), /UTF-8/],
    ['{"keys": []}', /list of keys/],
    ['[{"game": "", "entropy": null, "receipts": []}]', /a player’s evidence/],
    ["[null]", /not a game’s record/],
    [JSON.stringify({ ...record, version: 2 }), /version/],
  ]) {
    await assert.rejects(
      read(content),
      (error) => error instanceof Unreadable && why.test(error.message),
    );
  }
});
