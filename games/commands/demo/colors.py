"""Cards and colors in their own colors."""

from typing import Any

from rich.text import Text

from games.engine.cards import COLORS

_LINE_STYLES = {
    "round_started": "bold underline",
    "round_ended": "bold",
    "game_ended": "bold reverse",
    "uno_called": "bold",
    "uno_caught": "bold",
    "challenge_decided": "bold",
}


def colored(event: dict[str, Any], line: str) -> Text:
    text = Text(line, _LINE_STYLES.get(event["type"], ""))
    for color in COLORS:
        text.highlight_regex(rf"\b{color}(-\w+)?\b", f"bold {color}")
    text.highlight_regex(r"\bwild[-\w]*", "bold magenta")
    return Text("\n") + text if event["type"] in ("round_started", "game_ended") else text
