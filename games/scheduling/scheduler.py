"""The scheduler's loop: it sweeps for what is due, and prunes what is old."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from games.notifications import digests
from games.scheduling.pruning import prune
from games.scheduling.sweep import LONGEST_PAUSE_SECONDS, sweep
from players import letters

logger = logging.getLogger(__name__)

_PRUNE_SECONDS = 60
_MAIL_SECONDS = 1


def run(stop: threading.Event, healthy: Callable[[], None]) -> None:
    """Sweep until told to stop, and call `healthy` after each sweep that works."""
    pause = prune_at = mail_at = 0.0
    while not stop.wait(pause):
        try:
            pause = sweep()
            healthy()
            if time.monotonic() >= mail_at:
                letters.queue_what_is_due()
                digests.queue_what_is_due()
                mail_at = time.monotonic() + _MAIL_SECONDS
            if time.monotonic() >= prune_at and not prune():
                prune_at = time.monotonic() + _PRUNE_SECONDS
        except Exception as error:
            # The database or the broker is down. Whatever is due will still be due.
            logger.error("The sweep failed: %s", error)
            close_old_connections()
            pause = LONGEST_PAUSE_SECONDS
