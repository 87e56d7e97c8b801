"""A view's side of a long poll. `unoserver.serving` does the waiting, with no thread."""

from rest_framework import serializers
from rest_framework.request import Request

from players import limits
from players.authentication import player_of
from unoserver.serving.listening import WAITER, Waiter


class Wait:
    """Make it before reading, so that a change which commits during the read is not missed."""

    def __init__(self, request: Request, topic: object, seconds: int) -> None:
        self._waiter: Waiter | None = request.META.get(WAITER) if seconds else None
        self._seconds, self._player = seconds, player_of(request)
        if self._waiter:
            self._waiter.watch(str(topic))

    def for_news(self) -> None:
        """Hold the answer back, and run the view again if the topic changes in time."""
        if self._waiter:
            limits.count(limits.WAITS, self._player.id)
            self._waiter.seconds = self._seconds


def wait_field() -> serializers.IntegerField:
    about = "If there is nothing new, seconds to wait for something."
    return serializers.IntegerField(default=0, min_value=0, max_value=30, help_text=about)
