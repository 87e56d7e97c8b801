"""Checking that a game's events are exactly those that its seed and its moves give."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain

from games.audit.chain import BEFORE_FIRST_EVENT, Chain, Head
from games.audit.record import recorded_event, recorded_move
from games.audit.replay import Replay
from games.audit.shuffle import commitment_to
from games.engine.game import Outcome
from games.engine.moves import read_command
from games.engine.table import Table
from unoserver.refusals import Refusal

_ABSENT = object()


class Discrepancy(Exception):
    """The first event that cannot be trusted, and why."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(f"seq {seq}: {reason}")
        self.seq, self.reason = seq, reason


def check_history(
    game_id: str, seed: bytes, moves: Iterable[object], events: Iterable[object]
) -> tuple[Table, Head]:
    """Replay a record's moves against its events, holding only one of each at a time."""
    events = iter(events)
    replay = _begin(game_id, seed, first := next(events, None))
    events = chain([first], events)
    hashes, head, table = Chain(game_id, seed), BEFORE_FIRST_EVENT, None
    for move in moves:
        outcome = _make(replay, move, head.seq + 1)
        for link in hashes.extend(head, outcome):
            _check_event(events, link.seq, recorded_event(link))
            table, head = outcome.table, link.head
    if table is None or next(events, _ABSENT) is not _ABSENT:
        raise Discrepancy(head.seq + 1, "No move made this event.")
    return table, head


def _begin(game_id: str, seed: bytes, created: object) -> Replay:
    if not isinstance(created, dict) or created.get("type") != "game_created":
        raise Discrepancy(0, "The first event must be game_created.")
    if created.get("commitment") != commitment_to(seed):
        raise Discrepancy(0, "The seed is not the one that the server committed to.")
    sealed = created.get("private")
    try:
        return Replay(game_id, seed, created, sealed if isinstance(sealed, dict) else {})
    except Refusal as refusal:
        raise Discrepancy(0, f"No such game can be made. {refusal.detail}") from None


def _make(replay: Replay, move: object, seq: int) -> Outcome:
    if not isinstance(move, dict) or move.get("seq") != seq:
        raise Discrepancy(seq, "The move that made this event is missing or out of place.")
    try:
        outcome = replay.next(read_command({k: v for k, v in move.items() if k != "seq"}))
    except Refusal as refusal:
        raise Discrepancy(seq, f"The move is illegal ({refusal.code}). {refusal.detail}") from None
    require_same(seq, "move", move, recorded_move(seq, outcome.command))
    return outcome


def _check_event(events: Iterator[object], seq: int, wanted: object) -> None:
    if (given := next(events, _ABSENT)) is _ABSENT:
        raise Discrepancy(seq, "This event is missing.")
    require_same(seq, "event", given, wanted)


def require_same(seq: int, path: str, given: object, wanted: object) -> None:
    """Raise `Discrepancy` unless the two are the same as JSON, where 1.0 is 1 but true is not."""
    if _written(given) == _written(wanted) or _is_same_as_floats(given, wanted):
        return
    if isinstance(given, dict) and isinstance(wanted, dict):
        for name in {**wanted, **given}:
            inner = f"{path}.{json.dumps(name)[1:-1][:40]}"
            require_same(seq, inner, given.get(name, _ABSENT), wanted.get(name, _ABSENT))
    said = f"{path} is {_written(given)[:80]}, but should be {_written(wanted)[:80]}."
    raise Discrepancy(seq, said)


def _is_same_as_floats(given: object, wanted: object) -> bool:
    if given != wanted:
        return False
    one, other = (json.loads(_written(it), parse_int=float) for it in (given, wanted))
    return _written(one) == _written(other)


def _written(value: object) -> str:
    return "absent" if value is _ABSENT else json.dumps(value, sort_keys=True)
