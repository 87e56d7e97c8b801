"""There is one clock, the database's. Tests move it by replacing the SQL function `uno_now`."""

from datetime import UTC, datetime, timedelta

from django.db import models

from unoserver.database.prepared import rows

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Now(models.Func):
    template = "uno_now()"
    output_field = models.DateTimeField()


class ThisHour(Now):
    template = "date_trunc('hour', uno_now(), 'UTC')"


def now() -> datetime:
    moment: datetime = rows("SELECT uno_now()")[0][0]
    return moment


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def from_ms(at: int) -> datetime:
    return _EPOCH + at * _MILLISECOND
