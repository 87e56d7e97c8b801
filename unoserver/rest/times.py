"""A time, as every answer gives it: in UTC, and rounded down to the second."""

from datetime import UTC, datetime
from typing import overload

TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"


@overload
def time_json(moment: datetime) -> str: ...
@overload
def time_json(moment: None) -> None: ...
def time_json(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).strftime(TIME_FORMAT) if moment else None
