"""A finished game as one JSON document."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from games.audit.chain import Link
from games.audit.receipts import PublicKey, Receipt
from games.engine.moves import Command
from games.engine.table import Table
from unoserver.reading import Json

FORMAT = "uno-game-record"
VERSION = 1


def recorded_move(seq: int, command: Command) -> Json:
    return {"seq": seq, **command.to_json()}


def recorded_event(link: Link) -> Json:
    return {"seq": link.seq, **link.public, "private": link.private, "hash": link.hash}


def heading(game_id: str, seed: bytes, created: Json, table: Table) -> Json:
    """Give a record's first fields. All of them follow from its moves and events."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": game_id,
        "rules_version": created["rules_version"],
        "rules": created["rules"],
        "commitment": created["commitment"],
        "seed": seed.hex(),
        "entropy": [seat.entropy for seat in table.seats],
    }


def whole(record: Json) -> Json:
    return {name: list(it) if isinstance(it, Iterator) else it for name, it in record.items()}


def lazy_record_of(
    seed: bytes,
    table: Table,
    names: Sequence[str | None],
    moves: Iterable[tuple[int, Command]],
    links: Iterable[Link],
    receipt: Receipt,
    key: PublicKey,
) -> Json:
    """Make a record whose moves and events are iterators, to be written out one by one."""
    links = iter(links)
    created = next(links)
    return {
        **heading(receipt.game, seed, created.public, table),
        "players": list(names),
        "moves": (recorded_move(seq, command) for seq, command in moves),
        "events": (recorded_event(link) for link in chain([created], links)),
        "receipt": receipt._asdict(),
        "key": key.to_json(),
    }
