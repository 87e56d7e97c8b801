"""The sweep, and the tasks that it queues."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from games.play.due import rush, sweep, urgency, work
from games.play.due.tasks import BOTS_TASK, REPLY_TASK, TIMERS_TASK
from games.play.models import Outage, Stall
from games.store.models import Game
from unoserver import scheduler
from unoserver.logs import cause_of
from unoserver.scheduler import Waiting

logger = logging.getLogger(__name__)

scheduler.job_for(
    Waiting(Game.objects.all(), until="due_at"),
    Waiting(Stall.objects.filter(ended_at=None)),
    Waiting(Outage.objects.filter(all_woken=False)),
)(sweep.sweep)


# A game that fails is named, and does not keep the others of its task waiting.
@contextmanager
def _logged(game_id: str) -> Iterator[UUID]:
    try:
        yield UUID(game_id)
    except Exception:
        logger.exception("The task for game %s failed. The sweep will queue it again.", game_id)


@REPLY_TASK
def reply_to_person(game_id: str) -> None:
    with _logged(game_id) as game:
        work.do_what_is_due(game, urgency.in_peoples_queue)


@TIMERS_TASK
def do_what_is_due(*game_ids: str) -> None:
    games = list(map(UUID, game_ids))
    try:
        games = rush.fire_timers(games) if len(games) > 1 else games
    except Exception as error:
        logger.warning("Some timers failed together, and are tried singly: %s", cause_of(error))
    for game in games:
        with _logged(str(game)):
            work.do_what_is_due(game, urgency.in_timers_queue)


@BOTS_TASK
def play_bots(game_id: str, seq: str) -> None:
    with _logged(game_id) as game:
        work.do_what_is_due(game, only_at_seq=int(seq))
