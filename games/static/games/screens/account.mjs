// The name and password, vacations, the export, signing out and deleting the account.

import { request } from "../api/client.mjs";
import { sessions } from "../api/kept-sessions.mjs";
import { player, saveAccount, switchTo } from "../api/session.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { Form } from "../ui/form.mjs";
import { leaveFor } from "../ui/screen.mjs";
import { momentOf } from "../ui/words.mjs";
import { leavingViews } from "./leaving.mjs";
import { passwordHint, passwordSaved } from "./password.mjs";
import { signInScreen } from "./sign-in.mjs";
import { vacationPanel } from "./vacation.mjs";
import { loadWaysBack } from "./ways-back.mjs";

export async function accountScreen({ query, signal }) {
  if (!player()) return signInScreen({ query, signal });
  const [saving, withdrawing] = [new Form(), new Errand()];
  const then = query.get("then") ?? "/";
  const { exportView, signOutView, deletionView } = leavingViews(then, signal);
  let [account, vacationView] = await Promise.all([loadWaysBack(signal), vacationPanel(signal)]);
  let saved = "";

  async function save({ username, password }) {
    const before = account;
    saved = "";
    // A name that was not edited is not sent, as another device may have changed it since.
    await saveAccount({ ...(username !== before.me.username && { username }), password }, signal);
    if (!password && query.has("then")) return leaveFor(then);
    account = await loadWaysBack(signal);
    saved = password ? passwordSaved(before, account) : "Your name is saved.";
    // A password manager has seen it by now.
    document.querySelector("[name=password]").value = "";
  }

  const saveView = (title, about, passwords) =>
    saving.form(
      ".panel",
      save,
      h("h2", title),
      about && h("p.hint", about),
      saving.nameField(account.me.username),
      passwords,
      saving.problem(),
      h("button.primary", "Save"),
      h("p", { role: "status", hidden: !saved }, saved),
      saved && query.has("then") && h("a.button", { href: `#${then}` }, "Go on"),
    );

  async function withdraw() {
    await request("DELETE", "/me/start-over", undefined, { signal });
    account.startOverAt = null;
  }

  function safetyView() {
    const { me, hasCode, linked, startOverAt } = account;
    const hasWayBack = hasCode || Boolean(me.email) || linked.length > 0;
    const onlyWayIn = me.guest ? "this device" : "your password";
    return h(
      "section.panel",
      h("h2", "Safety"),
      !hasWayBack && h("p.hint", `You have no way back in if you lose ${onlyWayIn}.`),
      startOverAt && [
        h("p", `After ${momentOf(startOverAt)}, this device can start over with no proof.`),
        withdrawing.button("", withdraw, "Do not start over"),
        withdrawing.problem(),
      ],
      h("a.button", { href: "#/account/recovery" }, "Ways back in"),
      h("a.button", { href: "#/account/devices" }, "Your devices"),
      exportView(),
    );
  }

  function become(guest) {
    switchTo(guest);
    leaveFor("/");
  }

  // Signing out to reach them could lose the present guest.
  const otherGuestsView = (guests) =>
    guests.length > 0 &&
    h(
      "section.panel",
      h("h2", "Other guests in this browser"),
      guests.map((it) =>
        h("button", { onclick: () => become(it) }, "Switch to ", h("bdi", it.player.username)),
      ),
    );

  const notificationsView = () =>
    h(
      "section.panel",
      h("h2", "Your turn"),
      h("p.hint", "Be told of it in this browser, or by mail."),
      h("a.button", { href: "#/account/notifications" }, "Notifications"),
    );

  function sections() {
    const rest = [notificationsView(), safetyView(), vacationView(), signOutView()];
    if (account.me.guest) {
      const about = "You are a guest. Add a password to keep your games and play them anywhere.";
      const hint = `${passwordHint(account)} With none, you stay a guest.`;
      const signIn = h("a", { href: `#/sign-in?then=${encodeURIComponent(then)}` }, "Sign in");
      return [
        saveView("Keep your games", about, saving.newPasswordField("Password", hint)),
        h("p.hint", "Have an account? ", signIn),
        otherGuestsView(sessions().slice(1)),
        rest,
      ];
    }
    const password = saving.newPasswordField("New password", passwordHint(account));
    return [saveView("Name and password", null, password), rest];
  }

  return {
    title: () => "Your account",
    view: () => page(".narrow", heading("Your account"), sections(), deletionView()),
  };
}
