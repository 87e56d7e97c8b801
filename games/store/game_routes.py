"""What the routes that change a game, and answer with it, have in common."""

from typing import Any

from games.store.answers import GameJson
from games.store.idempotency import FIRST_ANSWER
from unoserver.rest.routes import Route

TOO_LATE = "game_already_started game_not_active"


def game_change(action: str, refusals: dict[int, str], **rest: Any) -> Route:
    """Declare `POST /games/{id}/ACTION`."""
    rest.update(refusals=refusals, scope="play", repeats=FIRST_ANSWER)
    return Route(f"POST games/<id:game_id>/{action}", "games", {200: GameJson}, **rest)
