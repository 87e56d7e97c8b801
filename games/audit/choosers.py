"""Who could have chosen a game's deal. `checker/choosers.mjs` gives the same answers."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypedDict

from unoserver.reading import Json


class KeptEntropy(NamedTuple):
    """What a player sent before the deal, and what they had seen of the game by then."""

    game: str
    commitment: str
    entropy: str | None
    # The other seats' entropy. If it was not kept, the record's order of events stands for it.
    earlier_entropy: tuple[str, ...] | None = None
    # The value behind their promise, and the `seq` of the receipt that they held on showing it.
    promised: str | None = None
    shown_after: int | None = None

    def is_used_in(self, record: Json) -> bool:
        """Say whether the deal has what they sent last."""
        shown = self.shown_after is not None
        return (self.promised if shown or not self.entropy else self.entropy) in record["entropy"]


class Chooser(TypedDict):
    # None for the operator alone. A seat needs the operator too, who knows the seed.
    seat: int | None
    # By trying seeds or entropy, or between two deals, by leaving a promise unshown.
    how: Literal["seed", "entropy", "withholding"]


def could_choose(record: Json, sent: Collection[KeptEntropy]) -> list[Chooser]:
    """List who could have chosen a valid record's deal, for someone who trusts only `sent`.

    With nothing to trust, every seat that added entropy is named, since their order is the
    operator's word.
    """
    if record["events"][-1]["type"] != "game_ended":
        return []
    withheld = [Chooser(seat=seat, how="withholding") for seat in _withholders(record)]
    if not any(record["entropy"]):
        return [Chooser(seat=None, how="seed"), *withheld]
    if any(_was_shown_after_the_close(record, it) for it in sent):
        return withheld
    harmless = {value for it in sent for value in _fixed_by(record, it)}
    unfixed = [seat for seat, it in enumerate(record["entropy"]) if it and it not in harmless]
    return [*(Chooser(seat=seat, how="entropy") for seat in unfixed), *withheld]


def _withholders(record: Json) -> list[int]:
    """List the seats, by their numbers from the deal on, whose promise was not shown."""
    unshown, is_closed = set[int](), False
    for event in record["events"]:
        is_closed |= event["type"] == "table_closed"
        if event["type"] == "entropy_promised":
            unshown.add(event["seat"])
        elif event["type"] == "player_left" or (event["type"] == "entropy_added" and is_closed):
            unshown.discard(event["seat"])
        elif event["type"] == "game_started":
            return [seat for seat, was in enumerate(event["kept_seats"]) if was in unshown]
    return []


def _was_shown_after_the_close(record: Json, sent: KeptEntropy) -> bool:
    """Say whether all else was fixed before the operator learned this player's promised entropy.

    A server that only claimed to have closed the table has its close after the player's receipt.
    """
    if sent.shown_after is None or sent.promised not in record["entropy"]:
        return False
    return any(it["type"] == "table_closed" for it in record["events"][: sent.shown_after + 1])


def _fixed_by(record: Json, sent: KeptEntropy) -> list[str]:
    """List the entropy that was picked with no knowledge of this player's, theirs included."""
    if not sent.entropy or sent.entropy not in record["entropy"]:
        return []
    if sent.earlier_entropy is not None:
        return [*sent.earlier_entropy, sent.entropy]
    added = [event["entropy"] for event in record["events"] if event["type"] == "entropy_added"]
    return added[: added.index(sent.entropy) + 1]
