"""What the operations on one game have in common."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import OpenApiParameter

from games.api.game_answer import GameJson
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation

TOO_LATE = "game_already_started game_not_active"
_GAME_ID = OpenApiParameter("game_id", str, OpenApiParameter.PATH)
PLAYER_ID = OpenApiParameter("player_id", str, OpenApiParameter.PATH)


def game_operation(
    name: str,
    summary: str,
    *,
    parameters: Sequence[Any] = (),
    refusals: dict[int, str] | None = None,
    **rest: Any,
) -> Any:
    refusals = {404: "not_found", **(refusals or {})}
    return operation(name, summary, parameters=[_GAME_ID, *parameters], refusals=refusals, **rest)


def game_change(name: str, summary: str, refusals: dict[int, str], body: Any = None) -> Any:
    return game_operation(
        name,
        summary,
        tag="games",
        body=body,
        parameters=[IDEMPOTENCY_KEY],
        answers={200: GameJson},
        refusals=refusals,
        scope="play",
    )
