"""A record as text for people to read, with every card shown."""

from collections.abc import Iterator, Sequence

from games.audit.chain import unsealed
from games.engine.moves import TURN_MOVES
from games.engine.narration import narrate
from games.engine.standings import Result
from unoserver.reading import Json


def transcript_lines(record: Json, names: list[str], results: Sequence[Result]) -> Iterator[str]:
    yield f"UNO game {record['game']}\n"
    yield from (f"Seat {seat}: {name}\n" for seat, name in enumerate(names))
    yield f"Commitment: {record['commitment']}\nSeed: {record['seed']}\n\n"
    moves, away = iter(record["moves"]), set[int]()
    move = next(moves, None)
    for event in record["events"]:
        shown = unsealed(event, event["private"])
        if event["type"] == "game_ended":
            line = _ending(shown, names, results)
        else:
            line = narrate(shown, names, record["rules"]["scoring"])
        if move and move["seq"] == event["seq"]:
            line, move = line + _made_for_them(move, away), next(moves, None)
        if event["type"] in ("player_away", "player_back"):
            away ^= {event["seat"]}
        if event["type"] == "round_started":
            yield "\n"
        yield f"{event['seq']:>5}  {event['at']}  {line}\n"
    yield "\n" if results else ""
    for result, name in sorted(zip(results, names, strict=False), key=lambda it: it[0].place):
        yield f"Place {result.place}: {name}, {result.outcome}{_rating_change(result)}\n"


def _ending(event: Json, names: list[str], results: Sequence[Result]) -> str:
    """Tell of the game's end. Its event names a seat among the winners even if a stand-in won."""
    stood_in = [it for it in event["winners"] if results and results[it].outcome != "won"]
    line = narrate(
        {**event, "winners": [it for it in event["winners"] if it not in stood_in]}, names
    )
    return line + "".join(f" A stand-in came first for {names[it]}." for it in stood_in)


def _rating_change(result: Result) -> str:
    if result.rating_after is None:
        return ""
    return f", rating {result.rating_before:.1f} to {result.rating_after:.1f}"


def _made_for_them(move: Json, away: set[int]) -> str:
    """Mark a move that a seat's person did not make. A timeout's own sentence says so already."""
    if move["by"] == "system" and move["type"] in TURN_MOVES:
        return " (forced move)"
    return " (by a stand-in)" if move["by"] == "bot" and move["seat"] in away else ""
