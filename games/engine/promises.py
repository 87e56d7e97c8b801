"""Entropy that is promised by its hash, and shown only once nothing else can change.

A table with a promise *closes* where it would have dealt. It deals when every promise is shown, or
when its time is up. So whoever adds entropy last cannot try values against the others'.
"""

import hashlib

from games.engine.errors import EntropyNotPromised, GameAlreadyStarted
from games.engine.moves import Command, Move
from games.engine.step import Step
from games.engine.table import SECOND, Table
from unoserver.refusals import NotAllowed

# How long a closed table waits for promises to be shown, and a full one for them to be made.
WAIT = 3 * SECOND


def promise_of(entropy: str) -> str:
    """Hash entropy as `H("promise", entropy)`, of the record's format."""
    return hashlib.sha256(f'["uno/v1/promise","{entropy}"]'.encode()).hexdigest()


def check(table: Table, command: Command) -> None:
    """Refuse a move before the deal that promises, or a table's closing, rule out."""
    move = command.move
    if move.entropy_hash and not table.rules.follows("entropy_can_be_promised"):
        raise NotAllowed("This game's version of the rules takes no promise. Send `entropy`.")
    promised = table.seats[command.seat].entropy_hash
    if table.deals_at and move.type == "add_entropy" and promised:
        if promise_of(move.entropy or "") != promised:
            raise EntropyNotPromised
    elif table.deals_at or (
        table.closes_at and move.type not in ("add_entropy", "promise_entropy")
    ):
        raise GameAlreadyStarted("The table has closed, and the cards are about to be dealt.")


def note(step: Step, seat: int, move: Move) -> None:
    """Take the promise that a move carries, if any. It replaces the seat's earlier one."""
    if move.entropy_hash:
        step.table.seats[seat].entropy_hash = move.entropy_hash
        step.tell("entropy_promised", seat=seat, entropy_hash=move.entropy_hash)


def unshown(table: Table) -> list[int]:
    return [seat for seat in table.people if table.seats[seat].entropy_hash]
