// @ts-check
// Reporting a player to the moderators.

import { post } from "../api/client.mjs";
import { dialog, field } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";

const REASONS = [
  ["name", "An offensive name"],
  ["harassment", "Harassment"],
  ["spam", "Spam"],
  ["cheating", "Cheating"],
  ["stalling", "Stalling on purpose"],
  ["other", "Something else"],
];

/**
 * @param {import("../ui/errand.mjs").Errand} errand
 * @param {{player: string, game: string | null}} about Their ids.
 * @param {(sent: boolean) => void} close @param {AbortSignal} signal
 */
export function reportView(errand, about, close, signal) {
  /** @param {import("./sign-in.mjs").Fields} fields */
  async function send(fields) {
    await post("/reports", { ...about, ...fields }, { signal });
    close(true);
  }
  const reasons = [["", "Choose one"], ...REASONS].map(([value, it]) => h("option", { value }, it));
  return dialog(
    "Report this player",
    () => close(false),
    errand.form(
      ".stack",
      send,
      field("What is wrong", h("select", { name: "reason", required: true }, reasons)),
      field(
        "What happened",
        h("textarea", { name: "text", maxlength: 2000, rows: 4 }),
        "Only the moderators read it. The player is not told who reported them.",
      ),
      errand.problem(),
      h("button.primary", "Send the report"),
    ),
  );
}
