import logging
from uuid import UUID

from games import nudges
from games.notifications import pushes
from games.scheduling import due
from unoserver.celery import app

logger = logging.getLogger(__name__)


# Both log their own failures, since Celery would log the exception's text.
@app.task(name=nudges.GAME_TASK)
def do_what_is_due(*game_ids: str) -> None:
    for game_id in game_ids:
        try:
            due.do_what_is_due(UUID(game_id))
        except Exception:
            logger.exception("The task for game %s failed. The sweep will queue it again.", game_id)


@app.task(name=nudges.PUSH_TASK)
def send_pushes() -> None:
    try:
        pushes.send_what_is_due()
    except Exception:
        logger.exception("Sending pushes failed. The sweep will queue them again.")
