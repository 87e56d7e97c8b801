// @ts-check
// Making a tournament.

import { loadCatalog } from "../api/catalog.mjs";
import { post } from "../api/client.mjs";
import { ensurePlayer } from "../api/session.mjs";
import { lengthText } from "../game/length.mjs";
import { optionView, unfold } from "../screens/options.mjs";
import { presetsView, ratedToggle, shortestFirst } from "../screens/presets.mjs";
import { field, heading, page, select, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { go, redraw } from "../ui/screen.mjs";
import { UNITS } from "../ui/words.mjs";
import { lengthOf } from "./words.mjs";

/** @import {Option, Preset} from "../client/schema.js" */

const MOST_ROUNDS = 30;
// A round has room for at least this many turns that run out, so that a bot can take an empty seat.
const TURNS_A_ROUND = 10;
const SET_BY_TOURNAMENT = ["partners", "vacations", "expiry_seconds", "time_limit_seconds"];
// In place of the slow preset's own words, whose vacations and time limit do not hold here.
const SEASON = "A season: one short game each week, with hours for each turn.";
const ROUND_TIME = {
  title: "Time for a round",
  description: "A game that is still going on then is decided by the cards in hand.",
};

/** What a preset sets. `ownTurn` is whether the organiser chose a turn's time. @param {Preset} preset */
function startingFrom(preset) {
  const { vacations: isSlow, time_limit_seconds: _, ...others } = preset.rules;
  /** @type {Record<string, unknown>} */
  const rules = others;
  const seconds = isSlow ? 7 * UNITS.day : rules.max_rounds === 1 ? 15 * UNITS.minute : UNITS.hour;
  return { preset, rules, round_seconds: seconds, keep_schedule: Boolean(isSlow), ownTurn: false };
}

/** The longest turn that suits a round, in a round number. @param {number} roundSeconds */
function turnFor(roundSeconds) {
  const longest = roundSeconds / TURNS_A_ROUND;
  const unit = Object.values(UNITS).find((it) => it <= longest) ?? 1;
  return Math.max(1, Math.floor(longest / unit) * unit);
}

/** @param {import("../screens/sign-in.mjs").Visit} visit */
export async function newTournamentScreen({ signal }) {
  const catalog = await loadCatalog(signal);
  const presets = /** @type {Preset[]} */ (shortestFirst(catalog.presets)).map((it) =>
    it.rules.vacations ? { ...it, description: SEASON } : it,
  );
  /** @type {Option[]} */
  const options = catalog.options;
  const form = new Form();
  const setup = {
    ...startingFrom(presets[0]),
    rounds: 4,
    table_size: 4,
    final: false,
    rated: false,
    bots: false,
    isPublic: false,
    plays: true,
  };

  /** @param {Partial<typeof setup>} changes */
  function change(changes) {
    Object.assign(setup, changes);
    redraw();
  }

  function chosenRules() {
    const usual = Number(setup.rules.turn_seconds ?? catalog.defaults.turn_seconds);
    const turn = setup.ownTurn ? usual : Math.min(usual, turnFor(setup.round_seconds));
    return { ...setup.rules, turn_seconds: turn };
  }

  /** @param {{name: string, starts_at?: string}} typed */
  async function create({ name, starts_at: start }) {
    await ensurePlayer(signal);
    const { preset, ownTurn, isPublic, plays, ...choices } = setup;
    const body = {
      ...choices,
      name,
      rules: chosenRules(),
      visibility: isPublic ? "public" : "private",
      starts_at: start && new Date(start).toISOString(),
    };
    const { id } = await post("/tournaments", body, { signal });
    try {
      if (plays) await post(`/tournaments/${id}/join`, {}, { signal });
    } finally {
      // It is made, even if its organiser was refused as an entrant.
      if (!signal.aborted) go(`/tournaments/${id}`);
    }
  }

  /** @param {string} label @param {"rounds" | "table_size"} name @param {number} low @param {number} high */
  function countView(label, name, low, high) {
    const counts = Array.from({ length: high - low + 1 }, (_, at) => [low + at, String(low + at)]);
    const choose = (/** @type {string} */ count) => change({ [name]: Number(count) });
    return field(label, select(counts, setup[name], choose));
  }

  /** @param {string} label @param {"final" | "keep_schedule" | "bots" | "isPublic" | "plays"} name @param {string} hint */
  const flagView = (label, name, hint) =>
    toggle(label, setup[name], (/** @type {boolean} */ on) => change({ [name]: on }), hint);

  /** @param {Option} option */
  function ruleView(option) {
    // The UNO window's default follows other options, as only the server knows.
    const rules = { ...catalog.defaults, uno_window_seconds: undefined, ...chosenRules() };
    return optionView(option, rules, catalog, (/** @type {unknown} */ value) => {
      const ownTurn = option.name === "turn_seconds" ? value !== undefined : setup.ownTurn;
      const { [option.name]: _, ...others } = setup.rules;
      change({
        ownTurn,
        rules: value === undefined ? others : { ...others, [option.name]: value },
      });
    });
  }

  function roundTimeView() {
    const option = { ...options.find((it) => it.name === "time_limit_seconds"), ...ROUND_TIME };
    const set = (/** @type {number | undefined} */ seconds) =>
      change({ round_seconds: seconds || startingFrom(setup.preset).round_seconds });
    return optionView(option, { time_limit_seconds: setup.round_seconds }, catalog, set);
  }

  /** @param {string} title @param {boolean} isHouseRule */
  function rulesView(title, isHouseRule) {
    const elsewhere = [...SET_BY_TOURNAMENT, "turn_seconds"];
    const shown = options.filter((it) => it.house_rule === isHouseRule);
    const views = shown.filter((it) => !elsewhere.includes(it.name)).map(ruleView);
    return h("details.panel", h("summary", title), h("div.option-list", views));
  }

  function lengthView() {
    const rules = {
      ...catalog.defaults,
      ...chosenRules(),
      time_limit_seconds: setup.round_seconds,
    };
    const game = lengthText(catalog.lengths, rules, setup.table_size, setup.table_size);
    return h(
      "section.panel",
      h("h2", "How long it takes"),
      h("p", { role: "status" }, lengthOf(setup)),
      h("p.hint", `A rough guess for each game: ${game}`),
    );
  }

  return {
    title: () => "New tournament",
    view: () =>
      page(
        ".narrow",
        heading("New tournament"),
        form.form(
          ".stack",
          create,
          form.field("Name", { name: "name", required: true, maxlength: 80, autocomplete: "off" }),
          presetsView(presets, setup.preset, (it) =>
            change(startingFrom(/** @type {Preset} */ (it))),
          ),
          h(
            "section.panel",
            h("h2", "Rounds"),
            h(
              "div.joined",
              countView("How many", "rounds", 1, MOST_ROUNDS),
              countView("Table size", "table_size", 2, catalog.most_seats),
            ),
            roundTimeView(),
            options.filter((it) => it.name === "turn_seconds").map(ruleView),
            flagView("Keep to a schedule", "keep_schedule", "No round begins early."),
            flagView("A final", "final", "The best play one more game, for the top ranks."),
            form.field(
              "Starts at",
              { name: "starts_at", type: "datetime-local" },
              "Leave it empty to start it yourself.",
            ),
          ),
          h(
            "section.panel",
            h("h2", "Who plays"),
            flagView("I play too", "plays", "Otherwise you organise it, and watch."),
            flagView(
              "Public",
              "isPublic",
              "Anyone may join or watch. Otherwise it takes the link.",
            ),
            flagView("Bot accounts", "bots", "Players’ own programs may enter."),
            ratedToggle(setup.rated, (rated) => change({ rated })),
          ),
          rulesView("House rules", true),
          rulesView("Cards and scoring", false),
          lengthView(),
          form.problem(),
          h("button.primary.large", "Create and invite"),
        ),
      ),
    run: () => addEventListener("invalid", unfold, { capture: true, signal }),
  };
}
