"""The hours of each day, by a player's own clock, in which nothing should disturb them."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from unoserver.reading import Json
from unoserver.refusals import Invalid

# News is held only if it leaves this long to act once the quiet hours are over.
TIME_TO_ACT = timedelta(hours=1)


def checked(start: str, end: str, time_zone: str) -> Json:
    """Put quiet hours as they are stored and answered."""
    hours = {"start": _time_of_day("start", start), "end": _time_of_day("end", end)}
    if hours["start"] == hours["end"]:
        raise Invalid("quiet_hours.end", "Must differ from the start.")
    return {**hours, "time_zone": checked_zone(time_zone, "quiet_hours.time_zone")}


def checked_zone(name: str, path: str) -> str:
    """Give a time zone's name as IANA spells it."""
    if (zone := _zones().get(name.lower().replace(" ", "_"))) is None:
        raise Invalid(path, "Must be an IANA name, such as Europe/Berlin.")
    return zone


def end_after(hours: Json | None, moment: datetime) -> datetime | None:
    """Say when the quiet hours that `moment` lies in are over, if it lies in any."""
    if hours is None:
        return None
    local = moment.astimezone(ZoneInfo(hours["time_zone"]))
    start, end, now = *map(time.fromisoformat, (hours["start"], hours["end"])), local.time()
    if not (start <= now < end if start < end else now >= start or now < end):
        return None
    # `replace` keeps `fold`, so in an hour that the clocks repeat, the end is still ahead.
    same_day = local.replace(hour=end.hour, minute=end.minute, second=0, microsecond=0)
    return (same_day if now < end else same_day + timedelta(days=1)).astimezone(UTC)


def can_wait(deadline: datetime | None, quiet_until: datetime) -> bool:
    return deadline is None or deadline - quiet_until >= TIME_TO_ACT


def _time_of_day(name: str, text: str) -> str:
    if not (found := re.fullmatch(r"(?:([01]?[0-9]|2[0-3]):([0-5][0-9])|24:00)(?::00)?", text)):
        raise Invalid(f"quiet_hours.{name}", "Must be a time of day, such as 22:30.")
    return f"{int(found[1] or 0):02}:{found[2] or '00'}"


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}
