from games.evidence.log import appending
from games.evidence.models import Log, UnloggedGame
from unoserver import scheduler
from unoserver.scheduler import Waiting


@scheduler.job_for(
    Waiting(UnloggedGame.objects.all()), Waiting(Log.objects.filter(has_searched=False))
)
def add_to_the_log() -> float:
    return 0 if appending.add_a_batch() else 1
