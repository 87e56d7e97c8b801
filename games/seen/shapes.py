"""The parts of a game that clients both send and are answered with: its rules, and a move."""

from collections.abc import Iterable
from typing import Annotated, Any, NotRequired, get_args

from games.engine.cards import read_card
from games.engine.moves import COMMAND_FIELDS, MOVE_FIELDS, NEEDED_BY, OPTIONAL_FOR, PLAYER_MOVES
from games.engine.rules import OPTIONS, RULE_FIELDS, read_new_rules
from games.engine.words import MoveType
from unoserver.reading import Integer, Json, Shape, Strictly, Variants

GUARDS = ("expected_seq", "expected_turn_id")
_ABOUT = {name: option.metadata["about"] for name, option in OPTIONS.items()}
_MAY_BE_NULL = tuple(name for name, option in OPTIONS.items() if option.default is None)


def _with_default(about: str, default: object) -> str:
    if default in (None, []) or "default" in about:
        return about
    return f"{about} By default `{str(default).lower()}`."


RULE_CHOICES = Shape(
    "RuleChoices",
    RULE_FIELDS,
    about="Options to change. Those left out, or null, take their defaults. No other is taken.",
    notes={
        name: _with_default(_ABOUT[name], default)
        for name, default in read_new_rules({}).to_json().items()
    },
    nullable=_MAY_BE_NULL,
)
_RULES = Shape(
    "Rules",
    RULE_FIELDS,
    required=tuple(RULE_FIELDS),
    about="Every option, with the defaults filled in.",
    notes=_ABOUT,
    nullable=_MAY_BE_NULL,
)
_MOVE_NOTES = {
    "color": "For a wild, and for `choose_color`.",
    "swap_with": "A seat, for a card that swaps hands.",
    "uno": "Calls UNO with the play.",
    "expected_seq": "Refuse the move if anything has happened since.",
    "expected_turn_id": "Refuse the move if the decision has changed.",
}
_READERS = {**COMMAND_FIELDS, **dict.fromkeys(GUARDS, Integer())}


def _field(name: str) -> Any:
    return Annotated[Any, Strictly(_READERS[name]), _MOVE_NOTES.get(name, "")]


def fields_of_moves(types: Iterable[MoveType]) -> dict[MoveType, Json]:
    """Give each type of move its own fields, as the engine declares them."""
    return {
        kind: {name: _field(name) for name in NEEDED_BY if kind in NEEDED_BY[name]}
        | {name: NotRequired[_field(name)] for name in OPTIONAL_FOR if kind in OPTIONAL_FOR[name]}
        for kind in types
    }


MOVE = Shape(
    "Move",
    {**MOVE_FIELDS, **dict.fromkeys(GUARDS, Integer())},
    required=("type",),
    about="Any item of `me.legal_moves` can be posted as it is. A null field counts as absent, "
    "and no other is taken.",
    notes=_MOVE_NOTES,
    strictly=Variants(
        "Move",
        "Any item of `me.legal_moves` can be posted as it is.",
        {name: NotRequired[_field(name)] for name in GUARDS},
        fields_of_moves(PLAYER_MOVES),
    ),
)
COMMAND = Variants(
    "Command",
    "A move of any kind with its seat, its maker and its time, as it is hashed.",
    {name: _field(name) for name in ("seat", "by", "at_ms")},
    fields_of_moves(get_args(MoveType)),
)

CardName = Annotated[str, read_card.about, Strictly(read_card)]
MoveJson = Annotated[Json, MOVE]
RuleChoicesJson = Annotated[Json, RULE_CHOICES]
RulesJson = Annotated[Json, _RULES]
