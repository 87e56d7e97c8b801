import logging
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from games import nudges
from games.notifications import digests, pushes
from games.scheduling import due, urgency
from unoserver.celery import app

logger = logging.getLogger(__name__)


# Each logs its own failure, since Celery would log the exception's text.
@contextmanager
def _logged(game_id: str) -> Iterator[UUID]:
    try:
        yield UUID(game_id)
    except Exception:
        logger.exception("The task for game %s failed. The sweep will queue it again.", game_id)


@app.task(name=nudges.REPLY_TASK)
def reply_to_person(game_id: str) -> None:
    with _logged(game_id) as game:
        due.do_what_is_due(game, urgency.in_peoples_queue)


@app.task(name=nudges.GAME_TASK)
def do_what_is_due(*game_ids: str) -> None:
    for game_id in game_ids:
        with _logged(game_id) as game:
            due.do_what_is_due(game, urgency.in_timers_queue)


@app.task(name=nudges.BOTS_TASK)
def play_bots(game_id: str, seq: str) -> None:
    with _logged(game_id) as game:
        due.do_what_is_due(game, only_at_seq=int(seq))


@app.task(name=nudges.PUSH_TASK)
def send_pushes() -> None:
    try:
        pushes.send_what_is_due()
    except Exception:
        logger.exception("Sending pushes failed. The sweep will queue them again.")


@app.task(name=nudges.DIGEST_TASK)
def send_digests() -> None:
    try:
        digests.send_what_is_due()
    except Exception:
        logger.exception("Sending digests failed. The scheduler will queue them again.")
