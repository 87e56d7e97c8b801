"""Finding a request that each route will take, from its path and its examples, and timing it."""

import json
import re
import time
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from django.db import transaction
from django.test import Client

from benchmarks.growth.scene import PASSWORD, Caller
from games.audit.shuffle import commitment_to
from games.results.models import ON_THE_BOARD, Rating
from games.store.models import Game, Invitation
from unoserver import features
from unoserver.rest import pages
from unoserver.rest.routes import ROUTES, Route

DEEP_PAGE = "A late page of the leaderboard"


class Request(NamedTuple):
    method: str
    path: str
    body: str = ""


class Timing(NamedTuple):
    status: int
    seconds: float


def send(caller: Caller, request: Request) -> Timing:
    """Time a request up to its answer's first bytes, and undo it."""
    method, path, body = request
    headers = {"Authorization": f"Bearer {caller.token}"}
    with transaction.atomic():
        began = time.perf_counter()
        answer = _client.generic(
            method, f"/api/v1/{path}", body, "application/json", headers=headers
        )
        if answer.streaming:
            next(iter(answer), None)
        seconds = time.perf_counter() - began
        transaction.set_rollback(True)
    return Timing(answer.status_code, seconds)


_client = Client()


def for_every_route(caller: Caller) -> dict[str, Request]:
    """Give each route the first request that it takes, or else one that it refuses."""
    features.load("routes")
    found = {}
    for route in (route for methods in ROUTES.values() for route in methods.values()):
        tries = list(_tries(route, caller))
        taken = (it for it in tries if send(caller, it).status < 300)
        found[re.sub("<.*?>", "*", route.address)] = next(taken, tries[0])
    return found | _other_ways(caller)


def _tries(route: Route, caller: Caller) -> Iterator[Request]:
    invited = Invitation.objects.filter(game=caller.games["hosted"], state="pending")
    parts = {
        "game_id": list(caller.games.values()),
        "player_id": [caller.rival, *(str(it.player_id) for it in invited)],
        "code": [caller.invite_code],
    }
    names = re.findall("<.*?:(.*?)>", route.path)
    needed = (
        [name for name, it in route.query().fields.items() if it.required] if route.query else []
    )
    query = "&".join(f"{name}={caller.stranger_name}" for name in needed)
    for values in product(*(parts.get(it) or _listed(route, caller) for it in names)):
        path = re.sub("<.*?>", "{}", route.path).format(*values)
        words = _words(caller, dict(zip(names, values, strict=True)).get("game_id"))
        for example in (route.examples or {"": {}}).values():
            body = re.sub(
                "<.*?>", lambda it, words=words: words.get(it[0], "x"), json.dumps(example)
            )
            yield Request(route.method, f"{path}?{query}", body if route.body else "")


def _listed(route: Route, caller: Caller) -> list[str]:
    """Give the ids in the list that the route's path is under, as `tournaments/*` is."""
    above = route.path.partition("/<")[0]
    answer = _client.get(f"/api/v1/{above}", headers={"Authorization": f"Bearer {caller.token}"})
    return [it["id"] for it in answer.json().get("results", [])] or [caller.id]


def _words(caller: Caller, game_id: str | None) -> dict[str, str]:
    """Give what the `<words in brackets>` of the examples stand for."""
    seed = game_id and bytes(Game.objects.get(pk=game_id).seed)
    return {
        "<your name>": caller.name,
        "<your password>": PASSWORD,
        "<another player's id>": caller.stranger,
        "<another player's name>": caller.stranger_name,
        "<a notice's id>": "1",
        "<32 random bytes, as hex>": "11" * 32,
        "<the game's commitment>": commitment_to(seed) if seed else "",
    }


def _other_ways(caller: Caller) -> dict[str, Request]:
    """Give the requests that do other work than the first that their route takes."""
    board = Rating.objects.filter(ON_THE_BOARD).order_by("rating")
    low = board[min(100, board.count() - 1)]
    deep = pages.cursor_of(low.rating, low.player_id, board.count())
    headers = {"Authorization": f"Bearer {caller.token}"}
    up_to_date = _client.get("/api/v1/me/overview", headers=headers).json()["cursor"]
    resign = Request("POST", f"games/{caller.games['rated']}/moves", '{"type": "resign"}')
    return {
        "Ending a rated game": resign,
        "Taking a seat": Request("POST", f"games/{caller.games['open']}/join"),
        DEEP_PAGE: Request("GET", f"leaderboard?cursor={deep}"),
        "My own profile": Request("GET", f"players/{caller.id}"),
        "My own ratings": Request("GET", f"players/{caller.id}/ratings"),
        "My finished games": Request("GET", "games?status=finished"),
        "My games with one opponent": Request("GET", f"games?opponent={caller.rival}"),
        "The games that I host": Request("GET", "games?hosted=true"),
        "My changes since a cursor": Request("GET", f"me/changes?cursor={up_to_date}"),
        "My unread notices": Request("GET", "me/inbox?unread=true"),
    }
