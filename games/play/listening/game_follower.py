"""One stream or long poll on a game: what it has had, and whether it may have more."""

from uuid import UUID

from games.play.listening import feeds
from games.play.listening.event_pages import Reading, Wanted
from games.play.listening.waiting import PlayersFollower
from games.store.access import load_for, only_watches
from players.models import Token
from unoserver.callers import Caller
from unoserver.serving.following import AccessLost, Page


class GameFollower(PlayersFollower):
    __slots__ = ("_company", "_feed", "_game_id", "_scope", "_seen_seq", "is_seated", "wanted")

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
        self._seen_seq = snapshot.head.seq
        if not reading.links:
            return None
        page = reading.page(None if only_watches(self._scope, snapshot) else seat, self.wanted)
        self.wanted = Wanted(int(page.id), *self.wanted[1:])
        return page

    async def news(self) -> Page | None:
        if not self._must_read:
            if max(self._feed.seq, self._seen_seq) <= self.wanted.after:
                return None
            if (shared := self._feed.latest) and self._may_share(shared):
                return self.take(shared)
        reading = await self._read_alone(self._read)
        return self.take(reading) if reading else None

    def _may_share(self, reading: Reading) -> bool:
        """Say whether the feed's reading will do. Some spectators' access must be checked anew."""
        if reading.snapshot.head.seq < self._seen_seq or not reading.has(self.wanted):
            return False
        is_public = reading.snapshot.visibility == "public"
        return self.player_id in reading.seats or (is_public and reading.company == self._company)

    def _read(self, device: Token) -> Reading:
        return Reading.of(load_for(device.player, UUID(self._game_id)), self.wanted)
