"""Telling the operator when pushes fail through a fault that may be in the server's settings."""

import logging
import time

from games.notifications.channels.channel import AddressGone, AddressInDoubt
from unoserver.outbox import NotSent

logger = logging.getLogger(__name__)

_AGAIN_SECONDS = 60


class Faults:
    """What this process has seen of each channel. Its settings do not change while it runs."""

    def __init__(self) -> None:
        self._working: set[str] = set()
        self._logged_at: dict[tuple[str, str], float] = {}

    def delivered(self, channel: str) -> None:
        self._working.add(channel)

    def is_gone(self, channel: str, error: NotSent) -> bool:
        """Blame an address in doubt only once the same settings have reached another device."""
        in_doubt = isinstance(error, AddressInDoubt)
        return isinstance(error, AddressGone) or (in_doubt and channel in self._working)

    def report(self, channel: str, error: NotSent) -> None:
        """Log each fault once a minute, since it may strike every push."""
        fault, now = (channel, str(error)), time.monotonic()
        if error.advice and now - self._logged_at.get(fault, -_AGAIN_SECONDS) >= _AGAIN_SECONDS:
            self._logged_at[fault] = now
            logger.error("A push by %s failed: %s. %s", channel, str(error), error.advice)
