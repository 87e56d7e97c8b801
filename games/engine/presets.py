"""Named sets of options. A game's own `rules` go on top of one."""

from typing import NamedTuple

from unoserver.reading import Json

_DAY = 24 * 60 * 60


class Preset(NamedTuple):
    title: str
    about: str
    options: Json


PRESETS = {
    "official": Preset("Official", "The default game, to 500.", {}),
    "mattel": Preset(
        "Mattel's current sheet",
        "Shuffle Hands in place of Swap Hands, and two cards for a missed UNO.",
        {"deck": "shuffle", "uno_penalty": 2},
    ),
    "quick": Preset(
        "Quick",
        "One round of five cards, with a minute for each turn.",
        {"max_rounds": 1, "hand_size": 5, "turn_seconds": 60},
    ),
    "party": Preset(
        "Party",
        "Stacking, Seven-O and jumping in, to 250, with a minute for each turn.",
        {
            "stacking": "any",
            "seven_o": True,
            "jump_in": True,
            "target_score": 250,
            "turn_seconds": 60,
        },
    ),
    "slow": Preset(
        "Slow",
        "One round, with a day for each turn. It ends within 30 days, vacations aside.",
        {
            "max_rounds": 1,
            "turn_seconds": _DAY,
            "vacations": True,
            "time_limit_seconds": 30 * _DAY,
        },
    ),
}
