// The replay of a game on this server.

import { get } from "../api/http.mjs";
import { ensurePlayer } from "../api/session.mjs";
import { Viewer } from "../replay/viewer.mjs";
import { deadEnd } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";

export async function replayScreen({ id, query, signal }) {
  await ensurePlayer(signal);
  const game = await get(`/games/${id}`, { signal });
  if (!game.seed) {
    const table = h("a.button", { href: `#/games/${id}` }, "Go to the table");
    return deadEnd("This game is not over", "A replay shows every hand, so it has to wait.", table);
  }
  const linkNote =
    game.visibility === "public"
      ? "It works for anyone."
      : "The game is private, so this works only for its players. Others need the record.";
  const record = await get(`/games/${id}/record`, { signal });
  const viewer = new Viewer(record, { path: `/games/${id}/replay`, query, linkNote, signal });
  return { title: () => "Replay", view: () => viewer.view(), run: () => viewer.run() };
}
