// The replay of a game on this server.

import { get } from "../api/client.mjs";
import { Auditor } from "../replay/auditor.mjs";
import { originOfMyMoves } from "../replay/devices.mjs";
import { readRecords, Unreadable } from "../replay/record-file.mjs";
import { Viewer } from "../replay/viewer.mjs";
import { deadEnd } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";

export async function replayScreen({ id, query, signal }) {
  const game = await get(`/games/${id}`, { signal });
  if (!game.seed) {
    const table = h("a.button", { href: `#/games/${id}` }, "Go to the table");
    return deadEnd("This game is not over", "A replay shows every hand, so it has to wait.", table);
  }
  const linkNote =
    game.visibility === "public"
      ? "It works for anyone."
      : "The game is private, so this works only for its players. Others need the record.";
  let record;
  try {
    // It is read as a file is, since JSON.parse would pass over a field that is given twice.
    [record] = await readRecords(await get(`/games/${id}/record`, { signal, asFile: true }));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return deadEnd("The record cannot be read", error.message);
  }
  if (record.game !== id) return deadEnd("Check failed", "The server sent another game’s record.");
  const [path, auditor] = [`/games/${id}/replay`, new Auditor(signal)];
  const originOf = await originOfMyMoves(game, record, signal);
  const viewer = new Viewer(record, { path, query, linkNote, auditor, originOf, signal });
  return { title: () => "Replay", view: () => viewer.view(), run: () => viewer.run() };
}
