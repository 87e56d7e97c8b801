"""`simulate` with a function of the user's."""

import json
import re
import subprocess
import sys
from itertools import count

import pytest

from games.bots.own import OwnBot
from games.bots.roster import BOTS
from games.commands.simulate import run_simulate
from games.engine.position import read_position
from games.engine.rules import read_new_rules
from games.simulation.rounds import Player, play_round
from games.simulation.series import play_series
from tests.support.own_bots import PAGE, PAGES_BOT, SIMULATE, shell_environment
from unoserver.failure import Failure

FIRST = 'game["me"]["legal_moves"][0]'
_NUMBERS = count()


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a module in the current folder, under a name that no other test has imported."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def save(source):
        module = f"Mine{next(_NUMBERS)}"
        (tmp_path / f"{module}.py").write_text(source)
        return module

    return save


def choosing(*lines):
    return "import random\nasked = []\ndef choose(game, events):\n    " + "\n    ".join(lines)


def own(module):
    return Player(f"{module}:choose", OwnBot.named(f"{module}:choose"))


def shell(command, **settings):
    environment = shell_environment(PYTHONHASHSEED="", **settings)
    return subprocess.run(
        command, shell=True, env=environment, capture_output=True, text=True, timeout=120
    )


def test_the_pages_command_prints_the_pages_table(write, tmp_path):
    (tmp_path / "mine.py").write_text(PAGES_BOT)
    # The workers must not take a file of the user's for one of the project's.
    (tmp_path / "games.py").write_text("raise SystemExit('the wrong module')")
    ran = shell(SIMULATE.replace("1000", "20"))
    shown = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1]
    assert ran.returncode == 0, ran.stderr
    assert re.sub(r"[\d.,\s]+", "", ran.stdout) == re.sub(r"[\d.,\s]+", "", shown)
    assert len(PAGES_BOT.splitlines()) == 10


@pytest.mark.parametrize("preset", ["official", "party"])
def test_the_pages_bot_makes_only_legal_moves(write, preset):
    players = [own(write(PAGES_BOT))] * 2 + [Player("easy", BOTS["easy"])]
    assert play_series(players, read_new_rules({}, preset), 30, 1, cores=1).wins[0].total


@pytest.mark.thorough
def test_a_failure_has_its_traceback_and_is_repeated_by_the_flags_that_it_names(write):
    module = write(
        choosing(
            # Both chance and the order of a set decide where it goes wrong.
            'moves, hand = game["me"]["legal_moves"], list(set(game["me"]["hand"]))',
            "if random.random() < 0.005: raise KeyError(hand)",
            "return random.choice(moves)",
        )
    )
    command = f"uno-game-server simulate --bots {module}:choose,easy --rounds 500 --seed 4"
    failed = shell(command)
    again = shell(f"{command} {failed.stderr.rpartition('add: ')[2]}")
    assert (failed.returncode, failed.stdout, again.stderr) == (1, "", failed.stderr)
    assert int(re.search(r"In round (\d+) with seed 4", failed.stderr)[1]) > 1
    assert re.findall(r'File ".*/(.*)", line (\d+)', failed.stderr) == [(f"{module}.py", "5")]
    assert "KeyError: ['" in failed.stderr


def test_the_number_of_cores_changes_nothing(write):
    module = write(choosing('return random.choice(game["me"]["legal_moves"][:2])'))
    players = [own(module), Player("medium", BOTS["medium"])]
    one, two = (play_series(players, read_new_rules({}), 12, 3, cores) for cores in (1, 2))
    assert one == two and one.turns.count == 12


def test_it_may_print_and_spoil_what_it_is_given(write, capsys):
    module = write(
        choosing(
            'assert events[0]["type"] == "round_started" and events[-1]["seq"] == game["seq"]',
            f'move = {{**{FIRST}, "expected_seq": game["seq"], "uno": None}}',
            'print("thinking"); events.clear(); game["me"].clear()',
            'return {**move, "type": move["type"].upper()}',
        )
    )
    run_simulate([f" ./{module}.py : choose", "Hard"], 1, None, 1, as_json=True)
    out, err = capsys.readouterr()
    assert json.loads(out)["bots"] == [f"{module}:choose", "hard"] and "thinking" in err


def test_it_sees_no_other_hand(write):
    module = write(choosing("asked.append(events)", f"return {FIRST}"))
    play_round([Player("hard", BOTS["hard"]), own(module)], read_new_rules({}), "1")
    shown = [event for event in sys.modules[module].asked[-1] if "cards" in event]
    assert {event.get("target", event["seat"]) for event in shown} == {1}


def test_out_of_turn_it_may_call_catch_jump_in_or_let_it_go(write):
    module = write(
        choosing(
            f'me, move = game["me"]["seat"], {FIRST}',
            'asked.append((me, game["turn"], move["type"]))',
            'return None if move["type"] == "call_uno" else move',
        )
    )
    rules = read_new_rules({"jump_in": True, "uno_grace_seconds": 5})
    hands = [["red-1", "red-2"], ["green-5", "green-6"], ["yellow-4", "red-1"]]
    cards = {"hands": hands, "top_card": "red-7", "draw_pile": ["blue-8", "blue-9"] * 2}
    play_round([own(module)] * 3, rules, "1", read_position(cards, rules, 3))
    assert sys.modules[module].asked == [
        *((0, 0, "play"), (0, 1, "call_uno"), (2, 1, "play")),
        *((2, 0, "call_uno"), (1, 0, "catch_uno"), (0, 0, "play")),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return None", "returned None, .* needed in its turn"),
        ('return "draw"', "returned 'draw', .* A move is a dict"),
        ("return {1: 2}", "A move is a dict"),
        ('return {"type": "play", "card": "red-77"}', "'red-77' is not a card"),
        ('return {"type": "draw", "cards": 2}', "cards: Unknown field"),
        ('return {"type": "pass"}', "Play a card or draw one.\n.* legal moves were"),
        ('return {"type": "resign"}', "played out"),
        ("raise SystemExit(0)", "SystemExit: 0"),
    ],
)
def test_a_bad_answer_stops_the_run_with_its_cause(write, line, cause):
    with pytest.raises(Failure, match=f"(?s)round 1 with seed 2, .*{cause}.* --first-round 1"):
        run_simulate([f"{write(choosing(line))}:choose", "easy"], 1, None, 2, as_json=False)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("absent.deep:choose", "", "no module absent.deep in"),
        ("{}:chose", "def choose(): ...", r"no function chose in .*Mine\d+.py"),
        ("{}:choose", "choose = 1", "no function choose"),
        ("{}:", "", "names no function"),
        ("../{}:choose", "", "names no function"),
        ("{}:choose", "import absent", "(?s)line 1.*No module named 'absent'"),
        ("{}:choose", "def choose(:", "SyntaxError"),
        ("random:choose", "", "Give yours another name"),
    ],
)
def test_a_function_that_cannot_be_loaded_is_refused(write, tmp_path, name, source, cause):
    (tmp_path / "random.py").write_text(PAGES_BOT)
    with pytest.raises(Failure, match=cause):
        run_simulate([name.format(write(source)), "easy"], 1, None, 1, as_json=False)


def test_an_installed_module_serves_too(write, tmp_path):
    (tmp_path / "site" / "installed").mkdir(parents=True)
    (tmp_path / "site" / "installed" / "bots.py").write_text(PAGES_BOT)
    sys.path.append(str(tmp_path / "site"))
    assert OwnBot.named("installed.bots:choose").name == "installed.bots:choose"
