from games.evidence.log import appending
from unoserver import scheduler


@scheduler.job
def add_to_the_log() -> float:
    return 0 if appending.add_a_batch() else 1
