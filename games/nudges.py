"""Telling a worker that something is due. A task goes by name, and is only a hint."""

import logging
import queue
import threading
from functools import cache
from uuid import UUID

from unoserver.celery import app

logger = logging.getLogger(__name__)

GAME_TASK = "games.do_what_is_due"
REPLY_TASK = "games.reply_to_person"
BOTS_TASK = "games.play_bots"
PUSH_TASK = "games.send_pushes"
DIGEST_TASK = "games.send_digests"
_QUEUES = {
    REPLY_TASK: "people",
    GAME_TASK: "games",
    BOTS_TASK: "bots",
    PUSH_TASK: "pushes",
    DIGEST_TASK: "mail",
}
_MOST_WAITING = 1000


def queue_task(name: str, *arguments: str) -> None:
    app.send_task(name, arguments, queue=_QUEUES[name], ignore_result=True)


def nudge(game_id: UUID) -> None:
    _queue_soon(REPLY_TASK, str(game_id))


def nudge_bots(game_id: UUID, seq: int) -> None:
    """Queue a game that nobody waits for. The task is void once the game is past `seq`."""
    _queue_soon(BOTS_TASK, str(game_id), str(seq))


def nudge_pushes() -> None:
    _queue_soon(PUSH_TASK)


def _queue_soon(*task: str) -> None:
    """Send a task from another thread, so that a hung broker never delays the answer to a move."""
    try:
        _outbox().put_nowait(task)
    except queue.Full:
        logger.warning("Dropped a nudge: the broker is not keeping up.")


@cache
def _outbox() -> queue.Queue[tuple[str, ...]]:
    outbox = queue.Queue[tuple[str, ...]](_MOST_WAITING)
    threading.Thread(target=_send_all, args=[outbox], name="nudges", daemon=True).start()
    return outbox


def _send_all(outbox: queue.Queue[tuple[str, ...]]) -> None:
    while True:
        task = outbox.get()
        try:
            queue_task(*task)
        except Exception as error:
            logger.warning("Dropped a nudge, which the sweep will make good: %s", error)
