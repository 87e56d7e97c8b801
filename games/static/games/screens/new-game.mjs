// Setting up a game. The presets, options and bots all come from the catalog.

import { loadCatalog } from "../api/catalog.mjs";
import { clientOf } from "../api/client.mjs";
import { ensurePlayer } from "../api/session.mjs";
import { field, heading, iconButton, page, select, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { icon } from "../ui/icons.mjs";
import { go, redraw } from "../ui/screen.mjs";
import { capitalized } from "../ui/words.mjs";
import { optionView, unfold } from "./options.mjs";
import { lengthView, presetsView, ratedToggle } from "./presets.mjs";
import { wayBackOffer } from "./way-back-offer.mjs";

const PERSON = "person";

export async function newGameScreen({ signal }) {
  const [catalog, wayBackView] = await Promise.all([loadCatalog(signal), wayBackOffer(signal)]);
  const errand = new Errand();
  // `rules` starts as the preset's, and is all that is sent. The server's defaults fill in the rest.
  const setup = {
    preset: catalog.presets[0],
    others: [PERSON],
    rules: catalog.presets[0].rules,
    isPublic: false,
    byHost: false,
    hostPlays: true,
    // Until it is chosen, it follows `isPublic`.
    rated: undefined,
  };
  const change = (changes) => redraw(Object.assign(setup, changes));
  const hasPeople = () => setup.others.includes(PERSON);

  const own = () => Number(setup.hostPlays);

  async function create({ name }) {
    await ensurePlayer(signal);
    const body = {
      name: name?.trim() || undefined,
      host_plays: setup.hostPlays,
      rated: setup.rated,
      seats: setup.others.length + own(),
      bots: setup.others.filter((it) => it !== PERSON),
      rules: setup.rules,
      visibility: setup.isPublic ? "public" : "private",
      start: setup.byHost && hasPeople() ? "by_host" : "when_full",
    };
    const game = await clientOf(signal).createGame(body, { signal });
    go(`/games/${game.id}`);
  }

  function setOption(name, value) {
    const { [name]: _, ...others } = setup.rules;
    change({ rules: value === undefined ? others : { ...others, [name]: value } });
  }

  function estimateView() {
    const people = own() + setup.others.filter((it) => it === PERSON).length;
    const rules = { ...catalog.defaults, ...setup.rules };
    return lengthView(catalog.lengths, rules, setup.others.length + own(), people);
  }

  function seatsView() {
    const { others } = setup;
    const kinds = [
      [PERSON, "A person"],
      ...catalog.bots.map((bot) => [bot, `${capitalized(bot)} bot`]),
    ];
    const seatView = (kind, index) =>
      h(
        "li",
        h("span.avatar.vacant", icon(kind === PERSON ? "person" : "bot")),
        select(kinds, kind, (it) => change({ others: others.with(index, it) }), {
          "aria-label": `Player ${index + 1 + own()}`,
        }),
        others.length + own() > 2 &&
          iconButton("close", `Remove player ${index + 1 + own()}`, () =>
            change({ others: others.toSpliced(index, 1) }),
          ),
      );
    const add = () => change({ others: [...others, others.at(-1)] });
    // The table keeps its size, and someone else has the host's seat.
    const setHostPlays = (hostPlays) =>
      change({ hostPlays, others: hostPlays ? others.slice(1) : [PERSON, ...others] });
    return h(
      "section.panel",
      h("h2", setup.hostPlays ? "You play against" : "Who plays"),
      h("ol.seat-list", others.map(seatView)),
      others.length + own() < catalog.most_seats &&
        h(
          "div.row",
          h("button.small", { type: "button", onclick: add }, icon("plus"), "Add a player"),
        ),
      toggle("I play too", setup.hostPlays, setHostPlays, "Otherwise you host it, and watch."),
      toggle(
        "Public",
        setup.isPublic,
        (isPublic) => change({ isPublic }),
        "Anyone may join or watch.",
      ),
      hasPeople() &&
        toggle(
          "I deal",
          setup.byHost,
          (byHost) => change({ byHost }),
          "Otherwise the game starts once it is full.",
        ),
      hasPeople() && ratedToggle(setup.rated ?? setup.isPublic, (rated) => change({ rated })),
      field(
        "A name for the game",
        h("input", { name: "name", maxlength: 80, autocomplete: "off" }),
        "Only you, its players and those invited see it.",
      ),
    );
  }

  function optionsView(title, isHouseRule) {
    const rules = { ...catalog.defaults, ...setup.rules };
    // Its default follows other options, as only the server knows.
    rules.uno_window_seconds = setup.rules.uno_window_seconds;
    const views = catalog.options
      .filter((option) => option.house_rule === isHouseRule)
      .map((option) => optionView(option, rules, catalog, (it) => setOption(option.name, it)));
    return h("details.panel", h("summary", title), h("div.option-list", views));
  }

  return {
    title: () => "New game",
    view: () =>
      page(
        ".narrow",
        heading("New game"),
        errand.form(
          ".stack",
          create,
          presetsView(catalog.presets, setup.preset, (preset) =>
            change({ preset, rules: preset.rules }),
          ),
          seatsView(),
          optionsView("House rules", true),
          optionsView("Cards, scoring and time", false),
          estimateView(),
          hasPeople() && wayBackView({ ...catalog.defaults, ...setup.rules }),
          errand.problem(),
          h("button.primary.large", hasPeople() ? "Create and invite" : "Deal"),
        ),
      ),
    run: () => addEventListener("invalid", unfold, { capture: true, signal }),
  };
}
