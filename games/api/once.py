"""`Idempotency-Key`: a repeated POST gets the first answer again, and changes nothing."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.shapes import game_json
from games.engine.errors import Refusal
from games.selectors.snapshots import Snapshot
from games.services import idempotency
from games.services.idempotency import Key
from players.authentication import player_of
from players.models import Player
from unoserver.rest.bodies import body_of, idempotency_key

# A JSON object: a body that has been read, or an answer.
Fields = Mapping[str, Any]


def once(request: Request, act: Callable[[], Fields]) -> Fields:
    """Run `act` in a transaction, and keep its answer under the request's key."""

    def act_and_keep(key: Key | None) -> Fields:
        with transaction.atomic():
            answer = act()
            if key:
                idempotency.keep(key, answer)
        return answer

    return once_with_own_key(request, act_and_keep, dict)


def once_with_own_key(
    request: Request, act: Callable[[Key | None], Fields], answer_from: Callable[[Any], Fields]
) -> Fields:
    """Like `once`, but `act` stores the key, with a memo that `answer_from` makes an answer of.

    Nearly every request is a first, so the key is looked up only if it turns out to be taken,
    or if `act` is refused, perhaps because of what the first request did.
    """
    text = idempotency_key(request)
    key = Key(player_of(request).id, text, _fingerprint(request)) if text else None
    try:
        return act(key)
    except (idempotency.AlreadyDone, Refusal, APIException) as error:
        if key and (memo := idempotency.first_memo(key)) is not None:
            return answer_from(memo)
        if not isinstance(error, idempotency.AlreadyDone):
            raise
    # The key was taken, but has just been pruned.
    return once_with_own_key(request, act, answer_from)


def game_once(
    request: Request,
    read: Callable[[Request], Fields],
    change: Callable[[Player, Fields], Snapshot],
) -> Response:
    """Read the body, have `change` carry it out once, and answer with the Game."""
    player = player_of(request)

    def act() -> Fields:
        after = change(player, read(request))
        return game_json(after, after.seat_of(player))

    return Response(once(request, act))


def _fingerprint(request: Request) -> bytes:
    """Hash what a request means. A client that builds it again may space or order it anew."""
    try:
        body = json.dumps(body_of(request), sort_keys=True).encode()
    except (ValidationError, RecursionError):
        body = request.body
    return hashlib.sha256(request.path_info.lower().encode() + b"\n" + body).digest()
