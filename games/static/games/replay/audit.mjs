// What this browser can check of a record, and what it cannot.

import { unseen } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { rewrittenLogView } from "./log-view.mjs";

const TITLES = {
  form: "The record’s form",
  commitment: "The seed",
  chain: "The chain of events",
  deal: "Every card",
  signature: "The signature",
  key: "Whose key it is",
  entropy: "Your part in the shuffle",
  choosers: "Who could have chosen the deal",
  receipt: "Your receipts",
  log: "The public log",
};
const STATUSES = {
  passed: "passed",
  failed: "failed",
  skipped: "not checked",
  unsure: "not known",
};
const NEVER_CHECKED = [
  "That the moves were legal, and that each had the right effect and score. The command uno-game-server verify checks those.",
  "The players’ names, which are not signed. Who moved, and when, is the server’s word.",
  "That the operator, who knows the seed, did not look at the hands.",
  "That the public log holds no second ending of this game, and that others are shown the same log. The commands verify --complete and watch-log check those.",
  "This page itself, which came from this server. To trust no server, use the command.",
];

export const findingView = (audit) => (audit ? [icon(audit.status), audit.verdict] : "Checking…");

export const verdictView = (audit, onclick) =>
  h("button.verdict", { class: audit?.status, onclick }, findingView(audit));

/** What a reader must know before they believe the table. `people` are the seats' names. */
export const summaryView = (audit, people) =>
  h(
    "p.caveats",
    { class: audit?.status },
    audit && [h("b", audit.about), " "],
    people.length > 0 && ["Names, not proved: ", namesView(people), "."],
  );

export const namesView = (names) => names.map((name, place) => [place > 0 && ", ", h("bdi", name)]);

/** `goTo` shows the moment of an event, if the record can be played. */
export function auditView(audit, goTo, auditor) {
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
    audit && h("p", audit.about),
    rewrittenLogView(auditor),
    audit?.checks.length > 0 && [
      h("ul.checks", audit.checks.map(checkView)),
      h("h3", "Never checked here"),
      h(
        "ul.hint",
        NEVER_CHECKED.map((it) => h("li", it)),
      ),
    ],
  );
}
