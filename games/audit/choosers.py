"""Who could have chosen a game's deal. `checker/choosers.mjs` gives the same answers."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypedDict

from unoserver.reading import Json


class KeptEntropy(NamedTuple):
    """What a player sent before the deal, and what they had seen of the game by then."""

    game: str
    commitment: str
    entropy: str
    # The other seats' entropy. If it was not kept, the record's order of events stands for it.
    earlier_entropy: tuple[str, ...] | None = None


class Chooser(TypedDict):
    # None for the operator alone. A seat needs the operator too, who knows the seed.
    seat: int | None
    # By trying seeds, or by trying entropy.
    how: Literal["seed", "entropy"]


def could_choose(record: Json, sent: Collection[KeptEntropy]) -> list[Chooser]:
    """List who could have chosen a valid record's deal, for someone who trusts only `sent`.

    With nothing to trust, every seat that added entropy is named, since their order is the
    operator's word.
    """
    if record["events"][-1]["type"] != "game_ended":
        return []
    if not any(record["entropy"]):
        return [Chooser(seat=None, how="seed")]
    harmless = {value for it in sent for value in _fixed_by(record, it)}
    return [
        Chooser(seat=seat, how="entropy")
        for seat, value in enumerate(record["entropy"])
        if value and value not in harmless
    ]


def _fixed_by(record: Json, sent: KeptEntropy) -> list[str]:
    """List the entropy that was picked with no knowledge of this player's, theirs included."""
    if sent.entropy not in record["entropy"]:
        return []
    if sent.earlier_entropy is not None:
        return [*sent.earlier_entropy, sent.entropy]
    added = [event["entropy"] for event in record["events"] if event["type"] == "entropy_added"]
    return added[: added.index(sent.entropy) + 1]
