// Checks a game's record, as docs/audit.md specifies it, in a browser or in Node 20.
// It does not check that the moves were legal, or whose key signed the record.
// `uno-game-server verify --keys` does.

import { Cards } from "./checker/cards.mjs";
import { checkClosing } from "./checker/closing.mjs";
import { inWords } from "./checker/expected.mjs";
import { checkForm } from "./checker/form.mjs";
import { Fault, need } from "./checker/need.mjs";
import { canonical, encode, hash, toHex } from "./client/hashing.mjs";

const COLORS = ["red", "yellow", "green", "blue"];
const RANKS = [..."0123456789", "skip", "reverse", "draw2"];
const COLORED = COLORS.flatMap((color) => RANKS.map((rank) => `${color}-${rank}`));
const CUSTOM = [1, 2, 3, 4].map((number) => `wild-custom-${number}`);
const WILDS = ["wild", "wild-draw4", "wild-swap", "wild-shuffle", ...CUSTOM];
export const HAND_ORDER = [...COLORED, ...WILDS];

export function fromHex(hex, length = 32) {
  const fits = typeof hex === "string" && hex.length === 2 * length && /^[0-9a-f]*$/.test(hex);
  need(fits, `Expected ${length} bytes in lowercase hex.`);
  return Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
}

const same = (one, other) => canonical(one) === canonical(other);

// M of the docs. Keys and results are hex, as they are in a record.
export async function mac(key, tag, value) {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const secret = await crypto.subtle.importKey("raw", fromHex(key), algorithm, false, ["sign"]);
  return toHex(await crypto.subtle.sign("HMAC", secret, encode(tag, value)));
}

/** One use of chance in a round, as its function `below(n)`. */
export function chance(key, use) {
  let block = 0;
  let numbers = [];
  return async (n) => {
    for (;;) {
      if (!numbers.length) numbers = (await mac(key, "rand", [use, block++])).match(/.{8}/g);
      const number = parseInt(numbers.shift(), 16);
      if (number < 2 ** 32 - (2 ** 32 % n)) return number % n;
    }
  };
}

export async function shuffle(cards, below) {
  const pile = [...cards].sort();
  for (let i = pile.length - 1; i > 0; i--) {
    const j = await below(i + 1);
    [pile[i], pile[j]] = [pile[j], pile[i]];
  }
  return pile;
}

export function buildDeck(rules) {
  const added = {
    classic: [],
    swap: ["wild-swap", ...CUSTOM.slice(0, 3)],
    shuffle: ["wild-shuffle", ...CUSTOM.slice(0, 3)],
    blanks: (rules.custom_cards ?? []).map((entry, index) => entry.as ?? CUSTOM[index]),
  }[rules.deck];
  need(Array.isArray(added), "The rules name an unknown deck.", 0);
  const deck = COLORED.flatMap((card) => (card.endsWith("-0") ? [card] : [card, card]));
  deck.push(...Array(4).fill("wild"), ...Array(4).fill("wild-draw4"), ...added);
  for (const card of rules.remove_cards ?? []) {
    need(deck.includes(card), "The rules remove a card that is not in the deck.", 0);
    deck.splice(deck.indexOf(card), 1);
  }
  return deck;
}

function points(card, rules) {
  if (COLORED.includes(card)) return /-\d$/.test(card) ? Number(card.at(-1)) : 20;
  if (card === "wild" || card === "wild-draw4") return 50;
  return rules.custom_cards?.[CUSTOM.indexOf(card)]?.points ?? 40;
}

function luckOf(key) {
  let use = 0;
  return {
    shuffle: (cards) => shuffle(cards, chance(key, use++)),
    below: (n) => chance(key, use++)(n),
  };
}

const cardsOf = (key, rules, seatCount) => new Cards(
  { deck: buildDeck(rules), order: HAND_ORDER, handSize: rules.hand_size, seatCount }, luckOf(key));

/** Round 1's events up to its first card, each with the fields that chance decides. */
export async function* dealEvents(key, rules, seatCount, cards = cardsOf(key, rules, seatCount)) {
  const { deck, luck, handSize: size } = cards;
  need(size > 0 && size * seatCount < deck.length, "The deck cannot fill these hands.", 0);

  const pile = await luck.shuffle(deck);
  let tied = [...Array(seatCount).keys()];
  while (tied.length > 1 && pile.length >= tied.length) {
    const drawn = pile.splice(0, tied.length);
    yield* tied.map((seat, i) => ({ type: "drew_for_dealer", seat, card: drawn[i] }));
    const worth = drawn.map((card) => points(card, rules));
    tied = tied.filter((_, i) => worth[i] === Math.max(...worth));
  }
  yield* await cards.deal(tied.length > 1 ? tied[await luck.below(tied.length)] : tied[0]);
}

/** An event's hash. `move` is the move that the event begins, or null. */
export async function hashEvent({ game, seed }, event, previous, move) {
  const { seq, private: secrets, hash: _hash, ...shown } = event;
  const seals = Object.create(null);
  for (const [seat, fields] of Object.entries(secrets)) {
    const salt = await mac(seed, "salt", [game, seq, seat === "nobody" ? null : Number(seat)]);
    seals[seat] = await hash("seal", [salt, fields]);
  }
  const { seq: _seq, ...made } = move ?? {};
  return hash("event", { game, seq, previous, public: shown, seals, move: move ? made : null });
}

async function checkCommitment(record) {
  const [created] = record.events;
  for (const field of ["commitment", "rules_version", "rules"]) {
    need(same(record[field], created[field]), `The heading and event 0 differ in ${field}.`, 0);
  }
  const commitment = await hash("seed", toHex(fromHex(record.seed)));
  need(commitment === created.commitment, "The seed is not the one committed to.", 0);
  return { detail: "The seed is the one that event 0 committed to." };
}

async function checkChain(record) {
  const { events, moves } = record;
  let previous = null;
  let next = 0;
  for (const [seq, event] of events.entries()) {
    need(event.seq === seq, "The event is missing or out of place.", seq);
    const move = moves[next]?.seq === seq ? moves[next++] : null;
    previous = await hashEvent(record, event, previous, move);
    need(previous === event.hash, "The hash does not fit the event, its seals and its move.", seq);
  }
  // A move that no event took is in no hash, so it could say anything.
  need(next === moves.length, "A move belongs to no event.", moves[next]?.seq);
  const over = ["game_ended", "game_cancelled"].includes(events.at(-1)?.type);
  need(over, "The record stops before the game is over.", events.length - 1);
  return { detail: `All ${events.length} events fit their hashes.` };
}

async function checkDeal({ game, seed, events, entropy: listed }) {
  const { seats, rules, practice } = events[0];
  const start = events.findIndex((event) => event.type === "game_started");
  let entropy = Array(seats).fill(null);
  for (const [seq, event] of events.slice(0, start < 0 ? undefined : start + 1).entries()) {
    const at = (seat) => {
      need(Number.isInteger(seat) && seat in entropy, "The game has no such seat.", seq);
      return seat;
    };
    if (event.type === "entropy_added") entropy[at(event.seat)] = event.entropy;
    if (event.type === "player_left") entropy[at(event.seat)] = null;
    if (event.type === "game_started") entropy = event.kept_seats.map((seat) => entropy[at(seat)]);
  }
  await checkClosing(events, (shown) => hash("promise", shown));
  need(same(entropy, listed), "The heading's entropy does not follow from the events.");
  if (start < 0) {
    need(events.at(-1).type === "game_cancelled", "The game has no deal.");
    return { status: "skipped", detail: "The game was cancelled before the deal." };
  }

  const keyOf = (round) => mac(seed, "round", [game, round, entropy]);
  const key = await keyOf(1);
  const cards = cardsOf(key, rules, entropy.length);
  let seq = start + 1;
  async function expect(wanted) {
    for await (const expected of wanted) {
      const event = events[seq];
      const fits = Object.keys(expected).every((field) => same(event?.[field], expected[field]));
      if (!fits) throw new Fault(inWords(expected), seq);
      seq++;
    }
  }
  await expect(practice
    ? await cards.layOut(events[0].private.nobody.position)
    : dealEvents(key, rules, entropy.length, cards));
  while (seq < events.length) {
    if (events[seq].type === "round_started" && events[seq - 1].type === "round_ended") {
      cards.luck = luckOf(await keyOf(cards.round + 1));
      await expect(await cards.deal());
    } else await expect(await cards.follow(events[seq], events[seq + 1]));
  }

  const first = practice ? 2 : 1;
  const chosen = practice ? "Round 1 was chosen, not dealt, and follows from its position. " : "";
  if (cards.round < first) return { status: "skipped", detail: chosen.trim() };
  const rounds = cards.round > first ? `rounds ${first} to ${cards.round}` : `round ${first}`;
  return { detail: `${chosen}The seed gives every deal, draw and reshuffle of ${rounds}.` };
}

async function checkSignature({ game, events, receipt, key }) {
  const { seq, hash: head } = events.at(-1);
  const key_id = (await hash("key", key.public_key)).slice(0, 16);
  need(key.algorithm === "Ed25519", "The key is not an Ed25519 key.");
  need(key.key_id === key_id && receipt.key_id === key_id, "The key id is not this key's.");
  const last = receipt.game === game && receipt.seq === seq && receipt.head === head;
  need(last, "The receipt is not for this game's last event.", seq);
  const [publicKey, signature] = [fromHex(key.public_key), fromHex(receipt.signature, 64)];
  const signed = encode("receipt", { game, seq, head, key_id });
  try {
    const signer = await crypto.subtle.importKey("raw", publicKey, "Ed25519", false, ["verify"]);
    const genuine = await crypto.subtle.verify("Ed25519", signer, signature, signed);
    need(genuine, "The signature does not fit the receipt.", seq);
  } catch (error) {
    if (error.name !== "NotSupportedError") throw error;
    return { status: "skipped", detail: "This browser or runtime has no Ed25519." };
  }
  return { detail: `Key ${key_id} signed the last event.` };
}

const CHECKS = {
  form: checkForm,
  commitment: checkCommitment, chain: checkChain, deal: checkDeal, signature: checkSignature,
};

/** Gives `{valid, checks}` and never throws. Valid means that none failed: some may be skipped. */
export async function checkRecord(record) {
  const checks = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    if (checks[0]?.status === "failed") {
      checks.push({ name, status: "skipped", detail: "This needs a record of the right form." });
      continue;
    }
    try {
      need(globalThis.crypto?.subtle, "There is no WebCrypto here. A browser needs HTTPS for it.");
      checks.push({ name, status: "passed", ...(await check(record)) });
    } catch (error) {
      const detail = error instanceof Fault ? error.message : "It has what no game could have.";
      const where = Number.isInteger(error.seq) && error.seq >= 0 ? { seq: error.seq } : {};
      checks.push({ name, status: "failed", detail, ...where });
    }
  }
  return { valid: checks.every((check) => check.status !== "failed"), checks };
}
