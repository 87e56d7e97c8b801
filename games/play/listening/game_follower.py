"""One stream or long poll on a game: what it has had, and whether it may have more."""

from uuid import UUID

from games.play.listening import feeds
from games.play.listening.event_pages import Reading, Wanted
from games.play.listening.waiting import PlayersFollower
from games.store.access import load_for, only_watches, viewer_for
from players.models import Token
from unoserver.callers import Caller
from unoserver.serving.following import AccessLost, Page


class GameFollower(PlayersFollower):
    __slots__ = (
        *("_company", "_feed", "_game_id", "_is_over", "_scope", "_seen_seq"),
        *("is_seated", "wanted"),
    )

    def __init__(self, device: Token, game_id: UUID, wanted: Wanted) -> None:
        super().__init__(device)
        self._scope, self._game_id, self.wanted = device.scope, str(game_id), wanted
        self.is_seated = False

    def open(self, caller: Caller, since: int) -> None:
        super().open(caller, since)
        self._feed = feeds.join(self, self._game_id, self._seen_seq, since)

    def close(self) -> None:
        super().close()
        feeds.leave(self, self._feed)

    def take(self, reading: Reading) -> Page | None:
        """Take the next page from a reading of a game that the player is known to be let see."""
        seat, snapshot = reading.seats.get(self.player_id), reading.snapshot
        if seat is None and self.is_seated:
            raise AccessLost
        self.is_seated, self._company = seat is not None, reading.company
        self._seen_seq, self._is_over = snapshot.head.seq, snapshot.table.over
        if not reading.links:
            return None
        viewer = viewer_for(self.player_id, snapshot, only_watches(self._scope, snapshot))
        page = reading.page(viewer, self.wanted)
        self.wanted = Wanted(int(page.id), *self.wanted[1:])
        return page

    async def news(self) -> Page | None:
        if self._has_heard_all():
            self.end()
            return None
        if not self._must_read:
            if max(self._feed.seq, self._seen_seq) <= self.wanted.after:
                return None
            if (shared := self._feed.latest) and self._may_share(shared):
                return self.take(shared)
        reading = await self._read_alone(self._read)
        return self.take(reading) if reading else None

    def _has_heard_all(self) -> bool:
        # The feed knows first if the reader asked to begin beyond the last event.
        shared = self._feed.latest
        is_spent = shared is not None and shared.is_spent(self.wanted)
        return is_spent or (self._is_over and self.wanted.after >= self._seen_seq)

    def _may_share(self, reading: Reading) -> bool:
        """Say whether the feed's reading will do. Some spectators' access must be checked anew."""
        if reading.snapshot.head.seq < self._seen_seq or not reading.has(self.wanted):
            return False
        if self.player_id in reading.seats or reading.snapshot.is_organiser(self.player_id):
            return True
        return reading.snapshot.visibility == "public" and reading.company == self._company

    def _read(self, device: Token) -> Reading:
        return Reading.of(load_for(device.player, UUID(self._game_id)), self.wanted)
