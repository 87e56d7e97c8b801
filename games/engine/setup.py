"""Everything that is decided when a game is made."""

from dataclasses import dataclass
from typing import get_args

from games.engine.deck import check_playable
from games.engine.position import Position, read_position
from games.engine.rules import Rules, read_rules
from games.engine.words import HostedBy, Start
from unoserver.reading import Flag, Integer, Json, ListOf, Readers, Text, Word, read_object
from unoserver.refusals import Invalid

MOST_SEATS = 10
STARTS: tuple[Start, ...] = get_args(Start)

SETUP_FIELDS: Readers = {
    "seats": Integer(2, MOST_SEATS),
    "bots": ListOf(Text(20), most=MOST_SEATS),
    "rules": read_rules,
    "start": Word(STARTS),
    # Read last, as it depends on the seats and the rules.
    "position": lambda value, path: value,
}


@dataclass(frozen=True)
class Setup:
    seats: int
    bots: tuple[str, ...] = ()
    rules: Rules = Rules()
    start: Start = "when_full"
    position: Position | None = None
    hosted_by: HostedBy = "seat"
    # For people who did not seat themselves, and so have had no time to promise entropy.
    waits_for_promises: bool = False


def read_setup(value: object) -> Setup:
    fields: Readers = {
        **SETUP_FIELDS,
        "hosted_by": Word(get_args(HostedBy)),
        "waits_for_promises": Flag(),
    }
    return setup_of(read_object(value, "", fields, required=["seats"]))


def setup_of(given: Json) -> Setup:
    """Put together fields read by `SETUP_FIELDS`, refusing a mix that cannot work."""
    seats, rules = given["seats"], given.get("rules", Rules())
    if len(given.get("bots", ())) >= seats:
        raise Invalid(
            "bots", f"A person must play, so {seats} seats take at most {seats - 1} bots."
        )
    if (given.get("hosted_by"), given.get("start")) == ("nobody", "by_host"):
        raise Invalid("start", "A table with no host deals when it is full.")
    if not rules.seats_suit(seats):
        raise Invalid("rules.partners", "Partners need an even number of seats, four or more.")
    check_playable(rules, seats)
    if "position" in given:
        given = {**given, "position": read_position(given["position"], rules, seats)}
    return Setup(**given)
