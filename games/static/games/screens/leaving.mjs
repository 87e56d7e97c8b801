// @ts-check
// Taking one's data, signing out and deleting the account, which a banned player may do too.

import { get, request } from "../api/client.mjs";
import { deleteAccount, mayLackPassword, signOut } from "../api/session.mjs";
import { turnOffPushes } from "../notifications/pushes.mjs";
import { dialog, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { downloadJson } from "../ui/download.mjs";
import { Errand } from "../ui/errand.mjs";
import { leaveFor, redraw } from "../ui/screen.mjs";

/** @param {string} then Where to go after signing out. @param {AbortSignal} signal */
export function leavingViews(then, signal) {
  const [exporting, signing, deleting] = Array.from({ length: 3 }, () => new Errand());
  let isAsking = false;

  const download = async () =>
    downloadJson("uno-account.json", await get("/me/export", { signal }));
  const leave = () => signOut(signal).then(() => leaveFor(then));

  async function leaveIfSafe() {
    /** @type {{ways: string[]}} */
    const { ways } = await get("/me/proof", { signal });
    isAsking = !ways.some((way) => way !== "password" || !mayLackPassword());
    if (!isAsking) await leave();
  }

  function stay() {
    isAsking = false;
    redraw();
  }

  const questionView = () =>
    dialog(
      "Lose this account?",
      stay,
      h(
        "p",
        mayLackPassword()
          ? "If you have forgotten your password, you have no way back in."
          : "You have no password, recovery code or other way back in.",
        " Its games cannot be reached again from this device.",
      ),
      h("a.button.primary", { href: "#/account/recovery" }, "Set up a way back in"),
      signing.problem(),
      signing.button(".danger", leave, "Leave it anyway"),
    );

  return {
    exportView: () => [exporting.button("", download, "Download my data"), exporting.problem()],
    signOutView: () => [
      isAsking ? questionView() : signing.problem(),
      signing.button("", leaveIfSafe, "Sign out"),
    ],
    deletionView: () =>
      h(
        "details.panel",
        h("summary", "Delete this account"),
        h(
          "div.stack",
          h("p.hint", "You resign every game, and your name is erased. This cannot be undone."),
          deleting.problem(),
          deleting.button(
            ".danger",
            () => deleteAccount(signal).then(() => leaveFor("/")),
            "Delete it for good",
          ),
        ),
      ),
  };
}

/** @param {string} sentence @param {AbortSignal} signal */
export function bannedScreen(sentence, signal) {
  const { exportView, signOutView, deletionView } = leavingViews("/", signal);
  const quieting = new Errand();
  let isQuiet = false;

  async function quiet() {
    await request("DELETE", "/me/mail", undefined, { signal });
    await turnOffPushes(signal);
    isQuiet = true;
  }

  const title = "You are banned";
  return {
    title: () => title,
    view: () =>
      page(
        ".narrow",
        heading(title),
        h("p", sentence),
        h(
          "section.panel",
          exportView(),
          quieting.button("", quiet, "Stop notifications and mail"),
          quieting.problem(),
          isQuiet && h("p", { role: "status" }, "Mail, and notifications to this device, are off."),
          signOutView(),
        ),
        deletionView(),
      ),
  };
}
