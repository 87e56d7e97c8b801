from games.home.idle_guests import IdleGuests
from unoserver import pruning, scheduler
from unoserver.database import clock

_idle_guests = IdleGuests()


@scheduler.job
def prune_idle_guests() -> float:
    return 0 if _idle_guests.prune(clock.now()) else pruning.PAUSE_SECONDS
