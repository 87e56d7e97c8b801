"""Every option and card, from which a client can draw its settings screen."""

from dataclasses import Field

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.schema.catalog import CatalogSerializer
from games.api.titles import CHOICE_TITLES, option_title
from games.bots.roster import BOTS
from games.engine import reading
from games.engine.cards import COLOR_OF, FACES
from games.engine.custom_cards import COUNTED_EFFECTS, EFFECTS
from games.engine.deck import WHAT_IT_DOES, deck_of, effect_of, points_of
from games.engine.presets import PRESETS
from games.engine.reading import Json
from games.engine.rules import DECKS, HOUSE_RULES, OPTIONS, Rules, read_new_rules
from games.engine.setup import MOST_SEATS
from unoserver.rest.schema import operation


def _option(option: Field[object]) -> Json:
    described = {
        "name": option.name,
        "title": option_title(option.name),
        "description": option.metadata["about"],
        "house_rule": option.name in HOUSE_RULES,
    }
    match option.metadata["read"]:
        case reading.Integer(low, high):
            return {**described, "kind": "integer", "minimum": low, "maximum": high}
        case reading.Word(choices):
            titles = [CHOICE_TITLES[option.name][choice] for choice in choices]
            return {**described, "kind": "choice", "choices": choices, "choice_titles": titles}
        case reading.ListOf(read_item, most):
            kind = "cards" if read_item is reading.read_card else "custom_cards"
            return {**described, "kind": kind, "maximum": most}
    return {**described, "kind": "flag"}


def _cards() -> list[Json]:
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


class CatalogView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "describeRules",
        "Describe every option, preset, card and bot",
        tag="games",
        answers={200: CatalogSerializer},
        signed_in=False,
    )
    def get(self, request: Request) -> Response:
        return Response(
            {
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
            }
        )
