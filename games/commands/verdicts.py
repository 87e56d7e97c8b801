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
_COMPLETE = "Complete: every entry of the log, from the file's first to its last, has its record."
_MAYBE_INCOMPLETE = "The log may hold other games, or other endings of these: --complete checks."
_SIGNATURES = {
    True: "The server signed it.",
    False: "Its signature is false, so it proves nothing.",
    None: "Its signature was not checked, for want of its key.",
}
_MOST_NAMED = 20
# By a chooser's `how`.
_WAYS_TO_CHOOSE = {
    "seed": "No seat added entropy, so the operator could have chosen {deal}.",
    "entropy": "The operator could have chosen {deal} together with {seats}, by trying entropy.",
    "withholding": "The promise of {seats} is not shown. Whoever kept it back, the seat or the "
    "operator, could pick between two deals.",
}


def describe_one(verdict: Json) -> str:
    return "\n".join(_lines(verdict))


def closing_lines(
    valid: int, records: int, found: Json, complete: bool, all_in_log: bool
) -> list[str]:
    lines = ["", _CHECKED, _NOT_PROVED] if valid else []
    if records > 1:
        lines.append(f"{valid} of {records} records are valid.")
    for receipt in found["receipts_with_no_record"]:
        kept = f"game {_printable(receipt['game'])}, for which a receipt of event {receipt['seq']}"
        lines.append(f"NO RECORD  of {kept} was kept. {_SIGNATURES[receipt['signed']]}")
    if entries := found["entries_with_no_record"]:
        more = f" and {len(entries) - _MOST_NAMED} more" if len(entries) > _MOST_NAMED else ""
        named = ", ".join(map(str, entries[:_MOST_NAMED]))
        lines.append(f"NO RECORD  of these entries of the log: {named}{more}.")
    if found["log_fault"]:
        lines.append(f"BROKEN  The log is not as it was signed: {found['log_fault']}.")
    if all_in_log:
        lines.append(_COMPLETE if complete else _MAYBE_INCOMPLETE)
    return lines


def _printable(text: str) -> str:
    """Keep a forged file from sending control codes to the terminal."""
    return text.encode("ascii", "backslashreplace").decode()


def _lines(verdict: Json) -> list[str]:
    game = verdict["game"] or "with no id"
    if not verdict["valid"]:
        reason = _printable(verdict["reason"])
        return [f"INVALID  game {game}", f"  At seq {verdict['seq']}: {reason}"]
    return [
        f"VALID  game {game} ({verdict['status']})",
        *(f"  {line}" for line in _who_could_choose(verdict)),
        "  Rounds {rounds}, moves {moves} ({timers} by timers), events {events}. "
        "Scores {scores}, winning seats {winners}.".format_map(verdict),
        f"  {_key(verdict)}",
        *(f"  {line}" for line in _what_pins_it(verdict)),
        f"  Names, unverified: {json.dumps(verdict['unverified_names'])}",
    ]


def _who_could_choose(verdict: Json) -> Iterator[str]:
    if not verdict["rounds"]:
        return
    deal = "the later deals" if verdict["practice"] else "the deal"
    if verdict["practice"]:
        yield "Practice game: its first round's cards were chosen."
    if seats := verdict["entropy_from"]:
        yield f"Seats that added entropy: {seats}. The operator alone could not choose {deal}."
    for how, sentence in _WAYS_TO_CHOOSE.items():
        if choosers := [f"seat {it['seat']}" for it in verdict["could_choose"] if it["how"] == how]:
            yield sentence.format(deal=deal, seats=" or ".join(choosers))
    if not verdict["could_choose"]:
        yield f"Nobody could choose {deal}, unless they knew the kept entropy beforehand."
    if verdict["kept_entropy_used"]:
        yield "Entropy that was kept is in the deal, under the commitment that was kept with it."
    if verdict["kept_entropy_unused"]:
        yield "Entropy that was kept is NOT in the deal: it came late, left, or was dropped."


def _key(verdict: Json) -> str:
    if verdict["key_given"]:
        return f"Signed by key {verdict['key_id']}, which was given with --keys."
    return (
        f"Signed by key {verdict['key_id']}, taken only from the record itself. "
        "Anyone can make a key, so pass --keys."
    )


def _what_pins_it(verdict: Json) -> Iterator[str]:
    covered, events = verdict["events_under_receipts"], verdict["events"]
    if covered:
        agree = f"Kept receipts that agree: {verdict['receipts']}."
        yield f"{agree} They cover {covered} of {events} events."
    if unknown := verdict["receipts_by_unknown_keys"]:
        yield f"Signatures of receipts not checked, for want of their key: {unknown}."
    if verdict["log_index"] is not None:
        yield f"Its ending is entry {verdict['log_index']} of the public log."
    elif not covered:
        yield "No kept receipt was given, so the operator could have rewritten the whole game."
    elif covered < events:
        yield "The operator could have rewritten the rest."
