// @ts-check
// What this browser has kept of its games, for the player to take away.

import { evidenceOf, keptOf } from "../api/kept-games.mjs";
import { h } from "../ui/dom.mjs";
import { downloadJson } from "../ui/download.mjs";

/** For one game, or for all. Nothing, if nothing was kept. @param {string} [gameId] */
export function evidenceButton(gameId) {
  const onclick = () => downloadJson(`uno-${gameId ?? "all"}-evidence.json`, evidenceOf(gameId));
  return evidenceOf(gameId).length > 0 && h("button", { onclick }, "Save my evidence");
}

/** @param {string} gameId */
export function rewrittenView(gameId) {
  const [lost] = keptOf(gameId).contradicted ?? [];
  const why = `It no longer has event ${lost?.seq} as you were told of it. A restored backup does this, and so does cheating.`;
  return (
    lost &&
    h(
      "aside.problem.rewritten",
      { "aria-label": "Warning" },
      h("p", { role: "alert" }, h("b", "The server has rewritten this game. "), why),
      evidenceButton(gameId),
    )
  );
}
