"""What must hold after every move of every game."""

import ast
import copy
import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from games import engine
from games.audit.replay import Replay
from games.engine.cards import COLORS, FACES
from games.engine.deck import deck_of, effect_of
from games.engine.game import apply
from games.engine.legality import legal_moves
from games.engine.moves import PLAYER_MOVES, Command, Move, read_command
from games.engine.narration import EVENT_TYPES, narrate
from games.engine.saving import restore, save
from tests.support.random_games import finished_game, random_game, random_setup, seeds
from tests.support.table import GAME_ID, Game
from unoserver import reading, refusals
from unoserver.refusals import Refusal


@pytest.mark.thorough
@given(seeds)
@settings(max_examples=80)
def test_no_card_is_made_or_lost_someone_can_move_and_the_game_ends(seed):
    for game in random_game(seed):
        state = game.state
        held = [card for seat in state.seats for card in seat.hand]
        cards = [*held, *state.draw_pile, *state.discard_pile, state.top_card]
        assert Counter(cards) == Counter(deck_of(state.rules))
        if not state.over:
            assert {move.type for move in legal_moves(state, state.turn)} - {
                "call_uno",
                "catch_uno",
            }
            assert all(state.seats[seat].hand for seat in state.players)
    assert state.status == "finished"


@given(seeds)
@settings(max_examples=40)
@pytest.mark.parametrize("how", ["away", "only drawing"])
def test_a_game_ends_even_if_nobody_ever_plays(how, seed):
    setup = random_setup(Random(seed))
    setup["rules"].update(absence="wait", must_play_drawn=False)
    game = Game(seed, **setup)
    for _ in range(1000):
        if game.state.over:
            break
        if how == "away":
            game.fire_timer()
        else:
            game.do(game.state.turn, legal_moves(game.state, game.state.turn)[-1])
    assert (game.state.status, game.state.winners) == ("finished", ())


def _attempts(state, seat, random):
    cards = {*state.seats[seat].hand[:12], *random.sample(FACES, 2)}
    targets = [None, *range(-1, len(state.seats) + 1)]
    yield from legal_moves(state, seat)
    for kind in set(PLAYER_MOVES) - {"resign"}:
        for card in [None, *cards] if kind == "play" else [None]:
            for color in (None, random.choice(COLORS)):
                for target in (None, random.choice(targets)):
                    yield Move(kind, card, color, target)


@pytest.mark.thorough
@given(seeds)
@settings(max_examples=25)
def test_a_move_is_accepted_exactly_if_listed_and_trying_it_changes_nothing(seed):
    random = Random(seed)
    for game in random_game(seed, most_moves=150):
        state, untouched = game.state, copy.deepcopy(game.state)
        now = max(game.now, state.uno_window.catchable_at if state.uno_window else 0)
        for seat in (state.turn, random.randrange(len(state.seats))):
            listed = legal_moves(state, seat)
            by = "bot" if state.seats[seat].played_by_bot else "player"
            assert len(set(listed)) == len(listed)
            for move in _attempts(state, seat, random):
                try:
                    accepted = bool(apply(state, Command(move, seat, by, now), game.chance))
                except Refusal:
                    accepted = False
                # The rules say that a target sent with a final swap is ignored.
                last = move.card and state.seats[seat].hand == (move.card,)
                if last and effect_of(move.card, state.rules).name == "swap_hands":
                    move = move._replace(swap_with=None)
                assert accepted == (move in listed), move
        assert state == untouched


@pytest.mark.thorough
@given(seeds)
@settings(max_examples=25)
def test_a_table_survives_being_saved_and_a_game_being_replayed(seed):
    game = finished_game(seed)
    for _, table, _ in game.outcomes:
        hands = [list(seat.hand) for seat in table.seats]
        assert restore(json.loads(json.dumps(save(table))), table.rules, hands) == table

    replay = Replay(GAME_ID, game.seed, game.outcomes[0].events[0].public, {})
    for outcome in game.outcomes:
        assert replay.next(read_command(outcome.command.to_json())) == outcome


@pytest.mark.thorough
@given(seeds)
@settings(max_examples=40)
def test_events_tell_every_change_of_a_hand_or_a_score(seed):
    game = finished_game(seed)
    hands, scores = {}, [0] * game.setup.seats
    for _, table, events in game.outcomes:
        for kind, public, private in events:
            seat = public.get("seat")
            assert kind in EVENT_TYPES
            assert narrate({"type": kind, **public}, "ABCDEFGHIJ"[: len(scores)])
            if kind in ("hand_received", "player_resigned"):
                hands[seat] = []
            if kind in ("hand_received", "cards_drawn"):
                assert list(private) == [seat] and len(private[seat]["cards"]) == public["count"]
                hands[seat] += private[seat]["cards"]
            if kind == "card_played":
                hands[seat].remove(public["card"])
            scores = public.get("scores", scores)
        for number, seat in enumerate(table.seats):
            assert (sorted(hands.get(number, [])), scores[number]) == (
                sorted(seat.hand),
                seat.score,
            )


def test_the_engine_imports_only_the_standard_library():
    shared = {it.__name__: Path(it.__file__) for it in (reading, refusals)}
    for file in [*Path(engine.__file__).parent.glob("*.py"), *shared.values()]:
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for module in [getattr(node, "module", None) or it.name for it in node.names]:
                    known = module.split(".")[0] in sys.stdlib_module_names or module in shared
                    assert known or module.startswith("games.engine"), (file.name, module)
