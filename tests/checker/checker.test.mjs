import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import {
  buildDeck, chance, checkRecord, dealEvents, fromHex, hashEvent, mac, shuffle,
} from "../../games/static/games/checker.mjs";
import { encode, hash } from "../../games/static/games/client/hashing.mjs";

const RECORDS = new URL("../records/", import.meta.url);
const GAME = "00000000-0000-4000-8000-000000000000";
const SEED = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
const ROUND_KEY = "1e80b624c33a53e584141cb1324988b153e5929115408ebee52491beae266af7";
const EVENT_HASH = "f6788dc667eeeee806cd01471906033f3868860a9bee19b41d707e8db71ac478";

const load = (file = "swap.json") => JSON.parse(readFileSync(new URL(file, RECORDS), "utf8"));
const first = (record, type) => record.events.find((event) => event.type === type);
const flip = (hex) => (hex[0] === "0" ? "1" : "0") + hex.slice(1);
const otherCard = (card) => (card === "red-1" ? "red-2" : "red-1");
const statuses = ({ checks }) => Object.fromEntries(checks.map((c) => [c.name, c.status]));
const PASSED = {
  form: "passed", commitment: "passed", chain: "passed", deal: "passed", signature: "passed",
};

/** Requires that exactly these checks fail, each at its seq. */
async function assertFails(record, expected) {
  const { valid, checks } = await checkRecord(record);
  const failed = checks.filter((check) => check.status === "failed");
  assert.deepEqual(Object.fromEntries(failed.map(({ name, seq }) => [name, seq])), expected);
  assert.equal(valid, false);
}

async function rehash(record) {
  let previous = null;
  for (const event of record.events) {
    const move = record.moves.find(({ seq }) => seq === event.seq) ?? null;
    previous = event.hash = await hashEvent(record, event, previous, move);
  }
}

async function deal(key, rules, seats) {
  const events = [];
  for await (const event of dealEvents(key, rules, seats)) events.push(event);
  return (type) => events.filter((event) => event.type === type);
}

/** Rules that leave only these cards of the classic deck, to force a rare deal. */
function onlyCards(cards) {
  const remove_cards = buildDeck({ deck: "classic" });
  for (const card of cards) remove_cards.splice(remove_cards.indexOf(card), 1);
  return { deck: "classic", hand_size: 1, remove_cards };
}

test("the vectors for chance", async () => {
  assert.equal(
    await hash("seed", SEED), "25fc8208de5e3b64d1fb1d72325787459c4fb6d4a08bf2985522c0f7f215b46c");
  assert.equal(await mac(SEED, "round", [GAME, 1, [null, "ff".repeat(32)]]), ROUND_KEY);
  assert.equal(
    await mac(ROUND_KEY, "rand", [1, 0]),
    "ed9146199713024f1a13bc3028a8cc3dedd3533fc01d0622c3b9605ac6809c3c");
  const pile = await shuffle(buildDeck({ deck: "swap" }), chance(ROUND_KEY, 1));
  assert.equal(pile.slice(0, 6).join(" "), "red-2 red-0 blue-1 red-reverse yellow-6 blue-8");
});

test("the vectors for the chain", async () => {
  const fields = { cards: ["red-7"] };
  const salt = await mac(SEED, "salt", [GAME, 9, 1]);
  assert.equal(salt, "3fbf5ad8e52d721a54312ac8f6207f3ac772195a296045ee5bf65f009bae0139");
  assert.equal(
    await hash("seal", [salt, fields]),
    "b1978a65d5fe24a63ff0e8fc054f5e41e2549574702ca9054d5e465f960a2075");
  const event = {
    seq: 9, type: "cards_drawn", at: "2027-01-15T08:00:00Z", by: "player", seat: 1, count: 1,
    reason: "turn", private: { 1: fields },
  };
  const move = { seq: 9, type: "draw", seat: 1, by: "player", at_ms: 1800000000000 };
  const previous = "00".repeat(32);
  assert.equal(await hashEvent({ game: GAME, seed: SEED }, event, previous, move), EVENT_HASH);
});

test("the vectors for receipts", async () => {
  const publicKey = "8a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b40f6f5c";
  const key_id = (await hash("key", publicKey)).slice(0, 16);
  assert.equal(key_id, "64039be456be9339");
  const signature =
    "d25adeeeb8cc92caa05aeed5309e16b9430c7fcf3578e063d7eb921d15af71ec" +
    "5af2dbd42d5d87f5b8986886a822e6120b29066a2f47404b0ec2a3001e4d5c0f";
  const signed = encode("receipt", { game: GAME, seq: 9, head: EVENT_HASH, key_id });
  const key = await crypto.subtle.importKey("raw", fromHex(publicKey), "Ed25519", true, ["verify"]);
  assert.ok(await crypto.subtle.verify("Ed25519", key, fromHex(signature, 64), signed));
});

test("below passes over numbers that would bias it", async () => {
  // The vectors' block begins ed914619 9713024f 1a13bc30.
  assert.equal(await chance(ROUND_KEY, 1)(2 ** 31 + 1), 0x1a13bc30);
});

for (const file of readdirSync(RECORDS).filter((name) => name.endsWith(".json"))) {
  test(`${file} is valid`, async () => {
    const record = load(file);
    const dealt = first(record, "drew_for_dealer") || record.events.some((it) => it.round === 2);
    const result = await checkRecord(record);
    assert.deepEqual(statuses(result), { ...PASSED, deal: dealt ? "passed" : "skipped" });
    assert.ok(result.valid && result.checks.every((check) => check.detail));
  });
}

test("a tie that outlasts the pile takes one more use", async () => {
  const cards = ["red-5", "yellow-5", "green-5", "blue-5", "blue-5"];
  const events = await deal(ROUND_KEY, onlyCards(cards), 2);
  assert.deepEqual(events("drew_for_dealer").map(({ seat }) => seat), [0, 1, 0, 1]);
  assert.equal(events("round_started")[0].seat, await chance(ROUND_KEY, 1)(2));
  assert.equal(events("card_turned")[0].card, (await shuffle(cards, chance(ROUND_KEY, 2)))[2]);
});

test("a first Wild Draw Four goes back among the undealt cards", async () => {
  const rules = { deck: "classic", hand_size: 7 };
  for (let attempt = 0; ; attempt++) {
    const key = await hash("test", attempt);
    const undealt = (await shuffle(buildDeck(rules), chance(key, 1))).slice(14);
    if (undealt[0] !== "wild-draw4") continue;
    const events = await deal(key, rules, 2);
    assert.equal(events("card_returned").length, 1);
    assert.equal(events("card_turned")[0].card, (await shuffle(undealt, chance(key, 2)))[0]);
    return;
  }
});

test("a changed card fails the chain and the deal, whether it was played or sealed", async () => {
  for (const type of ["card_played", "cards_drawn"]) {
    const record = load();
    const event = first(record, type);
    if (event.card) event.card = "wild-shuffle";
    else event.private[event.seat].cards[0] = otherCard(event.private[event.seat].cards[0]);
    await assertFails(record, { chain: event.seq, deal: event.seq });
  }
});

test("a changed, dropped or stray move fails the chain", async () => {
  const changes = [
    (moves) => { moves.at(-1).at_ms += 1; return moves.at(-1).seq; },
    (moves) => moves.splice(3, 1)[0].seq,
    (moves) => { moves.push({ ...moves.at(-1) }); return moves.at(-1).seq; },
    (moves) => { moves.push({ ...moves.at(-1), seq: 9999 }); return 9999; },
  ];
  for (const change of changes) {
    const record = load();
    await assertFails(record, { chain: change(record.moves) });
  }
});

test("a record that stops early fails the chain", async () => {
  const record = load();
  record.events.length = record.moves.pop().seq;
  const { seq } = record.events.at(-1);
  await assertFails(record, { chain: seq, signature: seq });
});

test("a changed seed fails the commitment, the first seal and the draw for dealer", async () => {
  const record = load();
  record.seed = flip(record.seed);
  await assertFails(record, {
    commitment: 0,
    chain: first(record, "hand_received").seq,
    deal: first(record, "drew_for_dealer").seq,
  });
});

test("a heading that differs from the events fails", async () => {
  const record = load();
  await assertFails({ ...record, commitment: flip(record.commitment) }, { commitment: 0 });
  await assertFails({ ...record, rules: { ...record.rules, hand_size: 1 } }, { commitment: 0 });
  await assertFails({ ...record, entropy: record.entropy.map(() => null) }, { deal: undefined });
});

test("a changed receipt or key fails the signature", async () => {
  const record = load();
  const { receipt, key } = record;
  for (const field of ["signature", "head", "game"]) {
    const changed = { ...receipt, [field]: flip(receipt[field]) };
    await assertFails({ ...record, receipt: changed }, { signature: receipt.seq });
  }
  const changed = { ...key, public_key: flip(key.public_key) };
  await assertFails({ ...record, key: changed }, { signature: undefined });
});

const RIGGED = {
  drew_for_dealer: (event) => { event.card = otherCard(event.card); },
  round_started: (event) => { event.seat = event.seat ? 0 : 1; },
  hand_received: (event) => { event.private[event.seat].cards[0] = "wild-draw4"; },
  card_turned: (event) => { event.card = otherCard(event.card); },
};
for (const [type, rig] of Object.entries(RIGGED)) {
  test(`a changed ${type}, hashed again, fails the deal and passes the chain`, async () => {
    const record = load();
    const event = first(record, type);
    rig(event);
    await rehash(record);
    await assertFails(record, { deal: event.seq, signature: record.receipt.seq });
  });
}

test("without Ed25519 the signature is skipped", async (t) => {
  const importKey = crypto.subtle.importKey.bind(crypto.subtle);
  t.mock.method(crypto.subtle, "importKey", async (format, bytes, algorithm, ...rest) => {
    if (algorithm === "Ed25519") throw new DOMException("Unknown", "NotSupportedError");
    return importKey(format, bytes, algorithm, ...rest);
  });
  const result = await checkRecord(load());
  assert.deepEqual(statuses(result), { ...PASSED, signature: "skipped" });
  assert.equal(result.valid, true);
});

test("malformed input is invalid, and does not throw", async () => {
  const junk = [undefined, null, true, -1, 1e12, "text", [], [null], {}];
  const record = load("classic.json");
  const [created, ...rest] = record.events;
  const verified = Object.keys(record).filter((field) => field !== "players");
  for (const value of junk) {
    const records = [
      value,
      ...verified.map((field) => ({ ...record, [field]: value })),
      ...["seats", "rules", "hash"].map((field) => (
        { ...record, events: [{ ...created, [field]: value }, ...rest] })),
      { ...record, events: [created, value, ...rest.slice(1)] },
    ];
    for (const malformed of records) {
      const { valid, checks } = await checkRecord(malformed);
      assert.equal(valid, false);
      assert.deepEqual(checks.map((check) => check.name), Object.keys(PASSED));
    }
  }
});

test("a record that lacks a field is told which, and never in JavaScript's words", async () => {
  const record = load("classic.json");
  const parts = [record, record.receipt, record.key, record.moves[2], record.events[0]];
  for (const part of parts) {
    for (const field of Object.keys(part).filter((it) => it !== "format" && it !== "version")) {
      const value = part[field];
      delete part[field];
      const { checks } = await checkRecord(record);
      part[field] = value;
      const { name, detail } = checks.find((check) => check.status === "failed");
      // What only some moves and events have is missed by the hash that covers it.
      if (name === "form") assert.match(detail, new RegExp(`has no “${field}”`));
      else assert.ok(parts.indexOf(part) > 2 && /hash|differ/.test(detail), detail);
    }
  }
});
