"""A record as text for people to read, with every card shown."""

from collections.abc import Iterator

from games.audit.chain import unsealed
from games.engine.narration import narrate
from games.engine.reading import Json


def transcript(record: Json, names: list[str]) -> str:
    return "".join(transcript_lines(record, names))


def transcript_lines(record: Json, names: list[str]) -> Iterator[str]:
    yield f"UNO game {record['game']}\n"
    yield from (f"Seat {seat}: {name}\n" for seat, name in enumerate(names))
    yield f"Commitment: {record['commitment']}\nSeed: {record['seed']}\n\n"
    for event in record["events"]:
        shown = unsealed(event, event["private"])
        if event["type"] == "round_started":
            yield "\n"
        yield f"{event['seq']:>5}  {event['at']}  {narrate(shown, names)}\n"
