"""The options, presets and cards."""

from rest_framework import serializers

from games.api.schema.fields import card, integer, many, text, word
from games.api.schema.game import RulesSerializer
from games.api.schema.requests import RuleChoicesSerializer
from games.engine.cards import COLORS


class OptionSerializer(serializers.Serializer):
    name = text("The field of `rules`.")
    title = text()
    description = text()
    kind = word(["flag", "integer", "choice", "cards", "custom_cards"])
    house_rule = serializers.BooleanField()
    minimum = integer(required=False)
    maximum = integer("Of an integer, or of a list's length.", required=False)
    choices = many(text(), required=False)
    choice_titles = many(text(), "What to call each of `choices`.", required=False)


class PresetSerializer(serializers.Serializer):
    name = text("For `preset` in a new game.")
    title = text()
    description = text()
    rules = RuleChoicesSerializer(help_text="What it changes.")


class CardSerializer(serializers.Serializer):
    card = card()
    color = word(COLORS, allow_null=True)
    points = integer()
    description = text()
    copies = serializers.DictField(child=integer(), help_text="By deck, with no Blank written on.")


class EffectSerializer(serializers.Serializer):
    name = text("For `effect` in `custom_cards`.")
    description = text()
    takes_count = serializers.BooleanField()


class CatalogSerializer(serializers.Serializer):
    defaults = RulesSerializer()
    options = many(OptionSerializer())
    presets = many(PresetSerializer())
    cards = many(CardSerializer())
    effects = many(EffectSerializer())
    bots = many(text())
    most_seats = integer()
