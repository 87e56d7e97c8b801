// What the table says, and the check of one head against the last. None of it needs a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { mac } from "../../games/static/games/checker.mjs";
import { hash } from "../../games/static/games/client/hashing.mjs";
import { extendsHead } from "../../games/static/games/client/witness.mjs";
import { changesHand, summaryOf } from "../../games/static/games/game/absence.mjs";
import { endingOf } from "../../games/static/games/game/ending.mjs";
import { storyText } from "../../games/static/games/game/story.mjs";
import { fieldName } from "../../games/static/games/ui/words.mjs";

const CAST = { names: ["Ada", "Bob", "Easy bot"], bots: [null, null, "easy"], me: 0 };
const played = (seat, by) => ({ type: "card_played", seat, by, card: "red-5" });
const drew = (seat, by, reason) => ({ type: "cards_drawn", seat, by, reason, count: 1 });

test("each move is told with who made it", () => {
  for (const [event, told] of [
    [played(0, "player"), "You played Red 5."],
    [played(0, "bot"), "A bot played Red 5 for you."],
    [played(1, "bot"), "A bot played Red 5 for Bob."],
    [played(2, "bot"), "Easy bot played Red 5."],
    [drew(0, "timer", "timeout"), "The timer drew a card for you."],
    [drew(0, "system", "turn"), "The server drew a card for you."],
    [drew(0, "bot", "card_effect"), "You had to draw a card."],
    [{ type: "turn_passed", seat: 0, by: "timer" }, "The timer kept the card for you."],
    [{ type: "uno_called", seat: 0, by: "bot" }, "A bot called UNO for you!"],
    [{ type: "player_resigned", seat: 0, by: "timer" }, "You lost the seat, for three timeouts."],
  ]) {
    assert.equal(storyText([event], CAST), told);
  }
});

test("no move that a bot can make for me is told as mine", () => {
  const fields = { by: "bot", seat: 0, target: 1, card: "wild", color: "red", reason: "turn" };
  const types = [
    ...["card_played", "cards_drawn", "turn_passed", "color_chosen", "uno_called", "uno_caught"],
    ...["uno_window_opened", "hands_swapped", "hands_shuffled"],
  ];
  const challenge = { ...fields, type: "hand_shown", seat: 1, target: 0 };
  for (const event of [...types.map((type) => ({ ...fields, type })), challenge]) {
    assert.match(storyText([{ ...event, count: 1 }], CAST), /^A bot .* for you/);
  }
});

test("a summary counts what was done for me, and says if my hand is as it was", () => {
  const timeout = [{ type: "turn_timed_out", seat: 0 }, drew(0, "timer", "timeout")];
  const beats = [timeout, timeout, [played(0, "bot")], [played(1, "bot")]];
  assert.deepEqual(summaryOf([...beats, [{ type: "round_ended" }]], 0), [
    "You missed 4 moves.",
    "1 round ended.",
    "You ran out of time 2 times.",
    "A bot made 1 move for you.",
  ]);
  assert.deepEqual(summaryOf(beats, 2), ["You missed 4 moves.", "Your hand is as you left it."]);
  assert.ok(changesHand([{ type: "hands_passed" }, { type: "hand_received", seat: 2 }], 2));
});

test("an ending says what I did, and what it meant", () => {
  const ending = (end_reason, states, by, winners = []) => {
    const seats = [...states.map((state) => ({ state })), { state: "playing", bot: "easy" }];
    const game = { seats, me: { seat: 0 }, winners, end_reason };
    return endingOf(game, by ? [{ type: "player_resigned", seat: 0, by }] : [], "As for anyone.");
  };
  for (const [said, wanted] of [
    [ending("only_bots", ["resigned"], "player"), /^You resigned\. Bots .* before anyone had won/],
    [ending("only_bots", ["resigned"], "player", [1]), /^You resigned\. .* best score won/],
    [ending("only_bots", ["resigned"], "timer"), /^You ran out of time .* lost your seat\. Bots/],
    [ending("last_player", ["resigned"], "player", [1]), /^You resigned\. Nobody was left/],
    [ending("abandoned", ["playing"]), /^You ran out of time .* no winner/],
    [ending("abandoned", ["playing", "away"]), /^You and every other person ran out/],
    [ending("target_score", ["resigned", "playing"]), /^You had left the game\. As for anyone/],
    [ending("last_player", ["playing", "resigned"]), /^As for anyone\.$/],
  ]) {
    assert.match(said, wanted);
  }
});

/** A record's events, as `include=proof` gives them to seat 0. */
async function withProofs({ game, seed, events, moves }) {
  const shown = events.map(async ({ private: secrets, hash: own, ...event }) => {
    const saltOf = (seat) => mac(seed, "salt", [game, event.seq, Number(seat)]);
    const seals = {};
    for (const [seat, fields] of Object.entries(secrets)) {
      seals[seat] = await hash("seal", [await saltOf(seat), fields]);
    }
    const { seq, ...move } = moves.find((it) => it.seq === event.seq) ?? {};
    const salt = secrets[0] ? await saltOf(0) : null;
    const proof = { hash: own, seals, salt, move: seq === undefined ? null : move };
    return { ...event, ...secrets[0], proof };
  });
  return Promise.all(shown);
}

test("a head extends a receipt only by the very events that were shown", async () => {
  const record = JSON.parse(readFileSync(new URL("../records/swap.json", import.meta.url)));
  const events = await withProofs(record);
  const at = (seq) => ({ game: record.game, seq, head: record.events[seq].hash });
  const [kept, latest] = [at(2), at(30)];
  const changed = (fits, change) =>
    events.with(events.findIndex(fits), { ...events.find(fits), ...change });

  assert.ok(await extendsHead(latest, kept, events));
  assert.ok(await extendsHead(kept, kept, []));
  for (const lie of [
    [kept, latest, events],
    [latest, { ...kept, head: at(3).head }, events],
    [latest, kept, events.toSpliced(9, 1)],
    [latest, kept, changed((it) => it.type === "card_turned", { card: "wild-draw4" })],
    [latest, kept, changed((it) => it.cards, { cards: ["wild"] })],
  ]) {
    assert.equal(await extendsHead(...lie), false);
  }
});

test("a round is told by what was added to whom", () => {
  const ended = [{ type: "round_ended", seat: 1, round: 2, points: 77, hand_points: [50, 0, 27] }];
  const told = (scoring) => storyText(ended, { ...CAST, rules: { scoring } });
  assert.equal(told("winner"), "Bob won round 2, worth 77 points.");
  assert.equal(told("lowest"), "Bob won round 2. Points added: 50 for you, 27 for Easy bot.");
});

test("a refused field is named in words", () => {
  for (const [path, words] of [
    ["quiet_hours.end", "End of quiet hours"],
    ["rules.custom_cards.0.name", "Name of custom card 1"],
    ["rules.hand_size", "Hand size"],
    ["bots.2", "Bot 3"],
  ]) {
    assert.equal(fieldName(path), words);
  }
});
