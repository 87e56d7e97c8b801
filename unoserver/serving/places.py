"""How many answers of a kind may be open at once in this process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from unoserver import metrics
from unoserver.callers import Caller


class NoPlace(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        self.status, self.code, self.detail = status, code, detail


class Places:
    def __init__(self, what: str, for_a_player: int, for_an_address: int, in_all: int) -> None:
        self._what, self._in_all = what, in_all
        self._most = {"player": for_a_player, "address": for_an_address}
        self._taken, self._open = Counter[tuple[str, object]](), 0

    @contextmanager
    def one_for(self, caller: Caller, kind: str) -> Iterator[None]:
        holders = [("player", caller.player), ("address", caller.address)]
        for holder in holders if settings.UNO_RATE_LIMITS else ():
            if self._taken[holder] >= (most := self._most[holder[0]]):
                detail = f"One {holder[0]} may have {most} {self._what} open. Close one first."
                raise NoPlace(429, "rate_limited", detail)
        if self._open >= self._in_all:
            raise NoPlace(503, "unavailable", f"The server has no room for more {self._what}.")
        self._count(holders, kind, 1)
        try:
            yield
        finally:
            self._count(holders, kind, -1)

    def _count(self, holders: list[tuple[str, object]], kind: str, change: int) -> None:
        self._open += change
        metrics.OPEN_ANSWERS.labels(kind).inc(change)
        for holder in holders:
            self._taken[holder] += change
            if not self._taken[holder]:
                del self._taken[holder]


# Together they leave some of the process's 16,384 connections free for moves.
LISTENERS = Places("streams and long polls", for_a_player=1200, for_an_address=4000, in_all=14_000)
DOWNLOADS = Places("downloads", for_a_player=50, for_an_address=200, in_all=1000)
