// The replay of a record from a file.

import { readRecords, Unreadable } from "../replay/record-file.mjs";
import { Viewer } from "../replay/viewer.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { redraw, show } from "../ui/screen.mjs";

const LINK_NOTE = "It asks for the same file, and then opens here.";

export async function recordScreen({ query, signal }) {
  let records = [];
  let problem = null;

  async function watch(record) {
    // A link's moment is one of its own game.
    const moment = [null, record.game].includes(query.get("game")) ? query : new URLSearchParams();
    const viewer = new Viewer(record, {
      path: "/record",
      query: moment,
      linkNote: LINK_NOTE,
      signal,
    });
    show({ title: () => "Replay", view: () => viewer.view() });
    await viewer.run().catch((error) => signal.aborted || Promise.reject(error));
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
    const only =
      records.length === 1 ? records[0] : records.find((it) => it.game === query.get("game"));
    return only ? watch(only) : redraw();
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
  const choice = (record) => {
    const people = [record.players].flat().filter((name) => typeof name === "string");
    const label = [
      h("bdi", people.join(", ") || "Unnamed players"),
      h("span.hint", ` ${record.events?.[0]?.at ?? ""}`),
    ];
    return h("li", h("button.record-choice", { onclick: () => watch(record) }, label));
  };

  return {
    title: () => "Open a record",
    view: () =>
      page(
        ".narrow",
        heading("Open a record"),
        h(
          "p.muted",
          "A record is a finished game, as a file. It is replayed and checked in this browser, and is not uploaded.",
        ),
        query.has("game") &&
          h("p", "This link is to a moment of game ", h("b.code", query.get("game")), "."),
        h(
          "label.drop",
          dropping,
          icon("file"),
          h("span.label", "Choose a file, or drop one here"),
          h("span.hint", "JSON or NDJSON, gzipped or not"),
          h("input.unseen", { type: "file", onchange }),
        ),
        problem && h("p.problem", { role: "alert" }, problem),
        records.length > 1 &&
          h(
            "section.panel",
            h("h2", `This file has ${records.length} games`),
            h("ul.stack", records.map(choice)),
          ),
      ),
  };
}
