"""Making a game."""

from games.bots.roster import BOTS
from games.engine.position import position_fields
from games.engine.presets import PRESETS
from games.engine.rules import HIGHEST_TARGET, read_new_rules
from games.engine.setup import MOST_SEATS, SETUP_FIELDS, setup_of
from games.lobby import invitations, tables
from games.lobby.routes.seating import PROMISE
from games.seen.shapes import RULE_CHOICES
from games.store.answers import GameJson, my_game_json
from games.store.idempotency import FIRST_ANSWER
from games.store.models.game import VISIBILITIES
from games.store.writing import Details
from players.authentication import player_of
from unoserver.reading import Flag, Json, ListOf, ReadLater, Shape, Text, Word
from unoserver.rest.bodies import Id
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_LONGEST_NAME = 80
_MOST_PLAYERS = 2 * MOST_SEATS

_POSITION = Shape(
    "Position",
    position_fields(MOST_SEATS, HIGHEST_TARGET),
    required=("hands",),
    about="Chosen cards for the first round of a practice game. Cards not named sit it out.",
    notes={
        "hands": "One for each seat.",
        "top_card": "Without it, a card is turned from `draw_pile`.",
        "color": "For a wild `top_card`.",
        "draw_pile": "The top card first.",
        "discard_pile": "What lies under `top_card`.",
        "turn": "By default the seat left of the dealer.",
        "dealer": "By default the last seat.",
        "scores": "One for each seat, each below `target_score`.",
    },
)
_NEW_GAME = Shape(
    "NewGame",
    {
        **SETUP_FIELDS,
        "bots": ListOf(Word(tuple(BOTS)), most=MOST_SEATS),
        "preset": Word(tuple(PRESETS)),
        "rules": ReadLater(RULE_CHOICES),
        "position": ReadLater(_POSITION),
        "visibility": Word(VISIBILITIES),
        "players": ListOf(Id(), most=_MOST_PLAYERS),
        "host_plays": Flag(),
        "rated": Flag(),
        "name": Text(_LONGEST_NAME),
        **PROMISE.fields,
    },
    required=("seats",),
    notes={
        "seats": "Everyone who plays: people and bots.",
        "bots": "They take the last seats.",
        "preset": "Options to start from. `rules` go on top.",
        "visibility": "By default `private`.",
        "start": "By default `when_full`.",
        "players": "Ids of players to invite. If one cannot be invited, no game is made.",
        "host_plays": "By default `true`. If not, you host the game and watch it.",
        "rated": "Whether to rate it, if it meets the other conditions. By default, if public.",
        "name": "Shown only to you, and to those seated or invited.",
        **PROMISE.notes,
    },
)


_EXAMPLES: dict[str, Json] = {
    "Chosen cards, for the examples of makeMove": {
        "seats": 2,
        "bots": ["easy"],
        "position": {
            "hands": [["red-2", "blue-5", "wild"], ["red-9", "green-1", "green-4"]],
            "top_card": "red-7",
            "draw_pile": ["yellow-3", "blue-8", "green-6", "red-4"],
        },
    },
    "A real deal against bots": {"seats": 3, "bots": ["medium", "hard"], "preset": "quick"},
    "A rated game that I only host": {
        "seats": 2,
        "name": "Office cup, table 1",
        "players": ["<another player's id>"],
        "host_plays": False,
        "rated": True,
    },
    "A table to fill, for the examples before the deal": {
        "seats": 4,
        "bots": ["easy"],
        "visibility": "public",
        "start": "by_host",
    },
}


@Route(
    "POST games",
    "games",
    {201: GameJson},
    body=_NEW_GAME,
    refusals={403: "not_allowed", 409: "limit_reached"},
    examples=_EXAMPLES,
    scope="play",
    repeats=FIRST_ANSWER,
)
def create_game(request: Request, body: Json) -> GameJson:
    """Make a game.

    You host it, from seat 0 unless `host_plays` is false. A game that bots fill starts at once.
    """
    body["rules"] = read_new_rules(body.get("rules", {}), body.pop("preset", "official"))
    body["hosted_by"] = "seat" if body.pop("host_plays", True) else "organiser"
    host, invitees = player_of(request), body.pop("players", ())
    details = Details(
        body.pop("visibility", "private"), body.pop("rated", None), body.pop("name", "")
    )
    promise = body.pop("entropy_hash", None)
    made = tables.create_game(host, setup_of(body), details, promise=promise)
    return my_game_json(request, invitations.invite_all(made, host, invitees))
