// The replay of one record, whether it came from the server or from a file.

import { remarksOn } from "../game/beats.mjs";
import { storyText } from "../game/story.mjs";
import { spread } from "../table/card-art.mjs";
import { evidenceButton } from "../table/evidence-view.mjs";
import { avatar, feltView, nameView, remarkView } from "../table/felt.mjs";
import { handToLookAt } from "../table/hand.mjs";
import { logView, tickerView } from "../table/log.mjs";
import { withMotion } from "../table/motion.mjs";
import { copyable, field, heading, homeLink, iconButton, select } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { downloadJson } from "../ui/download.mjs";
import { linkTo, redraw } from "../ui/screen.mjs";
import { counted } from "../ui/words.mjs";
import { auditView, summaryView, verdictView } from "./audit.mjs";
import { Chart } from "./charts.mjs";
import { peopleIn, seenBy, timelineOf } from "./timeline.mjs";

const STEP_MS = 900;

export class Viewer {
  #index = 0;
  #seat = null;
  #playing = null;
  #addressTimer;

  /**
   * `path` is the address of this replay, and `linkNote` says whom a link to it works for.
   * `back` is the control that leaves it, and `originOf` names the device behind a move of mine.
   */
  constructor(record, { path, query, linkNote, auditor, originOf, back = homeLink(), signal }) {
    Object.assign(this, { record, path, linkNote, auditor, originOf, back, signal, moments: [] });
    this.people = peopleIn(record);
    try {
      Object.assign(this, timelineOf(record));
    } catch {
      this.damaged = true;
    }
    if (!this.moments.length) return;
    this.charts = [
      new Chart("Cards in hand", "count", this.moments),
      new Chart("Scores", "score", this.moments),
    ];
    this.#index = this.#indexOf(Number(query.get("seq")) || 0);
    const seat = [...this.cast.names.keys()].find((it) => String(it) === query.get("seat"));
    this.#seat = seat ?? null;
  }

  async run() {
    const { record, signal } = this;
    addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () =>
      [this.#playing, this.#addressTimer].forEach(clearTimeout),
    );
    await this.auditor.check(record);
    redraw();
  }

  view() {
    const audit = this.auditor.verdictOn(this.record);
    const toChecks = () => document.querySelector(".audit").focus();
    const moment = this.moments[this.#index];
    const goTo = (seq) => {
      this.#seek(this.#indexOf(seq));
      document.querySelector(".transport input").focus();
      scrollTo(0, 0);
    };
    const where = moment && `Round ${moment.scene.round}`;
    const nothing = this.damaged
      ? "This record is too damaged to play."
      : "This game ended before its deal, so there is nothing to play.";
    return h(
      "main.replay",
      h(
        "div.bar",
        this.back,
        h("div.about", heading("Replay"), h("p", where)),
        h("div", { role: "status" }, verdictView(audit, toChecks)),
      ),
      h(
        "div.stage",
        summaryView(audit, this.people),
        moment ? this.#stageView(moment) : h("p.panel", nothing),
      ),
      h(
        "div.stack.findings",
        this.charts?.map((chart) =>
          chart.view(this.#index, this.cast, (index) => this.#seek(index)),
        ),
        auditView(audit, moment && goTo, this.auditor),
        h(
          "section.panel",
          h("h2", moment ? "Link to this moment" : "The record"),
          moment && [
            copyable("Link to this moment", linkTo(this.#address)),
            h("p.hint", this.linkNote),
          ],
          h(
            "div.row",
            h("button", { onclick: () => this.#save() }, "Save the record"),
            typeof this.record.game === "string" && evidenceButton(this.record.game),
          ),
        ),
      ),
    );
  }

  #stageView({ scene, beat: whole, seq }) {
    const cast = { ...this.cast, me: this.#seat };
    // Whoever is watching is not "you".
    const [beat, teller] = [seenBy(whole, this.#seat), this.cast];
    const last = this.moments.length - 1;
    const recent = this.moments.slice(Math.max(0, this.#index - 5), this.#index + 1);
    const step = (name, label, index) =>
      iconButton(name, label, () => this.#seek(index), {
        "aria-disabled": index < 0 || index > last || index === this.#index,
        "data-repeats": true,
      });
    const seats = [
      ["", "Everyone’s hands"],
      ...cast.names.map((name, seat) => [seat, `${name}’s seat`]),
    ];
    const watchAs = (seat) => {
      this.#seat = seat === "" ? null : Number(seat);
      this.#seek(this.#index);
    };
    const openHand = ({ hand, state }, seat) =>
      h(
        "li",
        { class: scene.turn === seat && "in-turn" },
        avatar(seat, cast),
        nameView(seat, cast),
        state === "resigned" ? h("b.muted", "Resigned") : spread(hand ?? [], cast.rules),
      );
    const origin = this.originOf?.(whole);
    const live = { remarks: remarksOn(beat), remarksSeq: seq };
    return [
      feltView(scene, cast, live),
      cast.me !== null && ownSeatView(scene, cast, live),
      this.#seat === null
        ? h("ol.open-hands", { "aria-label": "Hands" }, scene.seats.map(openHand))
        : handToLookAt(
            scene.seats[this.#seat].hand ?? [],
            cast.rules,
            `${cast.names[this.#seat]}’s hand`,
          ),
      tickerView(beat, teller),
      h(
        "div.transport",
        h("input", {
          type: "range",
          min: 0,
          max: last,
          value: this.#index,
          "aria-label": "Moment",
          "aria-valuetext": storyText(beat, teller),
          oninput: (event) => this.#seek(Number(event.target.value)),
        }),
        h(
          "div.steps",
          step("first", "To the start", 0),
          step("back", "Step back", this.#index - 1),
          iconButton(
            this.#playing ? "pause" : "play",
            this.#playing ? "Pause" : "Play",
            () => this.#toggle(),
            { class: "primary" },
          ),
          step("next", "Step forward", this.#index + 1),
          step("last", "To the end", last),
        ),
      ),
      field("Show", select(seats, this.#seat ?? "", watchAs)),
      h(
        "div.recent",
        h("h2", `Event ${seq} · ${new Date(whole[0].at).toLocaleString()}`),
        origin && h("p.hint.origin", origin),
        logView(recent.map((it) => seenBy(it.beat, this.#seat)).reverse(), teller, "Latest moves"),
      ),
    ];
  }

  get #address() {
    const seat = this.#seat === null ? "" : `&seat=${this.#seat}`;
    const game = this.path === "/record" ? `&game=${encodeURIComponent(this.record.game)}` : "";
    return `${this.path}?seq=${this.moments[this.#index].seq}${seat}${game}`;
  }

  #indexOf(seq) {
    const index = this.moments.findIndex((moment) => moment.seq >= seq);
    return index < 0 ? this.moments.length - 1 : index;
  }

  /** Any move by hand stops the playing. */
  #seek(wanted, { keepPlaying = false } = {}) {
    const index = Math.max(0, Math.min(wanted, this.moments.length - 1));
    const isNext = index === this.#index + 1;
    this.#index = index;
    clearTimeout(this.#playing);
    const goesOn = keepPlaying && index < this.moments.length - 1;
    this.#playing = goesOn
      ? setTimeout(() => this.#seek(index + 1, { keepPlaying }), STEP_MS)
      : null;
    if (isNext) withMotion(this.moments[index].beat, this.#seat, redraw);
    else redraw();
    // Browsers limit how often the address may change.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", `#${this.#address}`), 300);
  }

  #toggle() {
    if (this.#playing) this.#seek(this.#index);
    else this.#seek((this.#index + 1) % this.moments.length, { keepPlaying: true });
  }

  #press(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.altKey || event.metaKey || event.target.matches("input, select");
    if (by && !taken && this.moments.length) this.#seek(this.#index + by);
  }

  #save() {
    downloadJson(`uno-${this.record.game}.json`, this.record);
  }
}

/** The seat that is watched from is off the felt, where a player has their prompt. */
function ownSeatView(scene, cast, live) {
  const { count, score, state } = scene.seats[cast.me];
  const inTurn = scene.turn === cast.me;
  return h(
    "p.own-seat",
    { class: inTurn && "in-turn" },
    avatar(cast.me, cast),
    h("bdi", cast.names[cast.me]),
    h("span.muted", `${counted(count, "card")} · ${counted(score, "pt")}`),
    inTurn && h("b", "In turn"),
    state === "resigned" && h("b", "Resigned"),
    remarkView(cast.me, live),
  );
}
