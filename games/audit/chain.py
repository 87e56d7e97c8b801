"""The hash chain over a game's events, with private fields under salted seals."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.audit.hashing import digest, mac
from games.engine.game import Outcome
from games.engine.table import SECOND
from unoserver.reading import Json

# The key of private fields that no seat may see: a practice game's position.
NOBODY = "nobody"


class Head(NamedTuple):
    seq: int
    hash: str | None


BEFORE_FIRST_EVENT = Head(-1, None)


class Link(NamedTuple):
    """An event in its place in the chain. `private` is keyed by seat number, as text."""

    seq: int
    public: Json
    private: dict[str, Json]
    hash: str

    @property
    def head(self) -> Head:
        return Head(self.seq, self.hash)

    def seen_by(self, seat: int | None) -> Json:
        return {"seq": self.seq, **self.public, **self.private.get(str(seat), {})}


def unsealed(public: Json, private: dict[str, Json]) -> Json:
    """Give an event with what every seat saw, for a game that is over."""
    return public | {name: value for fields in private.values() for name, value in fields.items()}


def timestamp(at: int) -> str:
    """Write a time in milliseconds as UTC, rounded down to the second."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at // SECOND))


def stamped(outcome: Outcome) -> Iterator[tuple[Json, dict[str, Json]]]:
    """Give each event's public and private fields, as they are kept."""
    stamp = {"at": timestamp(outcome.command.at), "by": outcome.command.by}
    for event in outcome.events:
        private = {NOBODY if seat is None else str(seat): it for seat, it in event.private.items()}
        yield {"type": event.type, **stamp, **event.public}, private


@dataclass(frozen=True)
class Chain:
    game_id: str
    seed: bytes = field(repr=False)

    def extend(self, head: Head, outcome: Outcome) -> list[Link]:
        links: list[Link] = []
        for public, private in stamped(outcome):
            move = None if links else outcome.command.to_json()
            links.append(self.link(head, public, private, move))
            head = links[-1].head
        return links

    def link(self, head: Head, public: Json, private: dict[str, Json], move: Json | None) -> Link:
        seq = head.seq + 1
        covered = {
            "game": self.game_id,
            "seq": seq,
            "previous": head.hash,
            "public": public,
            "seals": self.seals(seq, private),
            "move": move,
        }
        return Link(seq, public, private, digest("event", covered).hex())

    def seals(self, seq: int, private: dict[str, Json]) -> dict[str, str]:
        return {
            seat: digest("seal", [self.salt(seq, seat), fields]).hex()
            for seat, fields in private.items()
        }

    def salt(self, seq: int, seat: str) -> str:
        """Make the salt of one seat's seal.

        Unsalted, a drawn card could be found by hashing each of the few that it might be.
        """
        number = None if seat == NOBODY else int(seat)
        return mac(self.seed, "salt", [self.game_id, seq, number]).hex()
