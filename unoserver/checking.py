"""What `doctor` tries. A feature's `checks` module adds its own, which send nothing to a player."""

from collections.abc import Callable

# It says what it found, gives None if the thing is not set up, or raises `Wrong`.
Check = Callable[[], str | None]

CHECKS: dict[str, Check] = {}


class Wrong(Exception):
    """What is wrong and what to do about it, in whole sentences that name the setting."""


def check(name: str) -> Callable[[Check], Check]:
    return lambda function: CHECKS.setdefault(name, function)
