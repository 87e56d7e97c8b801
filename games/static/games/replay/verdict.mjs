// @ts-check
// What this browser can say of a record: the checker's findings, with what only it knows.

import { couldChoose } from "../checker/choosers.mjs";
import { allReceipts } from "../client/evidence.mjs";
import { seatsOf } from "./timeline.mjs";

/** @typedef {"passed" | "failed" | "skipped" | "unsure"} Status */
/** @typedef {{name: string, status: Status, detail: string, seq?: number}} Check */
/** @typedef {{status: Status, verdict: string, about: string, checks: Check[]}} Verdict */
/** @typedef {{host: string, keys: {public_key: string}[] | null}} Server Null until it answers. */
/** @typedef {import("../api/public-log.mjs").LogFinding} LogFinding */
/** @typedef {import("../checker/choosers.mjs").Chooser} Chooser */

const NO_CRYPTO =
  "Browsers offer WebCrypto only over HTTPS or on localhost, and this page is on plain HTTP. Save the record and run uno-game-server verify on it.";

/**
 * @param {any} record
 * @param {Check[] | null} found By the checker, or null where it cannot run.
 * @param {Server} server
 * @param {any} kept What this browser saved while playing.
 * @param {LogFinding} [log]
 * @returns {Verdict}
 */
export function verdictOf(record, found, server, kept, log = { state: "not at hand" }) {
  if (!found) return { status: "skipped", verdict: "Not checked", about: NO_CRYPTO, checks: [] };
  if (found[0].status === "failed") {
    return { status: "failed", verdict: "Check failed", about: found[0].detail, checks: found };
  }
  const dealt = record.events.at(-1).type === "game_ended";
  const [key, entropy] = [keyCheck(record, server), entropyCheck(record, kept)];
  const [receipts, logged] = [receiptsCheck(record, kept), logCheck(log, dealt)];
  const own = [key, entropy, receipts, logged];
  if ([...found, ...own].some((it) => it.status === "failed")) {
    const about = whyItFailed(found, receipts, logged);
    return { status: "failed", verdict: "Check failed", about, checks: [...found, ...own] };
  }

  const choosers = choosersCheck(record, kept, dealt);
  const checks = [...found, key, entropy, choosers, receipts, logged];
  const { practice } = record.events[0];
  const unsigned = found.some((it) => it.name === "signature" && it.status === "skipped");
  const [covered, events] = [eventsCoveredBy(kept), record.events.length];
  const share = `${covered.toLocaleString("en")} of ${events.toLocaleString("en")} events`;
  /** @type {[holds: unknown, verdict: string, why: string][]} The gravest first. */
  const limits = [
    [log.state === "rewritten", "Log rewritten", logged.detail],
    [log.state === "left out", "Not in the log", logged.detail],
    [dealt && practice, "Chosen cards", "This is a practice game: its first cards were chosen."],
    [unsigned, "Partly checked", "This browser cannot check the signature."],
    [
      server.keys && key.status === "unsure",
      "Unknown signer",
      "The record agrees with itself, but anyone could have made and signed it.",
    ],
    [
      logged.status !== "passed" && covered > 0 && covered < events,
      `${share} proved`,
      `Your receipts cover ${share}. With no proof from the public log, the operator could have rewritten the rest.`,
    ],
    [!server.keys, "Signer not known", "Whose key signed it is not known."],
    [choosers.status === "unsure" && !practice, "Deal not proved", choosers.detail],
    [entropy.status === "unsure", "Partly checked", "You had no part in its shuffle."],
    [
      logged.status !== "passed" && !covered,
      "Partly checked",
      "With no receipt and no proof from the public log, the operator could have rewritten all of it.",
    ],
  ];
  const doubts = limits.filter(([holds]) => holds);
  if (doubts.length) {
    const about = doubts.map(([, , why]) => why).join(" ");
    return { status: "unsure", verdict: doubts[0][1], about, checks };
  }
  const about = dealt
    ? "Nobody could choose the deal. Every card came from the seed, and every event is as this server’s key signed it."
    : "Every event is as this server’s key signed it.";
  return { status: "passed", verdict: "Checks passed", about, checks };
}

/** @param {Check[]} found @param {Check} receipts @param {Check} logged */
function whyItFailed(found, receipts, logged) {
  if (receipts.status === "failed") {
    return "This is not the game as you were told of it in play: it was rewritten.";
  }
  return logged.status === "failed" && found.every((it) => it.status !== "failed")
    ? logged.detail
    : "This record was changed or damaged. Do not trust what it shows.";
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

/** @param {any} record @param {any} kept */
function entropyCheck(record, kept) {
  const check = checkCalled("entropy");
  // What was sent last. A promise that was shown replaces plain entropy.
  const entropy = Number.isInteger(kept.shown_after)
    ? kept.promised
    : (kept.entropy ?? kept.promised);
  if (!entropy) return check("skipped", "This browser added no randomness to this game.");
  if (record.commitment !== kept.commitment) {
    return check("failed", "The commitment is not the one that this browser saw before the deal.");
  }
  const sent = `The random bytes that this browser ${entropy === kept.promised ? "promised" : "sent"}`;
  return record.entropy.includes(entropy)
    ? check("passed", `${sent} are in the seed of every round.`)
    : check(
        "unsure",
        `${sent} are not in the deal. They came too late, or you left the seat, or they were dropped.`,
      );
}

/** @type {Record<Chooser["how"], (names: string) => string>} */
const WAYS_TO_CHOOSE = {
  seed: () => "The operator could have chosen the cards, as no player added randomness.",
  entropy: (names) =>
    `The operator could have chosen the cards together with ${names}, whose randomness could have been picked last.`,
  withholding: (names) =>
    `Randomness promised by ${names} was not shown. Whoever kept it back, they or the operator, could pick between two deals.`,
};

/** @param {any} record @param {any} kept @param {boolean} dealt */
function choosersCheck(record, kept, dealt) {
  const check = checkCalled("choosers");
  if (!dealt) return check("skipped", "The game had no deal.");
  const choosers = couldChoose(record, kept);
  if (!choosers.length) {
    return check("passed", "Nobody: no seat’s randomness was picked after yours was known.");
  }
  const { names } = seatsOf(record);
  const anyOf = new Intl.ListFormat("en", { type: "disjunction" });
  const sentences = Object.entries(WAYS_TO_CHOOSE).flatMap(([how, sentence]) => {
    const seats = choosers.filter((it) => it.how === how).map(({ seat }) => names[seat ?? 0]);
    return seats.length ? [sentence(anyOf.format(seats))] : [];
  });
  return check("unsure", sentences.join(" "));
}

/** @param {LogFinding} log @param {boolean} dealt */
function logCheck({ state, index, why }, dealt) {
  const check = checkCalled("log");
  if (!dealt) return check("skipped", "Only games that were dealt are in it.");
  /** @type {Record<LogFinding["state"], [Status, string]>} */
  const findings = {
    included: [
      "passed",
      `This ending is entry ${index} of the server’s public log, which has lost nothing since this browser first saw it. So the operator cannot now change or drop this game without it showing.`,
    ],
    differs: [
      "failed",
      "The server’s public log has another ending for this game, so this record, or the log, was rewritten.",
    ],
    broken: ["failed", `The server’s public log is not as it was signed. ${why}`],
    rewritten: ["unsure", "The server has rewritten its public log, so being in it proves little."],
    "left out": [
      "unsure",
      "The server gives no proof that this game is in its public log, as it should within seconds of the end.",
    ],
    "not yet": ["skipped", "The game has only just ended, and is not in it yet."],
    "not at hand": [
      "skipped",
      "No proof is at hand. It takes the server where the game was played, and an account that may see the game.",
    ],
  };
  return check(...findings[state]);
}

/** @param {any} kept */
const eventsCoveredBy = (kept) => Math.max(0, ...allReceipts(kept).map(({ seq }) => seq + 1));

/** @param {any} record @param {any} kept */
function receiptsCheck(record, kept) {
  const check = checkCalled("receipt");
  const receipts = allReceipts(kept);
  const lost = receipts.find(({ seq, head }) => record.events[seq]?.hash !== head);
  const told = `event ${(lost ?? receipts.at(-1))?.seq} as this browser was told of it in play`;
  if (lost) return check("failed", `The record does not have ${told}.`);
  const later = record.events.length - eventsCoveredBy(kept);
  const reach = later ? `That says nothing of the ${later} after it.` : "That is its last.";
  if (receipts.length) return check("passed", `The record has ${told}. ${reach}`);
  return check("skipped", "This browser kept none.");
}
