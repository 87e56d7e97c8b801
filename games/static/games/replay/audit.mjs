// What this browser can check of a record, and what it cannot.

import { checkRecord } from "../checker.mjs";
import { unseen } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";

const TITLES = {
  commitment: "The seed",
  chain: "The chain of events",
  deal: "The first deal",
  signature: "The signature",
  key: "Whose key it is",
  entropy: "Your part in the shuffle",
  receipt: "Your receipt",
};
const STATUSES = {
  passed: "passed",
  failed: "failed",
  skipped: "not checked",
  unsure: "not known",
};
const NEVER_CHECKED = [
  "That the moves were legal, and every card after the first deal. The command uno-game-server verify checks those.",
  "The players’ names, which are not signed. Who moved, and when, is the server’s word.",
  "That the operator, who knows the seed, did not look at the hands.",
  "This page itself, which came from this server. To trust no server, use the command.",
];

/** `keys` are those that this server publishes, and `kept` what this browser saved while playing. */
export async function auditOf(record, keys, kept) {
  if (!globalThis.crypto?.subtle) {
    const about =
      "Browsers offer WebCrypto only over HTTPS or on localhost, and this page is on plain HTTP. Save the record and run uno-game-server verify on it.";
    return { status: "skipped", verdict: "Not checked", about, checks: [] };
  }
  const { checks } = await checkRecord(record);
  checks.push(keyCheck(record, keys), ...keptChecks(record, kept));
  const has = (status, name) =>
    checks.some((it) => it.status === status && (!name || it.name === name));
  const audit = (status, verdict, about) => ({ status, verdict, about, checks });
  if (has("failed"))
    return audit(
      "failed",
      "Check failed",
      "This record was changed or damaged. Do not trust what it shows.",
    );
  if (has("skipped", "signature"))
    return audit(
      "unsure",
      "Partly checked",
      "Without the signature, anyone could have made this record.",
    );
  if (has("unsure", "key"))
    return audit(
      "unsure",
      "Unknown signer",
      "The record agrees with itself, but anyone could have made and signed it.",
    );
  if (has("unsure"))
    return audit(
      "unsure",
      "Partly checked",
      "The record is this server’s, but you had no part in its shuffle.",
    );
  return audit("passed", "Checks passed", "Every event is as this server’s key signed it.");
}

function keyCheck(record, keys) {
  return keys.some((key) => key.public_key === record.key?.public_key)
    ? {
        name: "key",
        status: "passed",
        detail: `${location.host} lists the record’s key as its own, at /api/v1/keys.`,
      }
    : {
        name: "key",
        status: "unsure",
        detail: `The key comes from the record alone: ${location.host} does not list it. Compare it with the keys of the server where the game was played.`,
      };
}

function keptChecks(record, { commitment, entropy, receipt }) {
  const check = (name, holds, yes, no) => ({
    name,
    status: holds ? "passed" : "failed",
    detail: holds ? yes : no,
  });
  const checks = [];
  if (entropy && record.commitment !== commitment) {
    checks.push(
      check(
        "entropy",
        false,
        "",
        "The commitment is not the one that this browser saw before the deal.",
      ),
    );
  } else if (entropy && Array.isArray(record.entropy) && record.entropy.includes(entropy)) {
    checks.push(
      check(
        "entropy",
        true,
        "The random bytes that this browser sent, after it saw the commitment, are in the seed of every round.",
      ),
    );
  } else if (entropy) {
    const detail =
      "The random bytes that this browser sent are not in the deal. They came too late, or you left the seat, or they were dropped.";
    checks.push({ name: "entropy", status: "unsure", detail });
  } else {
    checks.push({
      name: "entropy",
      status: "skipped",
      detail: "This browser added no randomness to this game.",
    });
  }
  if (receipt) {
    const fits = record.events?.[receipt.seq]?.hash === receipt.head;
    const kept = `event ${receipt.seq} as this browser was told of it in play`;
    checks.push(
      check("receipt", fits, `The record has ${kept}.`, `The record does not have ${kept}.`),
    );
  } else {
    const detail =
      "This browser kept none, so it cannot tell whether the key’s owner rebuilt the whole game.";
    checks.push({ name: "receipt", status: "skipped", detail });
  }
  return checks;
}

export const verdictView = (audit, onclick) =>
  h(
    "button.verdict",
    { class: audit?.status, onclick },
    audit && icon(audit.status),
    audit?.verdict ?? "Checking…",
  );

/** `goTo` shows the moment of an event, if the record can be played. */
export function auditView(audit, goTo) {
  const checkView = ({ name, status, detail, seq }) =>
    h(
      "li",
      { class: status },
      h("span.sign", icon(status)),
      h(
        "div",
        h("b", TITLES[name], unseen(`: ${STATUSES[status]}. `)),
        h("p.hint", seq !== undefined && `At event ${seq}: `, detail),
        seq !== undefined &&
          goTo &&
          h("button.small", { onclick: () => goTo(seq) }, `Go to event ${seq}`),
      ),
    );
  return h(
    "section.panel.audit",
    { "aria-label": "Checks", tabindex: -1 },
    h("h2", audit?.verdict ?? "Checking…"),
    audit && [
      h("p", audit.about),
      audit.checks.length > 0 && h("ul.checks", audit.checks.map(checkView)),
    ],
    audit?.checks.length > 0 && [
      h("h3", "Never checked here"),
      h(
        "ul.hint",
        NEVER_CHECKED.map((it) => h("li", it)),
      ),
    ],
  );
}
