"""Games of random rules, played by random legal moves."""

from random import Random

from hypothesis import strategies as st

from games.engine.cards import COLOR_OF
from games.engine.custom_cards import EFFECTS
from games.engine.legality import legal_moves
from games.engine.moves import Move
from games.engine.setup import read_setup
from games.engine.timers import next_timer
from tests.support.table import Game
from unoserver.refusals import Invalid

FLAGS = (
    "seven_o",
    "jump_in",
    "draw_until_playable",
    "must_play_drawn",
    "no_bluffing",
    "partners",
)

seeds = st.integers(0, 2**64)


def random_setup(random):
    while True:
        setup = {"seats": random.randint(2, 10), "rules": _random_rules(random)}
        try:
            read_setup(setup)
        except Invalid:
            continue
        return setup


def _random_rules(random):
    deck = random.choice(["swap", "shuffle", "blanks", "classic"])
    written = [
        {"effect": random.choice(EFFECTS), "count": random.randint(1, 10)}
        if deck != "blanks" or random.random() < 0.5
        else {"as": random.choice([*COLOR_OF, "wild-draw4", "wild-swap"])}
        for _ in range({"classic": 0, "blanks": random.randint(1, 4)}.get(deck, 3))
    ]
    return {
        "deck": deck,
        "custom_cards": written,
        "remove_cards": random.sample(list(COLOR_OF), random.choice([0, 0, 3, 50])),
        "scoring": random.choice(["winner", "lowest"]),
        "target_score": random.choice([1, 100, 250]),
        "max_rounds": random.choice([None, 2]),
        "hand_size": random.choice([1, 2, 3, 7, 7, 10, 15]),
        "turn_seconds": 60,
        "uno_penalty": random.choice([0, 2, 4, 10]),
        "uno_window_seconds": random.choice([5, 60]),
        "uno_timeout": random.choice(["safe", "penalty"]),
        "uno_grace_seconds": random.choice([0, 2]),
        "two_player_reverse_skips": random.random() < 0.5,
        "absence": random.choice(["bot", "resign", "wait"]),
        "stacking": random.choice(["none", "none", "same", "any"]),
        **{name: random.random() < 0.3 for name in FLAGS},
    }


def random_move(game, random):
    state, luck = game.state, random.random()
    if luck < 0.002:
        return game.do(random.choice(state.players), Move("resign"), "player")
    if luck < 0.04 and next_timer(state):
        return game.fire_timer()
    moves = [(seat, move) for seat in state.players for move in legal_moves(state, seat)]
    eager = [(seat, move) for seat, move in moves if move.type not in ("draw", "pass")]
    seat, move = random.choice(eager if eager and luck < 0.93 else moves)
    game.now += random.choice([0, 1, 700])
    if move.type == "catch_uno":
        game.now = max(game.now, state.uno_window.catchable_at)
    return game.do(seat, move._replace(uno=move.type == "play" and random.random() < 0.5))


def random_game(seed, most_moves=50_000, **setup):
    """Yields the game at its start and after each move."""
    random = Random(seed)
    game = Game(seed, **(setup or random_setup(random)))
    yield game
    while not game.state.over and len(game.outcomes) < most_moves:
        random_move(game, random)
        yield game


def finished_game(seed, **setup):
    *_, game = random_game(seed, **setup)
    return game
