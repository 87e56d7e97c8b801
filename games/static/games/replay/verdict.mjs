// @ts-check
// What this browser can say of a record: the checker's findings, with what only it knows.

import { allReceipts } from "../api/evidence.mjs";

/** @typedef {"passed" | "failed" | "skipped" | "unsure"} Status */
/** @typedef {{name: string, status: Status, detail: string, seq?: number}} Check */
/** @typedef {{status: Status, verdict: string, about: string, checks: Check[]}} Verdict */
/** @typedef {{host: string, keys: {public_key: string}[] | null}} Server Null until it answers. */

const NO_CRYPTO =
  "Browsers offer WebCrypto only over HTTPS or on localhost, and this page is on plain HTTP. Save the record and run uno-game-server verify on it.";

/**
 * @param {any} record
 * @param {Check[] | null} found By the checker, or null where it cannot run.
 * @param {Server} server
 * @param {any} kept What this browser saved while playing.
 * @returns {Verdict}
 */
export function verdictOf(record, found, server, kept) {
  if (!found) return { status: "skipped", verdict: "Not checked", about: NO_CRYPTO, checks: [] };
  if (found[0].status === "failed") {
    return { status: "failed", verdict: "Check failed", about: found[0].detail, checks: found };
  }
  const [key, entropy] = [keyCheck(record, server), entropyCheck(record, kept)];
  const receipts = receiptsCheck(record, kept);
  const checks = [...found, key, entropy, receipts];
  if (checks.some((it) => it.status === "failed")) {
    const about =
      receipts.status === "failed"
        ? "This is not the game as you were told of it in play: it was rewritten."
        : "This record was changed or damaged. Do not trust what it shows.";
    return { status: "failed", verdict: "Check failed", about, checks };
  }

  const dealt = record.events.at(-1).type === "game_ended";
  const { practice } = record.events[0];
  const unsigned = found.some((it) => it.name === "signature" && it.status === "skipped");
  /** @type {[holds: unknown, verdict: string, why: string][]} The gravest first. */
  const limits = [
    [dealt && practice, "Chosen cards", "This is a practice game: its first cards were chosen."],
    [
      dealt && !practice && !record.entropy.some(Boolean),
      "Deal not proved",
      "The operator could have chosen the cards, as no player added randomness.",
    ],
    [unsigned, "Partly checked", "This browser cannot check the signature."],
    [!server.keys, "Signer not known", "Whose key signed it is not known."],
    [
      server.keys && key.status === "unsure",
      "Unknown signer",
      "The record agrees with itself, but anyone could have made and signed it.",
    ],
    [entropy.status === "unsure", "Partly checked", "You had no part in its shuffle."],
  ];
  const doubts = limits.filter(([holds]) => holds);
  if (doubts.length) {
    const about = doubts.map(([, , why]) => why).join(" ");
    return { status: "unsure", verdict: doubts[0][1], about, checks };
  }
  const cards = dealt ? "Every card came from the seed, and every" : "Every";
  const about = `${cards} event is as this server’s key signed it.`;
  return { status: "passed", verdict: "Checks passed", about, checks };
}

/** @param {string} name @returns {(status: Status, detail: string) => Check} */
const checkCalled = (name) => (status, detail) => ({ name, status, detail });

/** @param {any} record @param {Server} server */
function keyCheck(record, { host, keys }) {
  const check = checkCalled("key");
  if (!keys) return check("unsure", `Not known: ${host} has not answered with its keys.`);
  if (keys.some((key) => key.public_key === record.key.public_key)) {
    return check("passed", `${host} lists the record’s key as its own, at /api/v1/keys.`);
  }
  return check(
    "unsure",
    `The key comes from the record alone: ${host} does not list it. Compare it with the keys of the server where the game was played.`,
  );
}

/** @param {any} record @param {{commitment?: string, entropy?: string}} kept */
function entropyCheck(record, { commitment, entropy }) {
  const check = checkCalled("entropy");
  if (!entropy) return check("skipped", "This browser added no randomness to this game.");
  if (record.commitment !== commitment) {
    return check("failed", "The commitment is not the one that this browser saw before the deal.");
  }
  const sent = "The random bytes that this browser sent";
  return record.entropy.includes(entropy)
    ? check("passed", `${sent}, after it saw the commitment, are in the seed of every round.`)
    : check(
        "unsure",
        `${sent} are not in the deal. They came too late, or you left the seat, or they were dropped.`,
      );
}

/** @param {any} record @param {any} kept */
function receiptsCheck(record, kept) {
  const check = checkCalled("receipt");
  /** @type {import("../checker/heads.mjs").Receipt[]} */
  const receipts = allReceipts(kept);
  const lost = receipts.find(({ seq, head }) => record.events[seq]?.hash !== head);
  const told = `event ${(lost ?? receipts.at(-1))?.seq} as this browser was told of it in play`;
  if (lost) return check("failed", `The record does not have ${told}.`);
  if (receipts.length) return check("passed", `The record has ${told}.`);
  return check(
    "skipped",
    "This browser kept none, so it cannot tell whether the key’s owner rebuilt the whole game.",
  );
}
