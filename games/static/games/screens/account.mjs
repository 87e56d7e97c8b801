// Names, passwords, signing in and out, and vacations.

import { get, post, request } from "../api/http.mjs";
import { deleteAccount, player, saveAccount, signIn, signOut } from "../api/session.mjs";
import { field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { go } from "../ui/screen.mjs";
import { counted } from "../ui/words.mjs";

const nameField = (props) =>
  field(
    "Name",
    h("input", {
      name: "username",
      required: true,
      maxlength: 64,
      autocomplete: "username",
      ...props,
    }),
  );
const passwordField = (label, props, hint) =>
  field(label, h("input", { type: "password", name: "password", ...props }), hint);
const NEW = { autocomplete: "new-password", minlength: 8 };
const CURRENT = { autocomplete: "current-password" };

export async function accountScreen({ query, signal }) {
  const me = player();
  const [saving, signing, resting, deleting] = Array.from({ length: 4 }, () => new Errand());
  const leave = () => go(query.get("then") ?? "/");
  let vacation = me && (await get("/me/vacation", { signal }));

  const saveView = (title, about, label, ...passwords) =>
    saving.form(
      ".panel",
      (fields) => saveAccount(fields, signal).then(leave),
      h("h2", title),
      about && h("p.hint", about),
      nameField({ value: me?.username }),
      passwords,
      saving.problem(),
      h("button", { class: me && "primary" }, label),
    );

  const signInView = () =>
    signing.form(
      ".panel",
      (fields) => signIn(fields, signal).then(leave),
      h("h2", "I have an account"),
      me && h("p.hint", "Your games as a guest stay with the guest. Sign out to get back to them."),
      nameField(),
      passwordField("Password", { ...CURRENT, required: true }),
      signing.problem(),
      h("button", { class: !me && "primary" }, "Sign in"),
    );

  function vacationView() {
    const start = async ({ days }) =>
      (vacation = await post("/me/vacation", { days: Number(days) }, { signal }));
    const end = async () =>
      (vacation = await request("DELETE", "/me/vacation", undefined, { signal }));
    const days = h("input", {
      type: "number",
      name: "days",
      min: 1,
      max: vacation.days_left,
      required: true,
    });
    return h(
      "section.panel",
      h("h2", "Vacation"),
      h(
        "p.hint",
        `It stops your clock in games that allow vacations. You have ${counted(vacation.days_left, "day")} left this year.`,
      ),
      vacation.until
        ? [
            h("p", `You are on vacation until ${new Date(vacation.until).toLocaleString()}.`),
            resting.button("", end, "End it now"),
          ]
        : vacation.days_left > 0 &&
            resting.form(".joined", start, field("Days", days), h("button", "Start")),
      resting.problem(),
    );
  }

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

  function sections() {
    if (!me) {
      const password = passwordField(
        "Password",
        { ...NEW, required: true },
        "At least 8 characters.",
      );
      return [signInView(), saveView("I am new here", null, "Make an account", password)];
    }
    if (me.guest) {
      const about =
        "You are a guest, known only to this browser. Add a password to keep your games and play them anywhere.";
      const password = passwordField(
        "Password",
        NEW,
        "At least 8 characters, or none to stay a guest.",
      );
      return [saveView("Keep your games", about, "Save", password), signInView(), vacationView()];
    }
    return [
      saveView(
        "Name and password",
        null,
        "Save",
        passwordField("New password", NEW, "A new one signs your other devices out."),
        passwordField(
          "Current password",
          { ...CURRENT, name: "current_password" },
          "Needed only for a new password.",
        ),
      ),
      vacationView(),
      signing.problem(),
      signing.button("", () => signOut(signal).then(leave), "Sign out"),
    ];
  }

  const title = me ? "Your account" : "Sign in";
  return {
    title: () => title,
    view: () => page(".narrow", heading(title), sections(), me && deletionView()),
  };
}
