// The name and password, vacations, the export, signing out and deleting the account.

import { get } from "../api/http.mjs";
import { deleteAccount, player, saveAccount, signOut } from "../api/session.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { downloadJson } from "../ui/download.mjs";
import { Errand } from "../ui/errand.mjs";
import { Form } from "../ui/form.mjs";
import { go } from "../ui/screen.mjs";
import { leaveFor, signInScreen } from "./sign-in.mjs";
import { vacationPanel } from "./vacation.mjs";
import { loadWaysBack } from "./ways-back.mjs";

export async function accountScreen({ query, signal }) {
  if (!player()) return signInScreen({ query, signal });
  const saving = new Form();
  const [signing, exporting, deleting] = Array.from({ length: 3 }, () => new Errand());
  const then = query.get("then") ?? "/";
  const leave = () => leaveFor(then);
  const [{ me, hasCode, linked }, vacationView] = await Promise.all([
    loadWaysBack(signal),
    vacationPanel(signal),
  ]);
  const hasWayBack = hasCode || Boolean(me.email) || linked.length > 0;
  const onlyWayIn = me.guest ? "this device" : "your password";

  async function save({ username, ...passwords }) {
    // A name that was not edited is not sent, as another device may have changed it since.
    await saveAccount({ ...(username !== me.username && { username }), ...passwords }, signal);
    leave();
  }

  const saveView = (title, about, passwords) =>
    saving.form(
      ".panel",
      save,
      h("h2", title),
      about && h("p.hint", about),
      saving.nameField(me.username),
      passwords,
      saving.problem(),
      h("button.primary", "Save"),
    );

  const download = async () => downloadJson("uno-account.json", await get("/me/export", { signal }));

  const safetyView = () =>
    h(
      "section.panel",
      h("h2", "Safety"),
      !hasWayBack && h("p.hint", `You have no way back in if you lose ${onlyWayIn}.`),
      h("a.button", { href: "#/account/recovery" }, "Ways back in"),
      h("a.button", { href: "#/account/devices" }, "Your devices"),
      exporting.button("", download, "Download my data"),
      exporting.problem(),
    );

  const notificationsView = () =>
    h(
      "section.panel",
      h("h2", "Your turn"),
      h("p.hint", "Be told of it in this browser, or by mail."),
      h("a.button", { href: "#/account/notifications" }, "Notifications"),
    );

  const deletionView = () =>
    h(
      "details.panel",
      h("summary", "Delete this account"),
      h(
        "div.stack",
        h("p.hint", "You resign every game, and your name is erased. This cannot be undone."),
        deleting.problem(),
        deleting.button(
          ".danger",
          () => deleteAccount(signal).then(() => go("/")),
          "Delete it for good",
        ),
      ),
    );

  const signOutView = () => [
    signing.problem(),
    signing.button("", () => signOut(signal).then(leave), "Sign out"),
  ];

  function sections() {
    if (me.guest) {
      const about = "You are a guest. Add a password to keep your games and play them anywhere.";
      const hint = `At least 8 characters, or none to stay a guest.${hasCode ? " It ends your recovery code." : ""}`;
      const signIn = h("a", { href: `#/sign-in?then=${encodeURIComponent(then)}` }, "Sign in");
      return [
        saveView("Keep your games", about, saving.newPasswordField("Password", hint)),
        h("p.hint", "Have an account? ", signIn),
        notificationsView(),
        safetyView(),
        vacationView(),
        // Any other guest would be lost for good.
        hasWayBack && signOutView(),
      ];
    }
    return [
      saveView("Name and password", null, [
        saving.newPasswordField(
          "New password",
          "A new one signs your other devices out, and ends your recovery code.",
        ),
        saving.currentPasswordField("Needed only for a new password."),
      ]),
      notificationsView(),
      safetyView(),
      vacationView(),
      signOutView(),
    ];
  }

  return {
    title: () => "Your account",
    view: () => page(".narrow", heading("Your account"), sections(), deletionView()),
  };
}
