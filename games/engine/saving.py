"""A table as JSON and back. The rules and the hands are stored apart from the rest.

A field that a stored table lacks takes its default, so adding one needs no data migration.
"""

from collections.abc import Sequence
from dataclasses import fields, replace

from games.engine import versions
from games.engine.cards import Card
from games.engine.errors import LaterRelease
from games.engine.position import read_position
from games.engine.rules import RULE_FIELDS, Rules, read_rules
from games.engine.table import PendingDraw, Seat, Table, UnoWindow
from unoserver.reading import Json

_TABLE_FIELDS = {it.name for it in fields(Table)}
_SEAT_FIELDS = {it.name for it in fields(Seat)}


def save_rules(rules: Rules) -> Json:
    return {**rules.as_recorded(), **({"version": rules.version} if rules.version > 1 else {})}


def restore_rules(stored: Json) -> Rules:
    options = dict(stored)
    version = options.pop("version", 1)
    if version > versions.RULES_VERSION or options.keys() - RULE_FIELDS:
        raise LaterRelease
    return replace(read_rules(options), version=version)


def _fields_of(saved: Table | Seat, apart: str) -> Json:
    kept = vars(saved).copy()
    del kept[apart]
    return kept


def save(table: Table) -> Json:
    return {
        **_fields_of(table, apart="rules"),
        "seats": [_fields_of(seat, apart="hand") for seat in table.seats],
        "position": table.position and table.position.to_json(),
        "draw_pile": " ".join(table.draw_pile),
        "discard_pile": " ".join(table.discard_pile),
        "pending": table.pending and {**table.pending._asdict(), "hand": list(table.pending.hand)},
        "uno_window": table.uno_window and table.uno_window._asdict(),
        "winners": list(table.winners),
    }


def restore(state: Json, rules: Rules, hands: Sequence[Sequence[Card]]) -> Table:
    """Make the table that `save` was given. `hands` is empty before the deal."""
    if state.keys() - _TABLE_FIELDS or any(seat.keys() - _SEAT_FIELDS for seat in state["seats"]):
        raise LaterRelease
    seats = [Seat(**seat) for seat in state["seats"]]
    for seat, hand in zip(seats, hands, strict=False):
        seat.hand = tuple(hand)
    position, pending, window = state["position"], state["pending"], state["uno_window"]
    return Table(
        **{
            **state,
            "rules": rules,
            "seats": seats,
            "position": position and read_position(position, rules, len(seats)),
            "draw_pile": tuple(state["draw_pile"].split()),
            "discard_pile": tuple(state["discard_pile"].split()),
            "pending": pending and PendingDraw(**{**pending, "hand": tuple(pending["hand"])}),
            "uno_window": window and UnoWindow(**window),
            "winners": tuple(state["winners"]),
        }
    )
