"""Verifying one record. It needs no database, no network and no settings."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from games.audit.chain import Head
from games.audit.choosers import Chooser, KeptEntropy, could_choose
from games.audit.files import Unreadable
from games.audit.history import Discrepancy, check_history, require_same
from games.audit.log.tree import entry_of
from games.audit.receipts import PublicKey, Receipt, read_key, read_receipt
from games.audit.record import FORMAT, VERSION, heading
from games.audit.shuffle import SEED_BYTES
from games.engine import versions
from games.engine.table import Table
from unoserver.reading import Hex, Json
from unoserver.refusals import Invalid

_GAME_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_BODY = ("players", "moves", "events", "receipt", "key")


# It gives an entry's index in the public log, or None if it is not there.
FindInLog = Callable[[bytes], int | None]


@dataclass(frozen=True)
class Verified:
    game: str
    status: str
    practice: bool
    rounds: int
    moves: int
    timers: int
    events: int
    scores: list[int]
    winners: list[int]
    entropy_from: list[int]
    could_choose: list[Chooser]
    key_id: str
    key_given: bool
    receipts: int
    receipts_by_unknown_keys: int
    events_under_receipts: int
    log_index: int | None
    unverified_names: list[str | None]
    kept_entropy_used: int
    kept_entropy_unused: int


def game_id_of(record: Any) -> str | None:
    """Give a record's game id, or None if malformed. Raise `Unreadable` if it cannot be judged."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise Unreadable(f'it is JSON, but not a game record: "format" is not "{FORMAT}"')
    if record.get("version") is True or record.get("version") != VERSION:
        raise Unreadable(f"its format version is not {VERSION}; a later release may read it")
    game_id = record.get("game")
    return game_id if isinstance(game_id, str) and _GAME_ID.fullmatch(game_id) else None


def verify(
    record: Any,
    keys: Collection[PublicKey] | None = None,
    kept: Sequence[Receipt] = (),
    sent: Collection[KeptEntropy] = (),
    find_in_log: FindInLog | None = None,
) -> Verified:
    """Check a record, and raise `Discrepancy` at the first event that cannot be trusted.

    `keys` are the server's published ones, `kept` are players' receipts, and `sent` their entropy.
    """
    game_id, table, head = _check_play(record)
    key = _check_signature(record, game_id, head, keys)
    known = {known.key_id: known for known in (key, *(keys or ()))}
    kept = sorted((it for it in kept if it.game == game_id), key=lambda receipt: receipt.seq)
    for receipt in kept:
        _check_kept(receipt, record["events"], known.get(receipt.key_id))
    sent = {it for it in sent if it.game == game_id}
    if any(it.commitment != record["commitment"] for it in sent):
        raise Discrepancy(0, "The commitment is not the one that a player saw before the deal.")
    log_index = None
    if find_in_log and table.round:
        log_index = find_in_log(entry_of(game_id, head.seq, record["receipt"]["head"]))
        if log_index is None:
            raise Discrepancy(
                head.seq, "This ending is not in the log: it was changed or left out."
            )
    used = sum(it.is_used_in(record) for it in sent)
    return Verified(
        game=game_id,
        status=table.status,
        practice=table.practice,
        rounds=table.round,
        moves=len(record["moves"]),
        timers=sum(move["by"] == "timer" for move in record["moves"]),
        events=head.seq + 1,
        scores=[seat.score for seat in table.seats],
        winners=list(table.winners),
        entropy_from=[number for number, seat in enumerate(table.seats) if seat.entropy],
        could_choose=could_choose(record, sent),
        key_id=key.key_id,
        key_given=keys is not None,
        receipts=len(kept),
        receipts_by_unknown_keys=sum(receipt.key_id not in known for receipt in kept),
        events_under_receipts=kept[-1].seq + 1 if kept else 0,
        log_index=log_index,
        unverified_names=record["players"],
        kept_entropy_used=used,
        kept_entropy_unused=len(sent) - used,
    )


def _check_play(record: Any) -> tuple[str, Table, Head]:
    game_id = game_id_of(record)
    if missing := [it for it in ("game", "seed", "players", "moves", "events") if it not in record]:
        raise Discrepancy(0, f"The record has no {' and no '.join(missing)}.")
    if game_id is None:
        raise Discrepancy(0, "game: Must be a UUID in lower case.")
    try:
        seed = bytes.fromhex(Hex(SEED_BYTES)(record.get("seed"), "seed"))
    except Invalid as invalid:
        raise Discrepancy(0, invalid.detail) from None
    moves, events, names = record.get("moves"), record.get("events"), record.get("players")
    if not (isinstance(moves, list) and isinstance(events, list) and isinstance(names, list)):
        raise Discrepancy(0, "moves, events and players must be lists.")
    _check_rules_version(record, events)

    table, head = check_history(game_id, seed, moves, events)
    if not table.over:
        raise Discrepancy(head.seq + 1, "The record stops before the game's final event.")
    given = {name: value for name, value in record.items() if name not in _BODY}
    require_same(0, "record", given, heading(game_id, seed, events[0], table))
    if len(names) != len(table.seats) or not all(isinstance(it, str | None) for it in names):
        raise Discrepancy(0, "players must have a name, or null, for each seat.")
    for number, (name, seat) in enumerate(zip(names, table.seats, strict=True)):
        if name is not None and (seat.bot or seat.state == "open"):
            holder = "a bot's" if seat.bot else "empty"
            raise Discrepancy(0, f"players gives seat {number} a name, but it is {holder}.")
    return game_id, table, head


def _check_rules_version(record: Json, events: list[Any]) -> None:
    version = record.get("rules_version")
    agreed = events and isinstance(events[0], dict) and events[0].get("rules_version") == version
    if agreed and isinstance(version, int | float) and version > versions.RULES_VERSION:
        raise Unreadable("it was played under later rules than this release knows")


def _check_signature(
    record: Json, game_id: str, head: Head, keys: Collection[PublicKey] | None
) -> PublicKey:
    try:
        key = read_key(record.get("key"), "key")
        receipt = read_receipt(record.get("receipt"), "receipt")
    except Invalid as invalid:
        raise Discrepancy(head.seq, invalid.detail) from None
    wanted = Receipt(game_id, head.seq, head.hash or "", key.key_id, receipt.signature)
    require_same(head.seq, "key", record["key"], key.to_json())
    require_same(head.seq, "receipt", record["receipt"], wanted._asdict())
    if not receipt.is_signed_by(key):
        raise Discrepancy(head.seq, "The final receipt's signature is false.")
    if keys is not None and key not in keys:
        raise Discrepancy(
            head.seq, f"It is signed by key {key.key_id}, which is not one of those given."
        )
    return key


def _check_kept(receipt: Receipt, events: list[Json], key: PublicKey | None) -> None:
    if key and not receipt.is_signed_by(key):
        raise Discrepancy(
            receipt.seq, "The kept receipt's signature is false, so it proves nothing."
        )
    if receipt.seq >= len(events):
        raise Discrepancy(
            len(events), f"A kept receipt shows that the game went on to {receipt.seq}."
        )
    if events[receipt.seq]["hash"] != receipt.head:
        raise Discrepancy(
            receipt.seq, "A kept receipt has another hash: the game was rewritten by here."
        )
