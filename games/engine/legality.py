"""What may be done, stated once: `check_move` and `legal_moves` ask the same questions."""

from functools import lru_cache

from games.engine import errors
from games.engine.cards import (
    COLORS,
    RANK_OF,
    SWAP_HANDS,
    WILD_DRAW_FOUR,
    Card,
    holds_color,
    is_wild,
    matches,
)
from games.engine.deck import effect_of
from games.engine.moves import TURN_MOVES, Move
from games.engine.table import Table
from games.engine.words import MoveType, Phase
from unoserver.refusals import Invalid, Refusal

_MOVES_IN_PHASE: dict[Phase | None, tuple[MoveType, ...]] = {
    "play": ("play", "draw"),
    "drawn": ("play", "pass"),
    "answer_draw": ("play", "accept_draw", "challenge"),
    "choose_color": ("choose_color",),
}
_PLAIN = {kind: Move(kind) for kind in TURN_MOVES}
_PHASE_ASKS: dict[Phase | None, str] = {
    "play": "Play a card or draw one.",
    "drawn": "You have drawn. Decide whether to play that card.",
    "answer_draw": "That is no answer to the cards that wait for you.",
    "choose_color": "Name a color first.",
}


def check_move(table: Table, seat: int, move: Move, now: int) -> None:
    if move.type in ("call_uno", "catch_uno"):
        _check_uno_move(table, seat, move, now)
    else:
        _check_turn_move(table, seat, move)


def legal_moves(table: Table, seat: int) -> list[Move]:
    """List every move that the seat may make, but `resign`.

    A catch is listed even before its grace time is over.
    """
    if table.status != "active" or not table.seats[seat].playing:
        return []
    moves, top_card = [], table.top_card
    if seat == table.turn:
        moves = _turn_moves(table, seat)
    elif _jumps_in(table, top_card) and top_card in table.seats[seat].hand:
        moves += _with_choices("play", top_card, _swap_targets(table, seat, top_card))
    if uno_move := _uno_move(table, seat):
        moves.append(Move(uno_move))
    return moves


def card_refusal(table: Table, seat: int, card: Card) -> type[Refusal] | None:
    if table.pending:
        return None if _stacks(table, card) else errors.CardDoesNotMatch
    if table.phase == "drawn" and card != table.drawn_card:
        return errors.OnlyDrawnCard
    if not matches(card, table.top_card, table.color):
        return errors.CardDoesNotMatch
    if table.rules.no_bluffing and _is_bluff(table, seat, card):
        return errors.BluffNotAllowed
    return None


def _stacks(table: Table, card: Card) -> bool:
    if card == WILD_DRAW_FOUR:
        return card == table.top_card or table.rules.stacking == "any"
    return RANK_OF.get(card) == "draw2" and table.top_card != WILD_DRAW_FOUR


def _is_bluff(table: Table, seat: int, card: Card | None) -> bool:
    return card == WILD_DRAW_FOUR and holds_color(table.seats[seat].hand, table.color)


def _jumps_in(table: Table, card: Card | None) -> bool:
    same_card = card is not None and card == table.top_card and not is_wild(card)
    return table.rules.jump_in and table.phase == "play" and same_card


def _type_refusal(table: Table, seat: int, kind: MoveType) -> type[Refusal] | None:
    if kind not in _MOVES_IN_PHASE[table.phase]:
        return errors.WrongPhase
    if table.pending and kind == "play" and table.rules.stacking == "none":
        return errors.WrongPhase
    if table.pending and kind == "challenge" and not table.pending.challengeable:
        return errors.WrongPhase
    if kind == "pass" and table.rules.must_play_drawn:
        return None if _is_bluff(table, seat, table.drawn_card) else errors.MustPlayDrawn
    return None


def _uno_move(table: Table, seat: int) -> MoveType | None:
    if table.uno_window is None or table.uno_window.seat == table.partner_of(seat):
        return None
    return "call_uno" if table.uno_window.seat == seat else "catch_uno"


def _check_uno_move(table: Table, seat: int, move: Move, now: int) -> None:
    if table.uno_window is None:
        raise errors.NoUnoWindow
    if move.type != _uno_move(table, seat):
        raise errors.NoUnoWindow(
            "The missed UNO is not yours."
            if move.type == "call_uno"
            else "Only an opponent can catch a missed UNO."
        )
    if move.type == "catch_uno" and now < table.uno_window.catchable_at:
        raise errors.CatchTooEarly


def _check_turn_move(table: Table, seat: int, move: Move) -> None:
    if seat != table.turn and not _jumps_in(table, move.card):
        raise errors.NotYourTurn
    if refusal := _type_refusal(table, seat, move.type):
        raise refusal(_PHASE_ASKS[table.phase] if refusal is errors.WrongPhase else None)
    if move.card:
        if move.card not in table.seats[seat].hand:
            raise errors.CardNotInHand
        if refusal := card_refusal(table, seat, move.card):
            raise refusal
    if targets := _swap_targets(table, seat, move.card):
        if move.swap_with is None:
            raise Invalid("swap_with", "Name a seat to swap hands with.")
        if move.swap_with not in targets:
            raise errors.InvalidTarget
    elif move.swap_with is not None and not _swaps(table, move.card):
        raise Invalid("swap_with", f"{move.card or table.top_card} swaps no hands.")


def _swaps(table: Table, card: Card | None) -> bool:
    if card is None:
        return table.phase == "choose_color" and table.top_card == SWAP_HANDS
    return effect_of(card, table.rules).name == "swap_hands"


def _swap_targets(table: Table, seat: int, card: Card | None) -> tuple[int, ...]:
    """List whom the move may swap with.

    A last card swaps with nobody, and a 7 never with oneself.
    """
    if not _swaps(table, card) or (card and len(table.seats[seat].hand) == 1):
        return ()
    return tuple(other for other in table.players if other != seat or card not in RANK_OF)


def _turn_moves(table: Table, seat: int) -> list[Move]:
    moves: list[Move] = []
    for kind in _MOVES_IN_PHASE[table.phase]:
        if _type_refusal(table, seat, kind):
            continue
        if kind == "play":
            for card in dict.fromkeys(table.seats[seat].hand):
                if not card_refusal(table, seat, card):
                    moves += _with_choices(kind, card, _swap_targets(table, seat, card))
        elif kind == "choose_color":
            moves += _with_choices(kind, None, _swap_targets(table, seat, None))
        else:
            moves.append(_PLAIN[kind])
    return moves


@lru_cache(maxsize=1024)
def _with_choices(kind: MoveType, card: Card | None, targets: tuple[int, ...]) -> tuple[Move, ...]:
    colors = COLORS if card is None or is_wild(card) else (None,)
    return tuple(
        Move(kind, card, color, target) for color in colors for target in targets or [None]
    )
