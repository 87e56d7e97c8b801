"""One reading of a game's events, and the page that each kind of viewer gets of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, NamedTuple, NotRequired, TypedDict

import orjson

from games.audit.chain import Chain, Link
from games.engine.game import Outcome
from games.seen.events import ProofJson, SeenEvent, event_json
from games.store import history
from games.store.access import Viewer
from games.store.answers import GameJson, game_json
from games.store.models import Move
from games.store.snapshots import Snapshot
from unoserver.serving.following import Page


class EventPageJson(TypedDict):
    events: list[SeenEvent]
    seq: Annotated[int, "That of the game's latest event, which may be on a later page."]
    has_more: Annotated[bool, "If so, ask again after the last event here."]
    game: NotRequired[GameJson]


class Wanted(NamedTuple):
    after: int
    limit: int
    include: frozenset[str]


@dataclass
class Reading:
    snapshot: Snapshot
    links: list[Link]
    # By `seq`, the moves that began with one of `links`. None if no proof was wanted.
    moves: Mapping[int, Move | Outcome] | None
    _pages: dict[tuple[Viewer, Wanted], Page] = field(default_factory=dict)

    @classmethod
    def of(cls, snapshot: Snapshot, wanted: Wanted) -> "Reading":
        links = history.events_after(snapshot, wanted.after, wanted.limit)
        moves = history.moves_behind(snapshot, links) if "proof" in wanted.include else None
        return cls(snapshot, links, moves)

    @cached_property
    def seats(self) -> dict[str, int]:
        return {person.id: seat for seat, person in self.snapshot.people.items()}

    @cached_property
    def company(self) -> int:
        """A number that changes when someone sits down or leaves."""
        return hash(frozenset(self.seats))

    def is_spent(self, wanted: Wanted) -> bool:
        """Say whether the game is over, and the reader has had its last event."""
        return self.snapshot.table.over and wanted.after >= self.snapshot.head.seq

    def has(self, wanted: Wanted) -> bool:
        in_reach = self.links[0].seq <= wanted.after + 1 <= self.links[-1].seq
        return in_reach and (self.moves is not None or "proof" not in wanted.include)

    def json(self, viewer: Viewer, wanted: Wanted) -> EventPageJson:
        snapshot = self.snapshot
        links = [link for link in self.links if link.seq > wanted.after][: wanted.limit]
        page: EventPageJson = {
            "events": [event_json(link, viewer.seat) for link in links],
            "seq": snapshot.head.seq,
            "has_more": bool(links) and links[-1].seq < snapshot.head.seq,
        }
        if "proof" in wanted.include and self.moves is not None:
            chain = Chain(str(snapshot.id), snapshot.seed)
            for event, link in zip(page["events"], links, strict=True):
                event["proof"] = _proof_json(chain, link, self.moves.get(link.seq), viewer.seat)
        if "game" in wanted.include:
            page["game"] = game_json(snapshot, viewer)
        return page

    def page(self, viewer: Viewer, wanted: Wanted) -> Page:
        """Build a page that has events, once for all who see and want the same."""
        if (page := self._pages.get((viewer, wanted))) is None:
            json = self.json(viewer, wanted)
            page = Page(str(json["events"][-1]["seq"]), orjson.dumps(json))
            self._pages[viewer, wanted] = page
        return page


def _proof_json(
    chain: Chain, link: Link, move: Move | Outcome | None, viewer: int | None
) -> ProofJson:
    has_seal = viewer is not None and str(viewer) in link.private
    return {
        "hash": link.hash,
        "seals": chain.seals(link.seq, link.private),
        "salt": chain.salt(link.seq, str(viewer)) if has_seal else None,
        "move": move.command.to_json() if move else None,
    }
