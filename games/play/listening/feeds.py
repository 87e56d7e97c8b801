"""A feed is a process's one reader of a game, for all of that game's streams and long polls.

All but `_read` runs on the event loop.
"""

import asyncio
import logging
from collections.abc import Collection
from functools import partial
from typing import Protocol
from uuid import UUID

from games.play.listening.event_pages import Reading, Wanted
from games.store import handover
from games.store.snapshots import load
from players import tokens
from unoserver.callers import Caller
from unoserver.serving import lanes
from unoserver.serving.listening import listener

logger = logging.getLogger(__name__)

# A listener that is further behind than this reads for itself.
_EVENTS_KEPT, _SECONDS_KEPT = 50, 5
# Spectators are woken a few at a time, with pauses in which the mover's answer gets out.
_SPECTATORS_AT_ONCE, _PAUSE_SECONDS = 50, 0.002


class Member(Protocol):
    token_id: UUID
    is_seated: bool
    wanted: Wanted

    def wake(self) -> None: ...

    def doubt_access(self) -> None: ...


class Feed:
    def __init__(self, game_id: str, seq: int) -> None:
        self.game_id, self.seq = game_id, seq
        self.latest: Reading | None = None
        self.members: set[Member] = set()
        self._is_behind = self._spectators_are_behind = False
        self._reader: asyncio.Task[None] | None = None
        self._waker: asyncio.Task[None] | None = None
        self._forgetting: asyncio.TimerHandle | None = None

    def hear(self, topics: Collection[str]) -> None:
        offer = handover.take(self.game_id, topics)
        if offer and offer.links[0].seq == self.seq + 1:
            self._publish(Reading(offer.after, offer.links, {self.seq + 1: offer.outcome}))
        else:
            self._is_behind = True
            self._reader = self._reader or asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._is_behind and self.members:
            self._is_behind = False
            token_ids = list({member.token_id for member in self.members})
            proofs = any("proof" in member.wanted.include for member in self.members)
            read = partial(self._read, self.seq, proofs, token_ids)
            try:
                reading, invalid = await lanes.LISTENING.run(
                    read, Caller(self.game_id, self.game_id)
                )
            except Exception as error:
                logger.warning("Game %s could not be read: %s", self.game_id, type(error).__name__)
                self._is_behind = True
                await asyncio.sleep(1)
                continue
            for member in self.members if invalid else ():
                if member.token_id in invalid:
                    member.doubt_access()
            if reading.snapshot.head.seq > self.seq:
                self._publish(reading)
        self._reader = None

    def _read(self, after: int, proofs: bool, token_ids: list[UUID]) -> tuple[Reading, set[UUID]]:
        snapshot = load(UUID(self.game_id))
        after = max(after, snapshot.head.seq - _EVENTS_KEPT)
        reading = Reading.of(snapshot, Wanted(after, _EVENTS_KEPT, frozenset(["proof"] * proofs)))
        # Afterwards, since this may have read a move that came after a revocation not yet heard of.
        return reading, tokens.invalid_among(token_ids)

    def _publish(self, reading: Reading) -> None:
        earlier = self.latest
        if earlier and earlier.links[0].seq < reading.links[0].seq <= self.seq + 1:
            reading = _joined(earlier, reading)
        self.latest, self.seq = reading, reading.snapshot.head.seq
        if self._forgetting:
            self._forgetting.cancel()
        loop = asyncio.get_running_loop()
        self._forgetting = loop.call_later(_SECONDS_KEPT, setattr, self, "latest", None)

        for member in self.members:
            if member.is_seated:
                member.wake()
            else:
                self._spectators_are_behind = True
        if self._spectators_are_behind:
            self._waker = self._waker or loop.create_task(self._wake_spectators())

    async def _wake_spectators(self) -> None:
        while self._spectators_are_behind:
            self._spectators_are_behind = False
            for number, member in enumerate([it for it in self.members if not it.is_seated]):
                if number % _SPECTATORS_AT_ONCE == 0:
                    await asyncio.sleep(_PAUSE_SECONDS)
                member.wake()
        self._waker = None


def _joined(earlier: Reading, later: Reading) -> Reading:
    """Keep the events before a reading's too, for listeners that are a few moves behind."""
    before = [link for link in earlier.links if link.seq < later.links[0].seq]
    links = (before + later.links)[-_EVENTS_KEPT:]
    if earlier.moves is None or later.moves is None:
        return Reading(later.snapshot, links, None) if later.moves is None else later
    moves = {seq: it for seq, it in earlier.moves.items() if seq >= links[0].seq}
    return Reading(later.snapshot, links, {**moves, **later.moves})


_feeds: dict[str, Feed] = {}


def join(member: Member, game_id: str, seq: int, since: int) -> Feed:
    """Add a listener that has read the game at `seq`, at some time after notification `since`."""
    if (feed := _feeds.get(game_id)) is None:
        feed = _feeds[game_id] = Feed(game_id, seq)
        handover.begin_taking(game_id)
        listener.subscribe(game_id, feed.hear, since)
    feed.members.add(member)
    return feed


def leave(member: Member, feed: Feed) -> None:
    feed.members.remove(member)
    if not feed.members:
        del _feeds[feed.game_id]
        handover.stop_taking(feed.game_id)
        listener.unsubscribe(feed.game_id, feed.hear)
