"""After a restore: saying that the public log has been rolled back."""

from django.dispatch import receiver

from games.evidence.log import reading
from games.evidence.models import LogEntry
from unoserver.restoring import Restoration, restored

_EFFECT = "Whoever saw more of it, with `watch-log` or in a browser, will be shown a rewrite."


@receiver(restored)
def report_the_log(restoration: Restoration, **_: object) -> None:
    size = reading.size()
    if not restoration.has_old:
        restoration.not_known.append(
            f"Whether the public log had more than {size} entries. {_EFFECT}"
        )
    elif (old := restoration.old_rows(LogEntry)) is not None and (had := old.count()) > size:
        restoration.rolled_back.append(f"The public log, from {had} entries to {size}. {_EFFECT}")
