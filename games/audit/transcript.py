"""A record as text for people to read, with every card shown."""

from games.audit.chain import unsealed
from games.engine.narration import narrate
from games.engine.reading import Json


def transcript(record: Json, names: list[str]) -> str:
    lines = [
        f"UNO game {record['game']}",
        *(f"Seat {seat}: {name}" for seat, name in enumerate(names)),
        f"Commitment: {record['commitment']}",
        f"Seed: {record['seed']}",
        "",
    ]
    for event in record["events"]:
        shown = unsealed(event, event["private"])
        if event["type"] == "round_started":
            lines.append("")
        lines.append(f"{event['seq']:>5}  {event['at']}  {narrate(shown, names)}")
    return "\n".join(lines) + "\n"
