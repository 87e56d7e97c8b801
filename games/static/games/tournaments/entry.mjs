// @ts-check
// What the player can do about a tournament: enter it, leave it, or run it.

import { post } from "../api/client.mjs";
import { player, saveAccount } from "../api/session.mjs";
import { markedName } from "../game/names.mjs";
import { copyable, dialog } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { linkTo, redraw } from "../ui/screen.mjs";
import { isOver } from "./api.mjs";
import { pointsText } from "./words.mjs";

/** @import {Player, Tournament} from "../client/schema.js" */
/** @typedef {{title: string, detail: string, label: string, action: string, body?: object}} Question */

const WITHDRAWN = new Map([
  ["left", "You have left this tournament."],
  ["absent", "You missed two rounds running, so you were withdrawn."],
  ["removed", "The organiser has removed you."],
  ["banned", "You were withdrawn while you were banned."],
]);
const CANCELLING = {
  title: "Cancel this tournament?",
  detail: "No more tables are seated. Games that are being played go on. This cannot be undone.",
  label: "Cancel it",
  action: "cancel",
};

/** @param {Tournament} tournament */
function myStateText({ me, status, round }) {
  if (!me) return null;
  if (me.withdrawn) return WITHDRAWN.get(me.withdrawn);
  const rank = round > 0 && `You have rank ${me.rank}, with ${pointsText(me.points)} points.`;
  const waits = !isOver({ status }) && !me.game && "This page will take you to your next table.";
  return [rank || "You have entered.", waits].filter(Boolean).join(" ");
}

export class Entry {
  #form = new Form();
  /** @type {Question | null} */
  #question = null;

  /** @param {string} path @param {string} code @param {() => Promise<void>} refresh @param {AbortSignal} signal */
  constructor(path, code, refresh, signal) {
    this.path = path;
    this.code = code;
    this.refresh = refresh;
    this.signal = signal;
  }

  /** @param {Tournament} tournament */
  view(tournament) {
    const { id, me, status, round, rounds, invite_code: code } = tournament;
    const hasRoundsToCome = !isOver(tournament) && round < rounds + Number(tournament.final);
    // When only the final is to come, it is too late for anyone who has no rank.
    const takesNewcomers = hasRoundsToCome && round < rounds;
    const isIn = me !== null && !me.withdrawn;
    const mayJoin =
      !isIn && me?.withdrawn !== "removed" && (takesNewcomers || (hasRoundsToCome && me?.rank));
    const runsIt = this.runs(tournament);
    const [state, form] = [myStateText(tournament), this.#form];
    const buttons = [
      me?.game && h("a.button.primary", { href: `#/games/${me.game}` }, "Go to your table"),
      runsIt &&
        status === "waiting" &&
        form.button(".primary", () => this.#do("start"), "Start now"),
      hasRoundsToCome && isIn && form.button("", () => this.#do("leave"), "Leave"),
      runsIt && h("button", { onclick: () => this.#ask(CANCELLING) }, "Call it off…"),
    ].filter(Boolean);
    if (!state && !mayJoin && !buttons.length) return null;
    return h(
      "section.panel",
      { "aria-label": "Your part" },
      h("p.my-state", { role: "status" }, state),
      mayJoin && this.#joinView(tournament),
      code &&
        takesNewcomers &&
        h(
          "div.field",
          h("span.label", "Invite link"),
          copyable("Invite link", linkTo(`/tournaments/${id}?code=${code}`)),
        ),
      buttons.length > 0 && h("div.row", buttons),
      form.problem(),
      this.#questionView(),
    );
  }

  /** @param {Tournament} tournament */
  runs(tournament) {
    return !isOver(tournament) && tournament.organiser?.id === player()?.id;
  }

  /** @param {Player} entrant */
  removeButton(entrant) {
    const name = markedName(entrant);
    const question = {
      title: `Remove ${name}?`,
      detail: "They are seated in no more rounds, and cannot join again. Nobody’s points change.",
      label: "Remove",
      action: "remove-player",
      body: { player: entrant.id },
    };
    const props = { "aria-label": `Remove ${name}`, onclick: () => this.#ask(question) };
    return entrant.id !== player()?.id && h("button.small", props, "Remove");
  }

  /** @param {Tournament} tournament */
  #joinView({ id, me }) {
    /** @param {{username?: string}} typed */
    const join = async ({ username }) => {
      if (username) await saveAccount({ username }, this.signal);
      await this.#do("join", { invite_code: this.code || undefined });
    };
    const then = encodeURIComponent(`/tournaments/${id}?code=${this.code}`);
    const isNew = !me && player().guest;
    const name = { name: "username", maxlength: 64, autocomplete: "nickname" };
    return this.#form.form(
      ".stack",
      join,
      isNew && this.#form.field("Your name", { ...name, placeholder: player().username }),
      h("button.primary.large", me ? "Join again" : "Join"),
      isNew &&
        h("p.hint", "Have an account? ", h("a", { href: `#/sign-in?then=${then}` }, "Sign in")),
    );
  }

  #questionView() {
    if (!this.#question) return null;
    const { title, detail, label, action, body } = this.#question;
    const close = () => this.#ask(null);
    const agree = () => {
      close();
      return this.#do(action, body);
    };
    return dialog(
      title,
      close,
      h("p", detail),
      h(
        "div.sheet-end",
        h("button", { autofocus: true, onclick: close }, "Go back"),
        this.#form.button(".danger", agree, label),
      ),
    );
  }

  /** @param {Question | null} question */
  #ask(question) {
    this.#question = question;
    redraw();
  }

  /** @param {string} action @param {object} [body] */
  async #do(action, body = {}) {
    await post(`${this.path}/${action}`, body, { signal: this.signal });
    await this.refresh();
  }
}
