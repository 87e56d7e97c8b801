"""Finding new tables for the quick-match searches that lost theirs."""

from games.lobby import quick_match
from games.lobby.models import Search
from unoserver import scheduler
from unoserver.scheduler import Waiting
from unoserver.tasks import Task

RESUME_TASK = Task("games.resume_searches", "people")
_DISPLACED = Search.objects.filter(displaced=True)
_AT_ONCE = 100


@scheduler.job_for(Waiting(_DISPLACED))
def queue_displaced_searches() -> float:
    if _DISPLACED.exists():
        RESUME_TASK.send()
    return 2


@RESUME_TASK
def resume_searches() -> None:
    for player_id, game_id in _DISPLACED.values_list("player", "game")[:_AT_ONCE]:
        quick_match.resume(player_id, game_id)
