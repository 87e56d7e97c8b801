"""A record as text for people to read, with every card shown."""

from collections.abc import Iterator

from games.audit.chain import unsealed
from games.engine.moves import TURN_MOVES
from games.engine.narration import narrate
from unoserver.reading import Json


def transcript_lines(record: Json, names: list[str]) -> Iterator[str]:
    yield f"UNO game {record['game']}\n"
    yield from (f"Seat {seat}: {name}\n" for seat, name in enumerate(names))
    yield f"Commitment: {record['commitment']}\nSeed: {record['seed']}\n\n"
    moves, away = iter(record["moves"]), set[int]()
    move = next(moves, None)
    for event in record["events"]:
        line = narrate(unsealed(event, event["private"]), names)
        if move and move["seq"] == event["seq"]:
            line, move = line + _made_for_them(move, away), next(moves, None)
        if event["type"] in ("player_away", "player_back"):
            away ^= {event["seat"]}
        if event["type"] == "round_started":
            yield "\n"
        yield f"{event['seq']:>5}  {event['at']}  {line}\n"


def _made_for_them(move: Json, away: set[int]) -> str:
    """Mark a move that a seat's person did not make. A timeout's own sentence says so already."""
    if move["by"] == "system" and move["type"] in TURN_MOVES:
        return " (forced move)"
    return " (by a stand-in)" if move["by"] == "bot" and move["seat"] in away else ""
