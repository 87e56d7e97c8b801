"""The parts of a game that clients both send and are answered with: its rules, and a move."""

from typing import Annotated

from games.engine.cards import read_card
from games.engine.moves import MOVE_FIELDS
from games.engine.rules import OPTIONS, RULE_FIELDS, read_new_rules
from unoserver.reading import Integer, Json, Shape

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
MOVE = Shape(
    "Move",
    {**MOVE_FIELDS, **dict.fromkeys(GUARDS, Integer())},
    required=("type",),
    about="Any item of `me.legal_moves` can be posted as it is. A null field counts as absent, "
    "and no other is taken.",
    notes={
        "color": "For a wild, and for `choose_color`.",
        "swap_with": "A seat, for a card that swaps hands.",
        "uno": "Calls UNO with the play.",
        "expected_seq": "Refuse the move if anything has happened since.",
        "expected_turn_id": "Refuse the move if the decision has changed.",
    },
)

CardName = Annotated[str, read_card.about]
MoveJson = Annotated[Json, MOVE]
RuleChoicesJson = Annotated[Json, RULE_CHOICES]
RulesJson = Annotated[Json, _RULES]
