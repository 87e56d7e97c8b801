"""The lanes of a web process, and which one a request takes."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve
from rest_framework.exceptions import ValidationError

from unoserver import callers
from unoserver.callers import Caller
from unoserver.rest.bodies import parse_object
from unoserver.rest.routes import ROUTES
from unoserver.serving.lane import Lane

_THREADS = settings.UNO_WEB_THREADS
_MOST_KNOWN_TOKENS = 50_000
_LONGEST_PATH = 300

# Moves, and reading a game.
PLAY = Lane("play", _THREADS, length=256, longest_wait=2, deadline=5)
# What streams and long polls read once they are open. Each has at most one job in it.
LISTENING = Lane("listening", 2, length=40_000, longest_wait=30, deadline=5)
GENERAL = Lane("general", max(1, _THREADS // 2), length=512, longest_wait=5, deadline=20)
# A hash takes a core for half a second.
PASSWORDS = Lane("passwords", 1, length=64, longest_wait=15, deadline=10)
# Work that grows with a game, done a piece at a time.
DOWNLOADS = Lane("downloads", 1, length=128, longest_wait=10, deadline=10)
# Each has a lane of its own, so that none waits for another that is stuck on the database.
_HEALTH = [Lane(name, 1, 64, longest_wait=2, deadline=5) for name in ("alive", "ready", "metrics")]
_BY_NAME = {lane.name: lane for lane in (PLAY, GENERAL, DOWNLOADS, *_HEALTH)}

# Players' ids, by the hash of an Authorization header.
# A made-up token is never here, so it gets no new share.
_known_players: dict[int, object] = {}


def choose(environ: dict[str, Any], body: bytes) -> tuple[Lane, Caller]:
    address = callers.address_of(environ["REMOTE_ADDR"], environ.get("HTTP_X_FORWARDED_FOR", ""))
    player = _known_players.get(hash(environ.get("HTTP_AUTHORIZATION")), address)
    method = environ["REQUEST_METHOD"]
    lane, view_name, game_id = _route(method, environ["PATH_INFO"][:_LONGEST_PATH])
    if method in ("GET", "HEAD") or view_name is None:
        return lane, Caller(address, player)
    if lane is GENERAL and _checks_a_password(view_name, body):
        lane = PASSWORDS
    return lane, Caller(address, player, game_id)


# A request that is then refused should cost as little as it can.
@lru_cache(maxsize=4096)
def _route(method: str, path: str) -> tuple[Lane, str | None, int | None]:
    """Give a path's lane, its view's name, and its game."""
    try:
        match = resolve(path.rstrip("/") if path.startswith("/api/") else path)
    except Resolver404:
        return GENERAL, None, None
    game_id = match.kwargs.get("game_id")
    route = ROUTES.get(match.route.removeprefix("api/v1/"), {}).get(method.replace("HEAD", "GET"))
    lane = _BY_NAME.get(route.lane if route else match.view_name, GENERAL)
    return lane, match.view_name, game_id and game_id.int


def _checks_a_password(view_name: str, body: bytes) -> bool:
    with suppress(ValidationError):
        if any("password" in name and it is not None for name, it in parse_object(body).items()):
            return True
    return view_name == "admin:login"


def learn_player(environ: dict[str, Any], caller: Caller) -> Caller:
    """Remember whose token a finished request had, so that all of their devices share one share."""
    if (player := environ.get(callers.PLAYER)) is None or player == caller.player:
        return caller
    if len(_known_players) >= _MOST_KNOWN_TOKENS:
        _known_players.clear()
    _known_players[hash(environ["HTTP_AUTHORIZATION"])] = player
    return caller._replace(player=player)
