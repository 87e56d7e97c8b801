"""A game's options. Each is declared once, with its default, range, title and meaning."""

from dataclasses import dataclass, field, fields
from functools import partial

from games.engine import versions
from games.engine.cards import CUSTOM, Cards, read_card
from games.engine.custom_cards import CustomCard, read_custom_card
from games.engine.options import option
from games.engine.presets import PRESETS
from unoserver.reading import Flag, Integer, Json, ListOf, Readers, read_object
from unoserver.refusals import Invalid

HIGHEST_TARGET = 5000
DAY = 24 * 60 * 60
_PENALTY_WINDOW_SECONDS = 10

read_cards = ListOf(read_card, most=112)

_house_rule = partial(option, False, Flag(), house_rule=True)


@dataclass(frozen=True)
class Rules:
    deck: str = option(
        "swap",
        {
            "swap": "With Swap Hands",
            "shuffle": "With Shuffle Hands",
            "blanks": "With Blank cards",
            "classic": "The classic 108 cards",
        },
        "Deck",
        "What is added to the 108 classic cards.",
    )
    custom_cards: tuple[CustomCard, ...] = option(
        (),
        ListOf(read_custom_card, most=len(CUSTOM)),
        "Custom cards",
        "What is written on the Customizable or Blank cards, in their order.",
    )
    remove_cards: Cards = option((), read_cards, "Remove cards", "Cards taken out of the deck.")
    scoring: str = option(
        "winner",
        {"winner": "The winner scores", "lowest": "The lowest total wins"},
        "Scoring",
        "Whether a round's winner scores the other hands, or everyone adds their own.",
    )
    target_score: int = option(
        500, Integer(1, HIGHEST_TARGET), "Target score", "The total that ends the game."
    )
    max_rounds: int | None = option(
        None, Integer(1, 1000), "Most rounds", "The game also ends after this many rounds."
    )
    hand_size: int = option(7, Integer(1, 15), "Hand size", "Cards dealt to each player.")
    turn_seconds: int = option(
        3 * DAY,
        Integer(1, 14 * DAY),
        "Turn seconds",
        "Time for a turn, before the server moves for the player.",
    )
    uno_penalty: int = option(4, Integer(0, 10), "UNO penalty", "Cards drawn for a missed UNO.")
    uno_window_seconds: int = option(
        3 * DAY,
        Integer(1, 14 * DAY),
        "UNO window seconds",
        "How long a missed UNO stays open. By default `turn_seconds`, and at most 10 under "
        "`penalty`.",
    )
    uno_timeout: str = option(
        "safe",
        {"safe": "The player is safe", "penalty": "The player draws the penalty"},
        "UNO timeout",
        "What happens when the UNO window runs out.",
    )
    uno_grace_seconds: int = option(
        0, Integer(0, 14 * DAY), "UNO grace seconds", "A catch this soon after the play is refused."
    )
    two_player_reverse_skips: bool = option(
        True,
        Flag(),
        "Reverse skips with two",
        "With two players left, a Reverse also acts as a Skip.",
    )
    absence: str = option(
        "wait",
        {"bot": "A bot takes over", "resign": "The seat resigns", "wait": "Timeouts go on"},
        "Absence",
        "After three timeouts in a row a bot plays the seat, or it resigns, or play goes on by "
        "timeouts.",
    )
    vacations: bool = option(False, Flag(), "Vacations", "A player's vacation stops their clock.")
    expiry_seconds: int | None = option(
        None,
        Integer(1, 30 * DAY),
        "Expiry seconds",
        "A game that has not started by then is cancelled.",
    )

    stacking: str = option(
        "none",
        {"none": "None", "same": "Like on like", "any": "Also +4 on +2"},
        "Stacking",
        "A draw card may be answered with another, which passes them both on.",
        house_rule=True,
    )
    seven_o: bool = _house_rule("Seven-O", "A 7 swaps hands, and a 0 passes every hand on.")
    jump_in: bool = _house_rule("Jump-in", "The top card's twin may be played out of turn.")
    draw_until_playable: bool = _house_rule(
        "Draw until playable", "A draw goes on until a card fits."
    )
    must_play_drawn: bool = _house_rule(
        "Play what you draw", "A playable drawn card cannot be kept."
    )
    no_bluffing: bool = _house_rule("No bluffing", "A dishonest Wild Draw Four is refused.")
    partners: bool = _house_rule("Partners", "Opposite seats play and score as a pair.")

    time_limit_seconds: int | None = option(
        None,
        Integer(1, 365 * DAY),
        "Time limit seconds",
        "This long after the deal, the hand with the fewest points wins the round, and the game "
        "ends.",
        added_later=True,
    )

    # Not an option: the server sets it when the game is made, and event 0 publishes it.
    version: int = field(default=1, kw_only=True)

    def follows(self, ruling: versions.Ruling) -> bool:
        return self.version >= versions.SINCE[ruling]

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
            **{name: getattr(self, name) for name in OPTIONS},
            "custom_cards": [card.to_json() for card in self.custom_cards],
            "remove_cards": list(self.remove_cards),
        }

    def as_recorded(self) -> Json:
        """Give the options as they are stored and hashed: without later ones that are off."""
        return {
            name: value
            for name, value in self.to_json().items()
            if not OPTIONS[name].metadata["added_later"]
            or getattr(self, name) != OPTIONS[name].default
        }


OPTIONS = {it.name: it for it in fields(Rules) if it.metadata}
RULE_FIELDS: Readers = {name: it.metadata["read"] for name, it in OPTIONS.items()}
HOUSE_RULES = tuple(name for name, it in OPTIONS.items() if it.metadata["house_rule"])
DECKS: tuple[str, ...] = OPTIONS["deck"].metadata["read"].choices

# A stored game that lacks an option has it off, so a new game's defaults are kept apart.
_NEW_GAME_DEFAULTS = {"absence": "bot", "expiry_seconds": 14 * DAY}


def read_new_rules(value: object, preset: str = "official") -> Rules:
    given = read_object(value, "rules", RULE_FIELDS)
    return _rules_of({**_NEW_GAME_DEFAULTS, **PRESETS[preset].options, **given}, "rules")


def read_rules(value: object, path: str = "rules") -> Rules:
    return _rules_of(read_object(value, path, RULE_FIELDS), path)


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
