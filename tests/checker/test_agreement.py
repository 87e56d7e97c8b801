"""Honest, changed and forged records, through both `verify` and the page's checker."""

import json
import os
import shutil
import subprocess
from collections import Counter
from copy import deepcopy
from itertools import product
from pathlib import Path
from random import Random

import pytest

from games.audit.chain import Head
from games.audit.shuffle import SeededChance
from games.commands.verify import run_verify
from games.engine import game as engine
from games.engine.moves import Move
from tests.audit.test_tampering import other_values, paths
from tests.support import table as tables
from tests.support.random_games import finished_game
from tests.support.records import KEPT, SIGNER, kept, signed
from tests.support.table import GAME_ID, Game, position

pytestmark = pytest.mark.skipif(
    not shutil.which("node") and not os.environ.get("CI"), reason="needs Node.js"
)

# Few cards, so that rounds are short and the pile often runs out.
SMALL = {
    "hand_size": 2,
    "max_rounds": 3,
    "seven_o": True,
    "deck": "shuffle",
    "remove_cards": [
        f"{color}-{rank}" for color in ("red", "yellow", "green", "blue") for rank in "12345689" * 2
    ],
}


@pytest.fixture(scope="module")
def page():
    command = ["node", Path(__file__).with_name("judge.mjs")]
    with subprocess.Popen(command, stdin=-1, stdout=-1, encoding="utf-8") as node:

        def page(**case):
            print(json.dumps(case), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield page


@pytest.fixture
def both(page, tmp_path, capsys):
    """Gives `verify`'s verdict and the page's, once it has seen that both pass or both refuse."""

    def both(record, browser_kept=None, agree=True):
        text = record if isinstance(record, str) else json.dumps(record)
        file, receipts = tmp_path / "record", tmp_path / "receipts"
        file.write_text(text)
        if saved := browser_kept and dict(browser_kept):
            listed = [*saved.pop("contradicted", []), saved.pop("receipt")]
            receipts.write_text(json.dumps([{"game": GAME_ID, "receipts": listed, **saved}]))
        code = run_verify(str(file), None, browser_kept and str(receipts), as_json=True)
        verified = next(iter(json.loads(capsys.readouterr().out)["records"]), {})
        shown = page(text=text, keys=[SIGNER.public_key.to_json()], kept=browser_kept or {})
        assert ((code == 0) == (shown["status"] != "failed")) == agree, (verified, shown)
        return {**verified, "valid": code == 0}, shown

    return both


def failed(shown):
    return {it["name"]: it.get("seq") for it in shown["checks"] if it["status"] == "failed"}


def eventful_game():
    """In 200 events it has every way in which cards move, with both shuffles after round 1."""
    return finished_game(39, seats=4, rules=SMALL)


def resigned(game):
    game.do(0, Move("resign"))
    return signed(game)


@pytest.mark.parametrize("hosted_by", ["organiser", "nobody"])
def test_a_game_passes_whose_host_has_no_seat_or_that_has_none(both, hosted_by):
    def table():
        return Game(version=3, join=False, seats=3, hosted_by=hosted_by)

    game, by_host = table(), hosted_by == "organiser"
    for seat, move in ((0, "join"), (1, "join"), (0, "leave"), (0, "join")):
        game.do(seat, Move(move))
    game.do(0 if by_host else 2, Move("start" if by_host else "join"), "system")
    while not game.state.over:
        game.do(game.state.turn, Move("resign"))
    record = signed(game)
    assert both({**record, "players": ["Ada", *record["players"][1:]]})[0]["valid"]

    empty = table()
    empty.do(0, Move("stop"), "system")
    assert both(signed(empty))[0]["valid"]
    assert not both({**signed(empty), "players": ["Ada", None, None]})[0]["valid"]


@pytest.mark.thorough
def test_honest_records_pass(both):
    games = [finished_game(seed) for seed in range(6)]
    games.append(eventful_game())
    wild_first = position(["red-1 red-2", "red-3"], None, "wild-draw4 wild", "red-4 red-5 red-6")
    wild_first.fire_timer()
    wild_first.move(0, "draw")
    records = [*map(signed, games), resigned(wild_first), *(kept(path.stem) for path in KEPT)]
    assert all(both(record)[0]["valid"] for record in records)

    told = {(it["type"], it["by"]) for record in records for it in record["events"]}
    assert ("color_chosen", "timer") in told and {kind for kind, _ in told} >= {
        *("pile_reshuffled", "hands_swapped", "hands_shuffled", "hands_passed", "hand_shown"),
        *("card_returned", "player_resigned"),
    }


@pytest.mark.thorough
def test_a_field_that_is_changed_added_or_dropped_is_refused(both):
    record = resigned(Game(seats=2, bots=["easy"], rules={"hand_size": 1}))
    random, tried = Random(0), 0
    for *way, last in paths(record):
        changed = deepcopy(record)
        parent = changed
        for name in way:
            parent = parent[name]
        original = parent[last]
        values = [it for it in other_values(original) if repr(it) != repr(original)]
        # The last of an object's is the same with a field added.
        for value in (random.choice(values), values[-1]):
            parent[last] = value
            is_a_name = [*way, last] == ["players", 0] and isinstance(value, str)
            assert both(changed)[0]["valid"] == is_a_name, (way, last, value)
            tried += 1
        del parent[last]
        assert not both(changed)[0]["valid"], (way, last)
    assert tried > 300


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"seed":', '"seed": "00", "seed":'),
        ('"seed":', '"s\\u0065ed": "00", "seed":'),
        ('"algorithm":', '"algorithm": "Ed25519", "algorithm":'),
        ('"at_ms":', '"seat": 0, "at_ms":'),
        ('"seed":', '"winner": "Eve", "seed":'),
        ('"seed":', '"__proto__": {}, "seed":'),
        ('"algorithm":', '"constructor": 1, "algorithm":'),
        ('"max_rounds": null', '"max_rounds": 1e999'),
    ],
)
def test_what_a_parser_could_pass_over_is_refused(both, old, new):
    text = json.dumps(resigned(Game(seats=2)))
    assert old in text and not both(text.replace(old, new))[0]["valid"]


def test_only_a_persons_seat_may_have_a_name(both):
    dealt, cancelled = Game(seats=4, bots=["easy"], join=False), Game(seats=4, join=False)
    for game in (dealt, cancelled):
        game.do(1, Move("join"))
    dealt.do(0, Move("start"))
    dealt.do(1, Move("resign"))
    cancelled.do(2, Move("join"))
    cancelled.do(1, Move("leave"))
    cancelled.do(0, Move("add_bot", bot="hard"))
    cancelled.do(0, Move("cancel"))
    for record, people in ((resigned(dealt), [0, 1]), (signed(cancelled), [0, 2])):
        for seat in range(len(record["players"])):
            names = ["Ada" if it == seat else None for it in range(len(record["players"]))]
            verified, shown = both({**record, "players": names})
            assert verified["valid"] == (seat in people)
            assert seat in people or f"Seat {seat} has a name" in shown["about"]


@pytest.mark.thorough
def test_any_one_rigged_use_of_chance_is_found_at_the_same_event(both, monkeypatch):
    """Each game is legal, hashed and signed. Only one of its shuffles is not the seed's."""
    found = Counter()
    for round_, use in product((1, 2, 3), range(3)):

        class Rigged(SeededChance):
            def shuffled(self, cards, occasion, rigged=(round_, use)):
                pile = super().shuffled(cards, occasion)
                return pile[::-1] if (occasion.round, occasion.use) == rigged else pile

        monkeypatch.setattr(tables, "SeededChance", Rigged)
        record = signed(eventful_game())
        verified, shown = both(record)
        if not verified["valid"]:
            assert failed(shown) == {"deal": verified["seq"]}
            event = record["events"][verified["seq"]]
            found[event["type"], event.get("reason") == "shuffle", round_ > 1] += 1
    assert found.keys() >= {
        ("drew_for_dealer", False, False),
        ("hand_received", False, True),
        ("hand_received", True, True),
        ("cards_drawn", False, True),
    }, found


def test_any_one_card_that_is_forged_and_signed_is_found_at_its_event(both):
    game, forged = eventful_game(), set()
    events = [event for outcome in game.outcomes for event in outcome.events]
    for seq, event in reversed(list(enumerate(events))):
        hands = [it["cards"] for it in event.private.values()] or event.public.get("hands", [])
        kind = (event.type, event.public.get("reason"))
        if (cards := next(filter(None, hands), None)) and kind not in forged:
            forged.add(kind)
            honest, cards[0] = cards[0], "red-1"
            verified, shown = both(signed(game))
            cards[0] = honest
            assert (verified["seq"], failed(shown)) == (seq, {"deal": seq})
            assert not any(
                "{" in it["detail"] or "undefined" in it["detail"] for it in shown["checks"]
            )
    assert len(forged) > 6


def test_kept_evidence_exposes_the_same_records(both):
    game = Game(seats=2, join=False)
    game.do(1, Move("join", entropy="5a" * 32))
    record = resigned(game)
    false, ahead = (SIGNER.sign(GAME_ID, Head(seq, "00" * 32))._asdict() for seq in (3, 99))
    sent = {"receipt": record["receipt"], "commitment": record["commitment"], "entropy": "5a" * 32}

    verified, shown = both(record, sent)
    assert (verified["kept_entropy_used"], shown["verdict"]) == (1, "Checks passed")
    verified, shown = both(record, {**sent, "entropy": "11" * 32})
    assert (verified["kept_entropy_unused"], shown["verdict"]) == (1, "Deal not proved")
    for other in ({"commitment": "11" * 32}, {"contradicted": [false]}, {"receipt": ahead}):
        assert not both(record, {**sent, **other})[0]["valid"]


@pytest.mark.parametrize(
    ("sent", "seats"),
    [
        ({}, [0, 1, 2]),
        ({"entropy": "aa" * 32}, [0, 2]),
        ({"entropy": "bb" * 32}, [0]),
        ({"entropy": "cc" * 32}, []),
        ({"entropy": "cc" * 32, "earlier_entropy": ["aa" * 32, "bb" * 32]}, []),
        # The operator saw this entropy, and put that of seat 2 in before it.
        ({"entropy": "cc" * 32, "earlier_entropy": ["aa" * 32]}, [2]),
        ({"entropy": "dd" * 32, "earlier_entropy": ["aa" * 32]}, [0, 1, 2]),
    ],
)
def test_whoever_could_have_chosen_the_deal_is_named_and_the_headline_is_not_green(
    both, sent, seats
):
    game = Game(seats=4, join=False)
    game.do(1, Move("join", entropy="aa" * 32))
    game.do(2, Move("join", entropy="bb" * 32))
    game.do(0, Move("add_entropy", entropy="cc" * 32))
    game.do(0, Move("start"))
    game.do(1, Move("resign"))
    names = ["Ada", "Bob", "Cat"]
    record = {**resigned(game), "players": names}

    verified, shown = both(
        record, {"receipt": record["receipt"], "commitment": record["commitment"], **sent}
    )

    assert verified["could_choose"] == [{"seat": it, "how": "entropy"} for it in seats]
    assert [seat for seat, name in enumerate(names) if name in shown["about"]] == seats
    assert shown["verdict"] == ("Deal not proved" if seats else "Checks passed")


def test_an_early_receipt_is_not_taken_for_the_whole_game(both, page):
    game = Game(seats=2, join=False)
    game.do(1, Move("join", entropy="5a" * 32))
    record = resigned(game)
    early = SIGNER.sign(GAME_ID, Head(3, record["events"][3]["hash"]))._asdict()
    sent = {"receipt": early, "commitment": record["commitment"], "entropy": "5a" * 32}

    verified, shown = both(record, sent)
    assert verified["events_under_receipts"] == 4
    assert (shown["status"], shown["verdict"]) == (
        "unsure",
        f"4 of {verified['events']} events proved",
    )
    case = {"text": json.dumps(record), "keys": [record["key"]], "kept": sent}
    for state, verdict in (
        ("included", "Checks passed"),
        ("differs", "Check failed"),
        ("broken", "Check failed"),
        ("rewritten", "Log rewritten"),
        ("left out", "Not in the log"),
    ):
        assert page(**case, log={"state": state})["verdict"] == verdict


def test_cards_that_were_or_could_have_been_chosen_are_said_first(both):
    for record, verdict, first in (
        (resigned(position(["red-1", "red-2"])), "Chosen cards", "This is a practice game"),
        (resigned(Game(seats=2)), "Deal not proved", "The operator could have chosen the cards"),
    ):
        shown = both(record)[1]
        assert (shown["verdict"], shown["about"].startswith(first)) == (verdict, True)


def test_an_illegal_move_is_found_only_by_verify_as_the_page_says(both, monkeypatch):
    table = position(["red-1 blue-2 blue-3", "red-3 red-4 red-5"])
    with monkeypatch.context() as crooked:
        crooked.setattr(engine, "check_command", lambda table, command: None)
        table.play(0, "blue-2")
    assert "illegal" in both(resigned(table), agree=False)[0]["reason"]
