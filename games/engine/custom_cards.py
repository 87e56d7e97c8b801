"""What players write on a Customizable or Blank card."""

from dataclasses import dataclass

from games.engine.cards import CUSTOM, Card, read_card
from unoserver.reading import Integer, Json, Readers, Refined, Shape, Text, Word
from unoserver.refusals import Invalid

EFFECTS = (
    "extra_turn",
    "next_draws_until_color",
    "next_draws",
    "others_draw",
    "skip_next",
    "reverse",
)
COUNTED_EFFECTS = ("next_draws", "others_draw")

CUSTOM_CARD_FIELDS: Readers = {
    "name": Text(60),
    "effect": Word(EFFECTS),
    "count": Integer(1, 10),
    "points": Integer(0, 500),
    "as": read_card,
}


@dataclass(frozen=True)
class CustomCard:
    name: str | None = None
    effect: str | None = None
    count: int | None = None
    points: int | None = None
    copy_of: Card | None = None

    def to_json(self) -> Json:
        written = (self.name, self.effect, self.count, self.points, self.copy_of)
        pairs = zip(CUSTOM_CARD_FIELDS, written, strict=True)
        return {name: value for name, value in pairs if value is not None}


def _card_of(given: Json, path: str) -> CustomCard:
    copy_of = given.pop("as", None)
    if copy_of in CUSTOM:
        raise Invalid(f"{path}.as", "A Blank can only copy a printed card.")
    if copy_of and given.keys() - {"name"}:
        raise Invalid(path, "A Blank that copies a card has no effect, count or points of its own.")
    if given.get("effect") in COUNTED_EFFECTS:
        given.setdefault("count", 1)
    return CustomCard(copy_of=copy_of, **given)


_WRITING = Shape(
    "CustomCard",
    CUSTOM_CARD_FIELDS,
    about="A wild with an `effect`, or under the `blanks` deck one more copy of the card in `as`.",
)
read_custom_card = Refined(_WRITING, _card_of)
