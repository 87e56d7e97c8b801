"""Versions of the rules. A game is played, replayed and verified under the one that it began with.

To correct a ruling, name it here under a new version, and have the code ask `rules.follows(name)`.
"""

from typing import Literal

Ruling = Literal[
    "outage_moves_whole_uno_window",
    "hands_part_equal_totals",
    "vacation_moves_time_limit",
    "entropy_can_be_promised",
]

# The first version in which each ruling holds.
SINCE: dict[Ruling, int] = {
    # Before, only the window's end moved, so an outage used up the time in which to call UNO.
    "outage_moves_whole_uno_window": 2,
    # Before, equal totals shared a place, so all who lost a game of one round came second.
    "hands_part_equal_totals": 3,
    # Before, the limit stood, and a seat that had the turn on vacation could not win by it.
    "vacation_moves_time_limit": 3,
    # Before, whoever added entropy last could try values, together with the operator.
    "entropy_can_be_promised": 3,
}

# The latest version, which new games take.
RULES_VERSION = max(SINCE.values())
