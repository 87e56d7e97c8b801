"""An operator, seated under another name, plays against a client that promises and shows."""

import json
import subprocess
from pathlib import Path

import pytest

from games.audit.choosers import KeptEntropy
from games.audit.hashing import digest
from games.audit.history import Discrepancy
from games.audit.shuffle import commitment_to
from games.audit.verify import verify
from games.engine import game as engine
from games.engine.moves import Move
from games.engine.promises import WAIT, promise_of
from tests.support.cluster import needs
from tests.support.records import signed
from tests.support.table import GAME_ID, Game
from unoserver.refusals import Refusal

HONEST, OPERATOR = 0, 1
MINE, THEIRS, OTHER = "aa" * 32, "bb" * 32, "cc" * 32


def promise(value, kind="promise_entropy", **more):
    return Move(kind, entropy_hash=promise_of(value), **more)


def show(value):
    return Move("add_entropy", entropy=value)


def closed(joining, **setup):
    """The honest host has promised, and the operator fills the table with this move."""
    game = Game(join=False, version=3, **{"seats": 2, **setup})
    game.do(HONEST, promise(MINE))
    game.do(OPERATOR, joining)
    return game


def seq_of(game):
    return sum(len(it.events) for it in game.outcomes) - 1


def evidence(game):
    """What the honest client keeps as it shows."""
    return KeptEntropy(GAME_ID, commitment_to(game.seed), None, None, MINE, seq_of(game))


def ended(game):
    if game.state.status == "waiting":
        game.fire_timer()
    if not game.state.over:
        game.do(OPERATOR, Move("resign"))
    return signed(game)


def adding_last():
    game = closed(Move("join", entropy=THEIRS))
    kept = evidence(game)
    game.do(HONEST, show(MINE))
    return game, kept


def showing_last():
    game = closed(promise(THEIRS, "join"))
    kept = evidence(game)
    game.do(HONEST, show(MINE))
    game.do(OPERATOR, show(THEIRS))
    return game, kept


def withholding():
    game = closed(promise(THEIRS, "join", entropy=OTHER))
    kept = evidence(game)
    game.do(HONEST, show(MINE))
    return game, kept


def ignoring_the_show():
    game = closed(promise(THEIRS, "join"))
    kept = evidence(game)
    game.do(OPERATOR, show(THEIRS))
    return game, kept


def only_claiming_to_have_closed():
    game = Game(join=False, version=3, seats=2)
    game.do(HONEST, promise(MINE))
    kept = evidence(game)
    game.do(OPERATOR, Move("join", entropy=THEIRS))
    game.do(HONEST, show(MINE))
    return game, kept


TRICKS = [
    (adding_last, [], True),
    (showing_last, [], True),
    (withholding, [(1, "withholding")], True),
    (ignoring_the_show, [(1, "entropy"), (0, "withholding")], False),
    (only_claiming_to_have_closed, [(0, "entropy"), (1, "entropy")], True),
]


@pytest.mark.parametrize(("trick", "named", "used"), TRICKS)
def test_a_trick_changes_nothing_or_is_named(trick, named, used):
    game, kept = trick()
    verdict = verify(ended(game), sent=[kept])
    assert [(it["seat"], it["how"]) for it in verdict.could_choose] == named
    assert (verdict.kept_entropy_used, verdict.kept_entropy_unused) == (used, not used)


AFTER_THE_CLOSE = [
    (OPERATOR, promise(OTHER), "player"),
    (OPERATOR, show(OTHER), "player"),
    (OPERATOR, Move("leave"), "player"),
    (HONEST, Move("cancel"), "player"),
    (HONEST, Move("remove_player", target=OPERATOR), "player"),
    (HONEST, Move("stop"), "system"),
    (HONEST, Move("expire"), "timer"),
]


def forged(monkeypatch, seat, move, by):
    """The record of an operator whose engine lets a move through after the honest show."""
    game, _ = withholding()
    with pytest.raises(Refusal):
        game.do(seat, move, by)
    with monkeypatch.context() as rigged:
        rigged.setattr(engine, "check_command", lambda *anything: None)
        game.do(seat, move, by)
        if len(game.state.players) < 2:
            game.do(HONEST, Move("cancel"))
        return ended(game)


@pytest.mark.parametrize(("seat", "move", "by"), AFTER_THE_CLOSE)
def test_nothing_but_a_show_is_taken_after_the_close(monkeypatch, seat, move, by):
    with pytest.raises(Discrepancy, match="illegal"):
        verify(forged(monkeypatch, seat, move, by))


_CHECK = """
    import { readFileSync } from "node:fs";
    import { checkRecord } from "./checker.mjs";
    import { couldChoose } from "./checker/choosers.mjs";
    const judge = async ([record, sent]) =>
      (await checkRecord(record)).valid
        ? couldChoose(record, sent).map((it) => [it.seat, it.how])
        : "failed";
    console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0)).map(judge))));
"""


@needs("node")
def test_the_browsers_checker_says_the_same(monkeypatch):
    tried = [(ended(game), kept._asdict()) for game, kept in (trick() for trick, *_ in TRICKS)]
    tried += [(forged(monkeypatch, *it), {}) for it in AFTER_THE_CLOSE]
    said = subprocess.check_output(
        ["node", "--input-type=module", "--eval", _CHECK],
        cwd=Path(__file__).parents[2] / "games/static/games",
        input=json.dumps(tried).encode(),
    )
    named = [[list(it) for it in choosers] for _, choosers, _ in TRICKS]
    assert json.loads(said) == named + ["failed"] * len(AFTER_THE_CLOSE)


def test_a_promise_is_the_formats_hash():
    assert promise_of(MINE) == digest("promise", MINE).hex()


def test_a_show_replaces_plain_entropy_and_the_last_one_deals():
    game = closed(promise(THEIRS, "join", entropy=OTHER))
    assert (game.state.status, game.state.deals_at) == ("waiting", game.now + WAIT)
    game.do(OPERATOR, show(THEIRS))
    game.do(HONEST, show(MINE))
    assert game.state.status == "active"
    assert [(it.entropy, it.entropy_hash) for it in game.state.seats] == [
        (MINE, None),
        (THEIRS, None),
    ]


def test_an_early_start_closes_the_open_seats_and_an_outage_gives_the_time_back():
    game = closed(Move("join"), seats=3, start="by_host")
    game.do(HONEST, Move("start"))
    with pytest.raises(Refusal, match="taken"):
        game.do(2, Move("join"))
    deals_at, game.now = game.state.deals_at, game.now + 10_000
    game.do(HONEST, Move("outage", length_ms=10_000), "system")
    assert game.state.deals_at == deals_at + 10_000


@pytest.mark.parametrize(
    ("promisers", "timers"),
    [([], ["close_table"]), ([0], ["close_table", "deal"]), ([0, 1], ["deal"])],
)
def test_a_table_that_was_seated_for_its_people_waits_for_their_promises(promisers, timers):
    game = Game(version=3, seats=2, hosted_by="nobody", waits_for_promises=True)
    with pytest.raises(Refusal, match="closed"):
        game.do(1, Move("leave"))
    for seat in promisers:
        game.do(seat, promise(MINE))
    while game.state.status == "waiting":
        game.fire_timer()
    assert [it.command.move.type for it in game.outcomes if it.command.by == "timer"] == timers
    assert verify(ended(game)).status == "finished"


def test_earlier_rules_take_no_promise():
    with pytest.raises(Refusal, match="takes no promise"):
        Game(join=False, version=2, seats=2).do(0, promise(MINE))
