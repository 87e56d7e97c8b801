"""A game's options. Each is declared once, with its default, its range and its meaning."""

from dataclasses import dataclass, field, fields
from typing import Any

from games.engine.cards import CUSTOM, Cards
from games.engine.custom_cards import CustomCard, read_custom_card
from games.engine.errors import Invalid
from games.engine.presets import PRESETS
from games.engine.reading import (
    Integer,
    Json,
    ListOf,
    Reader,
    Word,
    read_card,
    read_flag,
    read_object,
)

# Published in event 0. A game is replayed under the version that it began with.
RULES_VERSION = 1

DECKS = ("swap", "shuffle", "blanks", "classic")
HOUSE_RULES = (
    *("stacking", "seven_o", "jump_in", "draw_until_playable", "must_play_drawn"),
    *("no_bluffing", "partners"),
)

DAY = 24 * 60 * 60
_PENALTY_WINDOW_SECONDS = 10

read_cards = ListOf(read_card, most=112)


def _option(default: object, read: Reader[object], about: str) -> Any:
    return field(default=default, metadata={"read": read, "about": about})


@dataclass(frozen=True)
class Rules:
    deck: str = _option(
        "swap",
        Word(DECKS),
        "What is added to the 108 classic cards.",
    )
    custom_cards: tuple[CustomCard, ...] = _option(
        (),
        ListOf(read_custom_card, most=len(CUSTOM)),
        "What is written on the Customizable or Blank cards, in their order.",
    )
    remove_cards: Cards = _option((), read_cards, "Cards taken out of the deck.")
    scoring: str = _option(
        "winner",
        Word(("winner", "lowest")),
        "Whether a round's winner scores the other hands, or everyone adds their own.",
    )
    target_score: int = _option(500, Integer(1, 5000), "The total that ends the game.")
    max_rounds: int | None = _option(
        None, Integer(1, 1000), "The game also ends after this many rounds."
    )
    hand_size: int = _option(7, Integer(1, 15), "Cards dealt to each player.")
    turn_seconds: int = _option(
        3 * DAY, Integer(1, 14 * DAY), "Time for a turn, before the server moves for the player."
    )
    uno_penalty: int = _option(4, Integer(0, 10), "Cards drawn for a missed UNO.")
    uno_window_seconds: int = _option(
        3 * DAY,
        Integer(1, 14 * DAY),
        "How long a missed UNO stays open. By default `turn_seconds`, and at most 10 under "
        "`penalty`.",
    )
    uno_timeout: str = _option(
        "safe", Word(("safe", "penalty")), "What happens when the UNO window runs out."
    )
    uno_grace_seconds: int = _option(
        0, Integer(0, 14 * DAY), "A catch this soon after the play is refused."
    )
    two_player_reverse_skips: bool = _option(
        True, read_flag, "With two players left, a Reverse also acts as a Skip."
    )
    absence: str = _option(
        "wait",
        Word(("bot", "resign", "wait")),
        "After three timeouts in a row a bot plays the seat, or it resigns, or play goes on by "
        "timeouts.",
    )
    vacations: bool = _option(False, read_flag, "A player's vacation stops their clock.")
    expiry_seconds: int | None = _option(
        None, Integer(1, 30 * DAY), "A game that has not started by then is cancelled."
    )

    stacking: str = _option(
        "none",
        Word(("none", "same", "any")),
        "A draw card may be answered with another, which passes them both on.",
    )
    seven_o: bool = _option(False, read_flag, "A 7 swaps hands, and a 0 passes every hand on.")
    jump_in: bool = _option(False, read_flag, "The top card's twin may be played out of turn.")
    draw_until_playable: bool = _option(False, read_flag, "A draw goes on until a card fits.")
    must_play_drawn: bool = _option(False, read_flag, "A playable drawn card cannot be kept.")
    no_bluffing: bool = _option(False, read_flag, "A dishonest Wild Draw Four is refused.")
    partners: bool = _option(False, read_flag, "Opposite seats play and score as a pair.")

    @property
    def official(self) -> bool:
        """A printed deck, with no house rule."""
        changes = (*HOUSE_RULES, "custom_cards", "remove_cards")
        return all(getattr(self, name) == OPTIONS[name].default for name in changes)

    def partner_of(self, seat: int, seats: int) -> int | None:
        return (seat + seats // 2) % seats if self.partners else None

    def seats_suit(self, seats: int) -> bool:
        return seats >= 4 and seats % 2 == 0 if self.partners else seats >= 2

    def to_json(self) -> Json:
        return {
            **vars(self),
            "custom_cards": [card.to_json() for card in self.custom_cards],
            "remove_cards": list(self.remove_cards),
        }


OPTIONS = {option.name: option for option in fields(Rules)}
_READERS = {name: option.metadata["read"] for name, option in OPTIONS.items()}

# A stored game that lacks an option has it off, so a new game's defaults are kept apart.
_NEW_GAME_DEFAULTS = {"absence": "bot", "expiry_seconds": 14 * DAY}


def read_new_rules(value: object, preset: str = "official") -> Rules:
    given = read_object(value, "rules", _READERS)
    return _rules_of({**_NEW_GAME_DEFAULTS, **PRESETS[preset].options, **given}, "rules")


def read_rules(value: object, path: str = "rules") -> Rules:
    return _rules_of(read_object(value, path, _READERS), path)


def _rules_of(given: Json, path: str) -> Rules:
    window = given.get("turn_seconds", Rules.turn_seconds)
    if given.get("uno_timeout") == "penalty":
        window = min(window, _PENALTY_WINDOW_SECONDS)
    rules = Rules(**{"uno_window_seconds": window, **given})
    if rules.partners and rules.scoring == "lowest":
        raise Invalid(f"{path}.partners", "Partners score as a pair, so scoring cannot be lowest.")
    _check_times(rules, path)
    _check_custom_cards(rules, f"{path}.custom_cards")
    return rules


def _check_times(rules: Rules, path: str) -> None:
    if rules.uno_window_seconds > rules.turn_seconds:
        raise Invalid(
            f"{path}.uno_window_seconds", f"Cannot be more than turn_seconds, {rules.turn_seconds}."
        )
    if rules.uno_grace_seconds >= rules.uno_window_seconds:
        raise Invalid(
            f"{path}.uno_grace_seconds",
            f"Must be less than uno_window_seconds, {rules.uno_window_seconds}.",
        )


def _check_custom_cards(rules: Rules, path: str) -> None:
    written = rules.custom_cards
    if rules.deck == "blanks":
        if not written or not all(card.effect or card.copy_of for card in written):
            raise Invalid(path, "The blanks deck needs one to four, each with `effect` or `as`.")
    elif rules.deck == "classic" and written:
        raise Invalid(path, "The classic deck has no card to write on.")
    elif len(written) > 3:
        raise Invalid(path, f"The {rules.deck} deck has only three Customizable cards.")
    elif any(card.copy_of for card in written):
        raise Invalid(path, "`as` writes on a Blank, so it needs the blanks deck.")
