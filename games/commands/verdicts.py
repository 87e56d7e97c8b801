"""What `verify` found, in words: what was checked, and what was not."""

import json
from collections.abc import Iterator

from unoserver.reading import Json

_CHECKED = (
    "Checked: the seed's commitment, every shuffle, that every move was legal, that no timer "
    "fired early, every score and hash, the final event and its signature."
)
_NOT_PROVED = (
    "Not proved: the players' names, who made each move and when, and that the operator did not "
    "look at the hands."
)


def describe_one(verdict: Json) -> str:
    return "\n".join(_lines(verdict))


def closing_lines(valid: int, records: int) -> list[str]:
    lines = ["", _CHECKED, _NOT_PROVED] if valid else []
    if records > 1:
        lines.append(f"{valid} of {records} records are valid.")
    return lines


def _lines(verdict: Json) -> list[str]:
    game = verdict["game"] or "with no id"
    if not verdict["valid"]:
        # A forged record must not be able to send control codes to the terminal.
        reason = verdict["reason"].encode("ascii", "backslashreplace").decode()
        return [f"INVALID  game {game}", f"  At seq {verdict['seq']}: {reason}"]
    return [
        f"VALID  game {game} ({verdict['status']})",
        *(f"  {line}" for line in _who_could_choose(verdict)),
        "  Rounds {rounds}, moves {moves} ({timers} by timers), events {events}. "
        "Scores {scores}, winning seats {winners}.".format_map(verdict),
        f"  {_key(verdict)}",
        f"  {_receipts(verdict)}",
        f"  Names, unverified: {json.dumps(verdict['unverified_names'])}",
    ]


def _who_could_choose(verdict: Json) -> Iterator[str]:
    if not verdict["rounds"]:
        return
    deal = "the later deals" if verdict["practice"] else "the deal"
    if verdict["practice"]:
        yield "Practice game: its first round's cards were chosen."
    if not (seats := verdict["entropy_from"]):
        yield f"No seat added entropy, so the operator could have chosen {deal}."
    else:
        yield f"Seats that added entropy: {seats}. The operator alone could not choose {deal}."
    if verdict.get("kept_entropy_used"):
        yield "Entropy that was kept is in the deal, under the commitment that was kept with it."
    if verdict.get("kept_entropy_unused"):
        yield "Entropy that was kept is NOT in the deal: it came late, left, or was dropped."


def _key(verdict: Json) -> str:
    if verdict["key_given"]:
        return f"Signed by key {verdict['key_id']}, which was given with --keys."
    return (
        f"Signed by key {verdict['key_id']}, taken only from the record itself. "
        "Anyone can make a key, so pass --keys."
    )


def _receipts(verdict: Json) -> str:
    if not verdict["receipts"]:
        return "No kept receipt was given, so the operator could have rewritten the whole game."
    agree = f"Kept receipts that agree: {verdict['receipts']}."
    if unknown := verdict["receipts_by_unknown_keys"]:
        return f"{agree} Signatures not checked, for want of their key: {unknown}."
    return agree
