"""Why the rules refuse something: one class for each stable code."""

from unoserver.refusals import Refusal


class GameNotActive(Refusal):
    code = "game_not_active"
    detail = "This game is not being played."


class GameAlreadyStarted(Refusal):
    code = "game_already_started"
    detail = "The cards have already been dealt."


class GameFull(Refusal):
    code = "game_full"
    detail = "Every seat is taken."


class NotEnoughPlayers(Refusal):
    code = "not_enough_players"
    detail = "A game needs at least two players."


class EntropyAlreadyAdded(Refusal):
    code = "entropy_already_added"
    detail = "You have already added your entropy to this game."


class EntropyNotPromised(Refusal):
    code = "entropy_not_promised"
    detail = "The table has closed, and takes only the entropy that you promised."


class NotYourTurn(Refusal):
    code = "not_your_turn"
    detail = "It is not your turn."


class WrongPhase(Refusal):
    code = "wrong_phase"
    detail = "That move cannot be made now."


class CardNotInHand(Refusal):
    code = "card_not_in_hand"
    detail = "You do not hold that card."


class OnlyDrawnCard(Refusal):
    code = "only_drawn_card"
    detail = "After drawing, you may play only the card that you drew."


class CardDoesNotMatch(Refusal):
    code = "card_does_not_match"
    detail = "That card matches neither the color nor the top card."


class BluffNotAllowed(Refusal):
    code = "bluff_not_allowed"
    detail = "In this game a Wild Draw Four needs a hand with none of the active color."


class MustPlayDrawn(Refusal):
    code = "must_play_drawn"
    detail = "In this game you must play the card that you drew."


class SeatAway(Refusal):
    code = "seat_away"
    detail = "A bot is playing for you. Say that you are back first."


class InvalidTarget(Refusal):
    code = "invalid_target"
    detail = "You cannot swap hands with that seat."


class NoUnoWindow(Refusal):
    code = "no_uno_window"
    detail = "There is no missed UNO to call or catch."


class CatchTooEarly(Refusal):
    code = "catch_too_early"
    detail = "They still have a moment to call UNO."


class LaterRelease(Refusal):
    """This process leaves the game alone, and one of the later release can serve it."""

    code = "unavailable"
    status_code = 503
    detail = "This game was made by a later release of the server. Try again."


class TimerNotDue(Refusal):
    code = "timer_not_due"
    detail = "The timer fired before its time."
