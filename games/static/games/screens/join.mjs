// Where an invite link leads.

import { loadCatalog } from "../api/catalog.mjs";
import { clientOf, get } from "../api/client.mjs";
import { player, saveAccount } from "../api/session.mjs";
import { castOf, markedName } from "../game/names.mjs";
import { ratedText } from "../game/rated.mjs";
import { seatListView } from "../table/lobby.mjs";
import { allRulesView, highlightsView } from "../table/rules-view.mjs";
import { deadEnd, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { go } from "../ui/screen.mjs";
import { wayBackOffer } from "./way-back-offer.mjs";

export async function joinScreen({ id: code, signal }) {
  const [catalog, wayBackView] = await Promise.all([loadCatalog(signal), wayBackOffer(signal)]);
  let game;
  try {
    game = await get(`/invites/${code}`, { signal });
  } catch (error) {
    if (error.status !== 404) throw error;
    return deadEnd("No such invitation", error.message);
  }
  const cast = castOf(game);
  const enter = () => go(`/games/${game.id}`, { replace: true });
  const signIn = (selector) =>
    h(`a${selector}`, { href: `#/sign-in?then=/join/${code}` }, "Sign in");
  if ([game.organiser, ...game.seats.map((seat) => seat.player)].some((it) => it?.id === player().id)) {
    return { title: () => "Joining", view: () => null, run: enter };
  }
  if (game.status !== "waiting" || !game.seats.some((seat) => seat.state === "open")) {
    const why = { waiting: "is full", active: "has begun" }[game.status] ?? "is over";
    return deadEnd(
      `This game ${why}`,
      "If you have a seat in it, sign in as that player.",
      signIn(".button"),
    );
  }
  if (!game.admission.possible) return deadEnd("You cannot take a seat", game.admission.detail);

  const host = game.organiser ?? game.seats[game.host]?.player;
  const errand = new Form();
  async function join({ username }) {
    if (username) await saveAccount({ username }, signal);
    await clientOf(signal).join(game, { inviteCode: code, signal });
    enter();
  }
  const name = { name: "username", maxlength: 64, autocomplete: "nickname" };
  return {
    title: () => "An invitation",
    view: () =>
      page(
        ".narrow",
        heading("Join ", host ? [h("bdi", markedName(host)), "’s game"] : "a game"),
        game.name && h("p.game-name", h("bdi", game.name)),
        highlightsView(game.rules, catalog),
        h("p.hint", ratedText(game)),
        errand.form(
          ".panel",
          join,
          seatListView(game.seats, cast),
          player().guest && errand.field("Your name", { ...name, placeholder: player().username }),
          wayBackView(game.rules),
          errand.problem(),
          h("button.primary.large", "Take a seat"),
          player().guest && h("p.hint", "Have an account? ", signIn("")),
        ),
        h("div.panel", allRulesView(game.rules, catalog)),
      ),
  };
}
