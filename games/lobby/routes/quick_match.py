"""Finding a game with one request."""

from games.engine.presets import PRESETS
from games.engine.rules import read_new_rules
from games.engine.setup import SETUP_FIELDS
from games.lobby.quick_match import Wish, find_seat
from games.lobby.routes.seating import PROMISE
from games.store.answers import GameJson, my_game_json
from games.store.idempotency import FIRST_ANSWER
from players.authentication import player_of
from unoserver.reading import Flag, Json, Shape, Word
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_WANTED = Shape(
    "QuickMatch",
    {
        "preset": Word(tuple(PRESETS)),
        "seats": SETUP_FIELDS["seats"],
        "bots": Flag(),
        **PROMISE.fields,
    },
    required=("preset", "seats"),
    notes={
        "seats": "Everyone, with you.",
        "bots": "Whether bot accounts may be your opponents.",
        **PROMISE.notes,
    },
)


@Route(
    "POST quick-match",
    "games",
    {200: GameJson},
    body=_WANTED,
    refusals={409: "limit_reached on_vacation"},
    examples={"A slow game for two": {"preset": "slow", "seats": 2}},
    scope="play",
    repeats=FIRST_ANSWER,
)
def quick_match(request: Request, body: Json) -> GameJson:
    """Take a seat at a suitable public table, or open one.

    The game starts once it is full. A table that this opens has no host. Asking again gives the
    table where I wait, or the game that it dealt me in the last 10 seconds.
    """
    rules = read_new_rules({}, body["preset"])
    wish = Wish(rules, body["seats"], body.get("bots", False), body.get("entropy_hash"))
    return my_game_json(request, find_seat(player_of(request), wish))
