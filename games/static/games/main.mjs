// Picks the screen for the address. A screen is an async function of `{id, query, signal}` that
// gives `{title, view, run}`. `run` keeps it live, until `signal` says that the player has left.

import { clientIfAny, happenings, Refusal, tellOfNetworkAndTab } from "./api/client.mjs";
import { renewCookie, restoreSessions } from "./api/kept-sessions.mjs";
import { forgetSession, player } from "./api/session.mjs";
import { showAccountNews } from "./notifications/account-news.mjs";
import { keepPushesAlive } from "./notifications/pushes.mjs";
import { correctBadge } from "./notifications/reading.mjs";
import { accountScreen } from "./screens/account.mjs";
import { devicesScreen } from "./screens/devices.mjs";
import { friendsScreen } from "./screens/friends.mjs";
import { gameScreen } from "./screens/game.mjs";
import { homeScreen } from "./screens/home.mjs";
import { inviteScreen } from "./screens/invite.mjs";
import { joinScreen } from "./screens/join.mjs";
import { leaderboardScreen } from "./screens/leaderboard.mjs";
import { bannedScreen } from "./screens/leaving.mjs";
import { newGameScreen } from "./screens/new-game.mjs";
import { notificationsScreen } from "./screens/notifications.mjs";
import { pastGamesScreen } from "./screens/past-games.mjs";
import { profileScreen } from "./screens/profile.mjs";
import { askForProofWhenNeeded } from "./screens/proof.mjs";
import { providerReturnScreen } from "./screens/providers.mjs";
import { quickMatchScreen } from "./screens/quick-match.mjs";
import { recordScreen } from "./screens/record.mjs";
import { cancelStartOverScreen, confirmEmailScreen, recoverScreen } from "./screens/recover.mjs";
import { replayScreen } from "./screens/replay.mjs";
import { signInFirstScreen, signInScreen } from "./screens/sign-in.mjs";
import { waysBackScreen } from "./screens/ways-back.mjs";
import { evidenceButton } from "./table/evidence-view.mjs";
import { showRefusals } from "./table/refusals.mjs";
import { newTournamentScreen } from "./tournaments/form.mjs";
import { tournamentsScreen } from "./tournaments/list.mjs";
import { tournamentScreen } from "./tournaments/page.mjs";
import { deadEnd } from "./ui/controls.mjs";
import { h } from "./ui/dom.mjs";
import { redraw, reopen, show } from "./ui/screen.mjs";
import { takeDoubleTapsAsOne } from "./ui/taps.mjs";

const ROUTES = [
  [/^\/?$/, homeScreen],
  [/^\/new$/, newGameScreen],
  [/^\/quick-match$/, quickMatchScreen],
  [/^\/account$/, accountScreen],
  [/^\/account\/devices$/, devicesScreen],
  [/^\/account\/notifications$/, notificationsScreen],
  [/^\/account\/recovery$/, waysBackScreen],
  [/^\/sign-in$/, signInScreen],
  [/^\/recover$/, recoverScreen],
  [/^\/confirm-email$/, confirmEmailScreen],
  [/^\/cancel-start-over$/, cancelStartOverScreen],
  // A sign-in provider puts its answer in the place of a screen's address.
  [/^(?:\w+=.*&)?state=/, providerReturnScreen],
  [/^\/games$/, pastGamesScreen],
  [/^\/join\/([0-9a-z-]+)/i, joinScreen],
  [/^\/invite\/([0-9a-f-]{36})$/, inviteScreen],
  [/^\/games\/([0-9a-f-]{36})$/, gameScreen],
  [/^\/games\/([0-9a-f-]{36})\/replay$/, replayScreen],
  [/^\/tournaments$/, tournamentsScreen],
  [/^\/tournaments\/new$/, newTournamentScreen],
  [/^\/tournaments\/([0-9a-f-]{36})$/, tournamentScreen],
  [/^\/record$/, recordScreen],
  [/^\/friends$/, friendsScreen],
  [/^\/leaderboard$/, leaderboardScreen],
  [/^\/players\/([0-9a-f-]{36})$/, profileScreen],
];
// A link that is copied from a message may bring a full stop, a bracket or a quote along.
const SENTENCE_END = /(?:[.,;:!)\]}>'*_]|%[0-9a-f]{2})+$/i;
// Any other asks a visitor to sign in first.
const OPEN_TO_VISITORS = [
  ...[homeScreen, newGameScreen, quickMatchScreen, recordScreen, accountScreen, signInScreen],
  ...[recoverScreen, confirmEmailScreen, cancelStartOverScreen, providerReturnScreen],
  newTournamentScreen,
];
const LOADING = { title: () => "Loading", view: () => h("main", h("p.loading", "Loading…")) };

let visit, lastScreenOf;

async function open() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [pasted, query] = location.hash.slice(1).split("?");
  const path = pasted.replace(SENTENCE_END, "");
  const [pattern, screenOf] = ROUTES.find(([it]) => it.test(path)) ?? [];
  if (!screenOf) return show(deadEnd("No such page", "The link may have been cut short."));
  const isFromHome = lastScreenOf === homeScreen;
  lastScreenOf = screenOf;
  show(LOADING);
  await restoreSessions();
  if (signal.aborted) return;
  renewCookie();
  clientIfAny()?.sendSavedMoves();
  keepPushesAlive();
  try {
    const mayOpen = player() || OPEN_TO_VISITORS.includes(screenOf);
    const screen = await (mayOpen ? screenOf : signInFirstScreen)({
      id: path.match(pattern)[1],
      query: new URLSearchParams(query),
      signal,
      isFromHome,
    });
    signal.throwIfAborted();
    show(screen);
    if (player() && [homeScreen, accountScreen].includes(screenOf)) {
      showAccountNews(signal).catch(() => {});
    }
    await screen.run?.();
  } catch (error) {
    if (signal.aborted) return;
    show(error.code === "banned" ? bannedScreen(error.message, signal) : troubleScreen(error));
    if (!(error instanceof Refusal)) throw error;
  }
}

function troubleScreen(error) {
  const then = encodeURIComponent(location.hash.slice(1));
  const signIn = h("a.button", { href: `#/sign-in?then=${then}` }, "Sign in");
  if (error.status === 401) {
    return deadEnd("You were signed out", "This device’s sign-in has been withdrawn.", signIn);
  }
  if (error.status === 404) {
    // The server says more to someone who was invited, or had a seat.
    if (error.problem.reason) return deadEnd("You have no seat in this game", error.message);
    const why = "The link may be wrong, or the game private, and so only for its players.";
    // A backup from before the game was made does this too.
    const [, id] = location.hash.match(/^#\/games\/([0-9a-f-]{36})/) ?? [];
    return deadEnd("No such game", why, player()?.guest && signIn, id && evidenceButton(id));
  }
  const detail = error instanceof Refusal ? error.message : "This page has a fault.";
  return deadEnd("That did not work", detail, h("button", { onclick: reopen }, "Try again"));
}

tellOfNetworkAndTab();
happenings.addEventListener("connection", redraw);
happenings.addEventListener("revoked", () => {
  forgetSession();
  visit.abort();
  show(troubleScreen({ status: 401 }));
});
// Another tab has signed in or out.
addEventListener("storage", (event) => event.key === "uno.session" && open());
document.addEventListener("visibilitychange", correctBadge);
showRefusals();
askForProofWhenNeeded();
takeDoubleTapsAsOne();
addEventListener("hashchange", open);
open();
