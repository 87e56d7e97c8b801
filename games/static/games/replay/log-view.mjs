// @ts-check
// The warning that the server's public log was rewritten.

import { keptLog, unacceptedRewrite } from "../api/public-log.mjs";
import { readCheckpoint } from "../checker/log.mjs";
import { h } from "../ui/dom.mjs";
import { downloadJson } from "../ui/download.mjs";

/** @param {import("./auditor.mjs").Auditor} auditor */
export function rewrittenLogView(auditor) {
  const save = () => downloadJson("uno-log-state.json", keptLog());
  const saveButton = h("button", { onclick: save }, "Save the log’s evidence");
  const rewrite = unacceptedRewrite();
  if (!rewrite) return keptLog().rewrites.length > 0 && h("div.row", saveButton);
  const { checkpoint, seen_at } = rewrite.before;
  const why = `It no longer begins with the ${readCheckpoint(checkpoint).size} games that it had on ${new Date(seen_at).toLocaleString()}. A restored backup does this, and so does cheating. This browser keeps both signed checkpoints.`;
  return h(
    "div.problem.stack",
    h("p", { role: "alert" }, h("b", "The server has rewritten its public log. "), why),
    h(
      "div.row",
      saveButton,
      h("button", { onclick: () => auditor.acceptLog() }, "Go on from the new log"),
    ),
  );
}
