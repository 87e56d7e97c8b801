"""What a settings screen calls the options and their choices."""

_OPTIONS = {
    "seven_o": "Seven-O",
    "jump_in": "Jump-in",
    "must_play_drawn": "Play what you draw",
    "max_rounds": "Most rounds",
    "two_player_reverse_skips": "Reverse skips with two",
}

CHOICE_TITLES = {
    "deck": {
        "swap": "With Swap Hands",
        "shuffle": "With Shuffle Hands",
        "blanks": "With Blank cards",
        "classic": "The classic 108 cards",
    },
    "scoring": {"winner": "The winner scores", "lowest": "The lowest total wins"},
    "uno_timeout": {"safe": "The player is safe", "penalty": "The player draws the penalty"},
    "absence": {"bot": "A bot takes over", "resign": "The seat resigns", "wait": "Timeouts go on"},
    "stacking": {"none": "None", "same": "Like on like", "any": "Also +4 on +2"},
}


def option_title(name: str) -> str:
    return _OPTIONS.get(name) or name.replace("_", " ").capitalize().replace("Uno", "UNO")
