import json
import subprocess
import sys

import pytest

from games.bots.bot import Bot
from games.bots.easy import BASELINE
from games.bots.roster import BOTS
from games.commands.simulate import run_simulate
from games.engine.rules import read_rules
from games.simulation.rounds import Player, play_round
from games.simulation.series import play_series
from games.simulation.tally import Sums
from unoserver.failure import Failure

CLASSIC = read_rules({"deck": "classic"})


@pytest.fixture
def simulate(capsys):
    def run(bots, rounds=20, seed=1, **rules):
        run_simulate(bots.split(","), rounds, json.dumps(rules), seed, as_json=True)
        report = json.loads(capsys.readouterr().out)
        assert report.pop("moves_per_second") > 0
        return report

    return run


def test_the_report_has_each_figure_inside_its_interval(simulate):
    report = simulate(" Easy,HARD , baseline,")
    assert (report["bots"], report["rounds"]) == (["easy", "hard", "baseline"], 20)
    assert sum(report["win_share"]) == pytest.approx(1)
    assert sum(report["mean_hand_points"]) == pytest.approx(report["mean_points"])
    for name in ("mean_turns", "mean_points"):
        low, high = report[f"{name}_interval"]
        assert low < report[name] < high
    for share, (low, high) in zip(report["win_share"], report["win_share_interval"], strict=True):
        assert low < share < high


def test_a_seed_repeats_a_run_and_one_is_reported_if_none_was_given(simulate):
    first = simulate("easy,hard", seed=None)
    assert simulate("easy,hard", seed=first["seed"]) == first
    assert simulate("easy,hard", seed=0)["mean_turns"] != simulate("easy,hard")["mean_turns"]


@pytest.mark.thorough
def test_the_number_of_cores_changes_nothing():
    players = [Player("hard", BOTS["hard"]), Player("easy", BOTS["easy"])]
    one, two = (play_series(players, CLASSIC, 110, seed=3, cores=cores) for cores in (1, 2))
    assert one == two and one.turns.count == 110


def test_seats_rotate_and_wins_follow_the_bot():
    seats = set()

    def never_plays(view, me, random, story):
        seats.add(me.seat)
        return next(move for move in me.legal_moves if move.type != "play")

    players = [Player("baseline", BASELINE)] * 2 + [Player("idle", Bot(never_plays, False))]
    tally = play_series(players, CLASSIC, 9, seed=1)
    assert seats == {0, 1, 2}
    assert (tally.wins[2].total, tally.wins[0].total + tally.wins[1].total) == (0, 9)
    assert tally.hand_points[2].mean > 2 * tally.hand_points[0].mean


def test_a_turn_is_one_chance_to_play_or_draw():
    phases = []

    def noting(view, me, random, story):
        phases.append(view.phase)
        return BASELINE.take_turn(view, me, random, story)

    players = [Player("baseline", Bot(noting, False))] * 3
    tally = play_series(players, CLASSIC, 10, seed=1)
    assert {"drawn", "answer_draw"} < set(phases)
    assert (tally.turns.total, tally.moves) == (phases.count("play"), len(phases))


def test_a_bot_is_told_of_its_own_cards_alone():
    def checking(view, me, random, story):
        assert story[0]["type"] == "round_started"
        shown.update(event.get("target", event["seat"]) for event in story if "cards" in event)
        return BASELINE.take_turn(view, me, random, story)

    shown = set()
    others = [Player("baseline", BASELINE)] * 2
    play_round([*others, Player("nosy", Bot(checking, False, remembers=True))], CLASSIC, "1")
    assert shown == {2}


def test_a_forgotten_uno_is_caught():
    def moves_beyond_turns(catches):
        asked = []

        def noting(*seen):
            asked.append(1)
            return BOTS["easy"].take_turn(*seen)

        players = [Player("easy", Bot(noting, catches))] * 2
        return play_series(players, CLASSIC, 20, seed=1).moves - len(asked)

    assert moves_beyond_turns(catches=True) > moves_beyond_turns(catches=False) == 0


def test_partners_win_together(simulate):
    shares = simulate("medium,easy,medium,easy", partners=True)["win_share"]
    assert shares[:2] == shares[2:] and sum(shares) == pytest.approx(2)


def test_intervals_are_the_textbook_ones():
    wins, values = Sums(count=100, total=50, squares=50), Sums()
    assert wins.share_interval() == pytest.approx((0.4038, 0.5962), abs=1e-4)
    for value in (8, 10, 12):
        values.add(value)
    assert values.mean_interval() == pytest.approx((7.737, 12.263), abs=1e-3)


@pytest.mark.parametrize("rounds", [1, 5])
def test_the_table_for_people(capsys, rounds):
    run_simulate(["easy", "medium"], rounds, None, 7, as_json=False)
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines[:3]] == ["Bot", "easy", "medium"]
    assert "seed 7" in lines[-1]


@pytest.mark.parametrize(
    ("bots", "rounds", "rules", "cause"),
    [
        ("easy,expert", 1, None, "no bot 'expert'. Choose from baseline, easy, medium, hard"),
        ("easy", 1, None, "2 to 10"),
        ("easy," * 11, 1, None, "got 11"),
        ("easy,easy", 0, None, "--rounds"),
        ("easy,easy", 1, "{deck}", "must be JSON"),
        ("easy,easy", 1, "[]", "rules"),
        ("easy,easy", 1, '{"dek": 1}', "dek"),
        ("easy," * 10, 1, '{"hand_size": 15}', "Too few cards"),
        ("easy,easy", 1, '{"partners": true}', "partners"),
    ],
)
def test_bad_input_is_refused_in_one_line(bots, rounds, rules, cause):
    with pytest.raises(Failure, match=cause) as caught:
        run_simulate(bots.split(","), rounds, rules, None, as_json=False)
    assert "\n" not in str(caught.value)


def test_it_needs_no_django():
    check = "import sys, games.commands.simulate; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_seed_gives_what_it_gave_in_the_first_release(simulate):
    report = simulate("easy,medium,hard", rounds=30, seed=5, stacking="any", uno_grace_seconds=2)
    assert report["win_share"] == [5 / 30, 12 / 30, 13 / 30]
    assert (report["mean_turns"], report["mean_points"]) == (1232 / 30, 2066 / 30)


def test_rules_go_on_top_of_a_preset(simulate, capsys):
    run_simulate(["easy", "easy"], 20, '{"deck": "classic"}', 1, True, preset=" Quick")
    report = json.loads(capsys.readouterr().out)
    del report["moves_per_second"]
    assert report == simulate("easy,easy", deck="classic", hand_size=5)
    with pytest.raises(Failure, match="--preset: Must be one of: official"):
        run_simulate(["easy", "easy"], 1, None, 1, True, preset="fast")
