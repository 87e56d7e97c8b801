"""Which moves are worth a thought, and which of them to make."""

from collections.abc import Callable
from random import Random

from games.bots.bot import Bot, Story, calling_uno
from games.bots.hard.features import Features, features_of
from games.bots.hard.foresight import Foresight
from games.bots.hard.memory import Memory
from games.bots.hard.network import load_network, network_name, worth
from games.bots.hard.suspicion import should_challenge
from games.engine.cards import is_wild
from games.engine.moves import Move
from games.engine.view import Me, View

# Given the number of players and the features of each move, the place of the one to make.
Judge = Callable[[int, list[Features]], int]

# A larger hand never holds back, so that a table of these bots cannot hoard the deck.
_MOST_CARDS_TO_HOLD_BACK = 8


def take_turn(view: View, me: Me, random: Random, story: Story) -> Move:
    return decide(view, me, random, Memory(story), _best)


def decide(view: View, me: Me, random: Random, memory: Memory, judge: Judge) -> Move:
    plays = [move for move in me.legal_moves if move.type in ("play", "choose_color")]
    waits = [move for move in me.legal_moves if move.type in ("draw", "pass", "accept_draw")]
    if not plays:
        challenges = view.challengeable and should_challenge(view, me, memory)
        return Move("challenge") if challenges else waits[0]
    if len(me.hand) == 1 and plays[0].type == "play":
        return plays[0]
    foresight = Foresight(view, me, memory, random)
    moves = plays + waits if _may_hold_back(plays, foresight) else plays
    if len(moves) == 1:
        return calling_uno(moves[0], me)
    place = judge(len(foresight.others) + 1, [features_of(move, foresight) for move in moves])
    return calling_uno(moves[place], me)


def _may_hold_back(plays: list[Move], foresight: Foresight) -> bool:
    """Say whether not playing could pay: to save a wild, keep the hand, or deny a last card."""
    view = foresight.view
    if view.pending_draw or not view.draw_pile_count:
        return False
    if len(foresight.me.hand) > _MOST_CARDS_TO_HOLD_BACK:
        return False
    costly = all(is_wild(move.card or "") or foresight.moves_hands(move) for move in plays)
    return costly or foresight.guesses[foresight.others[0]].size == 1


def _best(players: int, moves: list[Features]) -> int:
    network = load_network(network_name(players))
    worths = [worth(features, network) for features in moves]
    return worths.index(max(worths))


HARD = Bot(take_turn, catches=True, remembers=True)
