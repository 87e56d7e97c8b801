"""`Idempotency-Key`: a repeated POST gets the first answer again, and changes nothing."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from django.db import transaction
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.shapes import game_json
from games.engine.errors import Refusal
from games.engine.reading import Json
from games.selectors.snapshots import Snapshot
from games.services import idempotency
from players import limits
from players.authentication import player_of
from players.models import Player
from unoserver.rest.bodies import body_of, idempotency_key


def once(
    request: Request,
    act: Callable[[], Json],
    memo_of: Callable[[Json], Json] = dict,
    answer_from: Callable[[Any], Json] = dict,
    *,
    for_good: bool = False,
) -> Json:
    """Run `act` in a transaction. Only a request that is carried out is remembered.

    Nearly every request is a first, so the key is looked up only once it is found to be taken,
    or `act` is refused, perhaps because of what the first request did.
    """
    player, text = player_of(request), idempotency_key(request)
    limits.count(limits.CHANGES, player.id)
    key = text and idempotency.Key(player, text, _fingerprint(request))
    try:
        with transaction.atomic():
            answer = act()
            if key:
                idempotency.keep(key, memo_of(answer), for_good)
    except (idempotency.AlreadyDone, Refusal, APIException):
        if not key or (memo := idempotency.first_memo(key)) is None:
            raise
        return answer_from(memo)
    return answer


def game_once(request: Request, change: Callable[[Player, Json], Snapshot]) -> Response:
    """For a request that changes a game by its body, and answers with the Game."""
    player = player_of(request)

    def act() -> Json:
        after = change(player, body_of(request))
        return game_json(after, after.seat_of(player))

    return Response(once(request, act))


def _fingerprint(request: Request) -> bytes:
    """A client that builds its body again may space or order it differently."""
    try:
        body = json.dumps(body_of(request), sort_keys=True).encode()
    except (ValidationError, RecursionError):
        body = request.body
    return hashlib.sha256(request.path_info.lower().encode() + b"\n" + body).digest()
