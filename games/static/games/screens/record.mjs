// The replay of a record from a file.

import { findingView, namesView } from "../replay/audit.mjs";
import { Auditor } from "../replay/auditor.mjs";
import { readRecords, Unreadable } from "../replay/record-file.mjs";
import { peopleIn } from "../replay/timeline.mjs";
import { Viewer } from "../replay/viewer.mjs";
import { evidenceButton } from "../table/evidence-view.mjs";
import { heading, iconButton, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { redraw, show } from "../ui/screen.mjs";
import { counted } from "../ui/words.mjs";

const LINK_NOTE = "It asks for the same file, and then opens here.";
const REDRAW_MS = 250;

export async function recordScreen({ query, signal }) {
  const [auditor, address, linked] = [new Auditor(signal), location.hash, query.get("game")];
  let records = [];
  let problem = null;
  let watching;
  signal.addEventListener("abort", () => watching?.abort());

  function watch(record) {
    watching = new AbortController();
    const viewer = new Viewer(record, {
      path: "/record",
      // A link's moment is one of its own game.
      query: [null, record.game].includes(linked) ? query : new URLSearchParams(),
      linkNote: LINK_NOTE,
      auditor,
      back: iconButton("back", "Back to the file", backToFile),
      signal: watching.signal,
    });
    show({ title: () => "Replay", view: () => viewer.view() });
    viewer.run();
  }

  function backToFile() {
    watching.abort();
    history.replaceState(null, "", address);
    show(screen);
  }

  async function open(file) {
    if (!file) return;
    try {
      [records, problem] = [await readRecords(file), null];
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      [records, problem] = [[], `${file.name} cannot be read. ${error.message}`];
    }
    if (signal.aborted) return;
    const wanted = records.filter((it) => [null, it.game].includes(linked));
    if (records.length && !wanted.length) {
      const it = records.length > 1 ? "None of these is" : "This is not";
      problem = `${it} the game of the link. Choose another file, or open a game below all the same.`;
    }
    if (wanted.length === 1) watch(wanted[0]);
    else redraw();
    await checkEach(records);
  }

  async function checkEach(chosen) {
    let drawnAt = performance.now();
    for (const record of chosen) {
      if (signal.aborted || chosen !== records) return;
      await auditor.check(record);
      if (record !== chosen.at(-1) && performance.now() < drawnAt + REDRAW_MS) continue;
      redraw();
      drawnAt = performance.now();
    }
  }

  function onchange({ target }) {
    open(target.files[0]);
    // So that the same file can be chosen again, once it is mended.
    target.value = "";
  }
  const dropping = {
    ondragover: (event) => event.preventDefault(),
    ondrop(event) {
      event.preventDefault();
      open(event.dataTransfer.files[0]);
    },
  };

  function choice(record, audit) {
    const people = peopleIn(record);
    const began = new Date(record.events?.[0]?.at);
    const label = [
      h("span", people.length ? namesView(people) : "Unnamed players"),
      h("span.finding", { class: audit?.status }, findingView(audit)),
      h("span.hint", Number.isNaN(began.getTime()) ? "No date" : began.toLocaleString()),
    ];
    return h("li", h("button.record-choice", { onclick: () => watch(record) }, label));
  }

  function listView() {
    const audits = records.map((record) => auditor.verdictOn(record));
    const verdicts = audits.map((audit) => audit?.verdict ?? "Still to check");
    const count = (verdict) => `${verdict}: ${verdicts.filter((it) => it === verdict).length}.`;
    return h(
      "section.panel",
      h("h2", `This file has ${counted(records.length, "game")}`),
      h("p.hint", [...new Set(verdicts)].map(count).join(" "), " No name is proved."),
      h(
        "ul.stack",
        records.map((record, place) => choice(record, audits[place])),
      ),
    );
  }

  function evidenceView() {
    const button = evidenceButton();
    const about =
      "This browser has kept receipts of your games, and the randomness that it added. With them, uno-game-server verify --receipts shows whether a game was rewritten.";
    return button && h("section.panel", h("h2", "Your evidence"), h("p.hint", about), button);
  }

  const screen = {
    title: () => "Open a record",
    view: () =>
      page(
        ".narrow",
        heading("Open a record"),
        h(
          "p.muted",
          "A record is a finished game, as a file. It is replayed and checked in this browser, and is not uploaded.",
        ),
        linked && h("p", "This link is to a moment of game ", h("b.code", linked), "."),
        h(
          "label.drop",
          dropping,
          icon("file"),
          h("span.label", "Choose a file, or drop one here"),
          h("span.hint", "JSON or NDJSON, gzipped or not"),
          h("input.unseen", { type: "file", onchange }),
        ),
        problem && h("p.problem", { role: "alert" }, problem),
        records.length > 0 && listView(),
        evidenceView(),
      ),
  };
  return screen;
}
