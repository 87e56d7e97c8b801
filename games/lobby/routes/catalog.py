"""Every option and card, from which a client can draw its settings screen."""

from dataclasses import Field
from typing import Annotated, Literal, NotRequired, TypedDict

from games.bots.roster import BOTS
from games.engine import words
from games.engine.cards import COLOR_OF, FACES, CardReader
from games.engine.custom_cards import COUNTED_EFFECTS, EFFECTS
from games.engine.deck import WHAT_IT_DOES, deck_of, effect_of, points_of
from games.engine.presets import PRESETS
from games.engine.rules import DECKS, OPTIONS, Rules, read_new_rules
from games.engine.setup import MOST_SEATS
from games.seen.shapes import CardName, RuleChoicesJson, RulesJson
from games.simulation.lengths import GameLengthJson, lengths
from unoserver.reading import Integer, ListOf, Strictly, Word, one_of
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class OptionJson(TypedDict):
    name: Annotated[str, "The field of `rules`.", Strictly(one_of(OPTIONS))]
    title: str
    description: str
    kind: Literal["flag", "integer", "choice", "cards", "custom_cards"]
    house_rule: bool
    minimum: NotRequired[int]
    maximum: NotRequired[Annotated[int, "Of an integer, or of a list's length."]]
    choices: NotRequired[list[str]]
    choice_titles: NotRequired[Annotated[list[str], "What to call each of `choices`."]]


class PresetJson(TypedDict):
    name: Annotated[str, "For `preset` in a new game.", Strictly(one_of(PRESETS))]
    title: str
    description: str
    rules: Annotated[RuleChoicesJson, "What it changes."]


class CardJson(TypedDict):
    card: CardName
    color: words.Color | None
    points: int
    description: str
    copies: Annotated[dict[str, int], "By deck, with no Blank written on."]


class EffectJson(TypedDict):
    name: Annotated[str, "For `effect` in `custom_cards`.", Strictly(one_of(EFFECTS))]
    description: str
    takes_count: bool


class CatalogJson(TypedDict):
    defaults: RulesJson
    options: list[OptionJson]
    presets: list[PresetJson]
    cards: list[CardJson]
    effects: list[EffectJson]
    bots: list[Annotated[str, Strictly(one_of(BOTS))]]
    most_seats: int
    lengths: Annotated[list[GameLengthJson], "From which to say how long a game will take."]


def _option(option: Field[object]) -> OptionJson:
    described: OptionJson = {
        "name": option.name,
        "title": option.metadata["title"],
        "description": option.metadata["about"],
        "house_rule": option.metadata["house_rule"],
        "kind": "flag",
    }
    match option.metadata["read"]:
        case Integer(low, high):
            return {**described, "kind": "integer", "minimum": low, "maximum": high}
        case Word(choices):
            titles = option.metadata["choice_titles"]
            return {
                **described,
                "kind": "choice",
                "choices": list(choices),
                "choice_titles": titles,
            }
        case ListOf(CardReader(), most):
            return {**described, "kind": "cards", "maximum": most}
        case ListOf(_, most):
            return {**described, "kind": "custom_cards", "maximum": most}
    return described


def _cards() -> list[CardJson]:
    decks = {name: deck_of(Rules(deck=name)) for name in DECKS}
    return [
        {
            "card": card,
            "color": COLOR_OF.get(card),
            "points": points_of(card, Rules()),
            "description": _describe(card),
            "copies": {name: deck.count(card) for name, deck in decks.items()},
        }
        for card in FACES
    ]


def _describe(card: str) -> str:
    effect = effect_of(card, Rules())
    does = WHAT_IT_DOES[effect.name].format(count=effect.cards)
    fits = "Goes on its color, or its number or word." if card in COLOR_OF else "Names the color."
    return f"{fits} {'It does what is written on it.' if 'custom' in card else does}".strip()


@Route("GET rules", "games", {200: CatalogJson}, signed_in=False)
def describe_rules(request: Request) -> CatalogJson:
    """Describe every option, preset, card and bot."""
    return {
        "defaults": read_new_rules({}).to_json(),
        "options": [_option(option) for option in OPTIONS.values()],
        "presets": [
            {"name": name, "title": title, "description": about, "rules": options}
            for name, (title, about, options) in PRESETS.items()
        ],
        "cards": _cards(),
        "effects": [
            {
                "name": name,
                "description": WHAT_IT_DOES[name].format(count="`count`"),
                "takes_count": name in COUNTED_EFFECTS,
            }
            for name in EFFECTS
        ],
        "bots": list(BOTS),
        "most_seats": MOST_SEATS,
        "lengths": lengths(),
    }
