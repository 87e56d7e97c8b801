"""Versions of the rules. A game is played, replayed and verified under the one that it began with.

To correct a ruling, name it here under a new version, and have the code ask `rules.follows(name)`.
"""

from typing import Literal

Ruling = Literal["outage_moves_whole_uno_window"]

# The first version in which each ruling holds.
SINCE: dict[Ruling, int] = {
    # Before, only the window's end moved, so an outage used up the time in which to call UNO.
    "outage_moves_whole_uno_window": 2,
}

# The latest version, which new games take.
RULES_VERSION = max(SINCE.values())
