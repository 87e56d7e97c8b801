"""Finding new tables for the quick-match searches that lost theirs."""

from games.lobby import quick_match
from games.lobby.models import Search
from games.lobby.searches import RESUME_TASK
from unoserver import scheduler

_AT_ONCE = 100
# Only a nudge that was lost waits this long.
_LOOK_EVERY_SECONDS = 10


@scheduler.job
def look_for_displaced_searches() -> float:
    if Search.objects.filter(displaced=True).exists():
        RESUME_TASK.send()
    return _LOOK_EVERY_SECONDS


@RESUME_TASK
def resume_searches() -> None:
    displaced = Search.objects.filter(displaced=True).values_list("player", "game")[:_AT_ONCE]
    for player_id, game_id in displaced:
        quick_match.resume(player_id, game_id)
    if len(displaced) == _AT_ONCE:
        RESUME_TASK.nudge()
