from random import Random

import pytest
from hypothesis import given, settings

from games.audit.chain import Head
from games.audit.files import Unreadable
from games.audit.history import Discrepancy
from games.audit.receipts import Receipt, Signer
from games.audit.verify import verify
from games.engine import game as engine
from games.engine.moves import Move
from tests.support.random_games import finished_game, seeds
from tests.support.records import SIGNER, kept, signed
from tests.support.table import GAME_ID, position

KEYS = [SIGNER.public_key]
SHORT = {"seats": 3, "rules": {"hand_size": 3, "max_rounds": 1}}


def wrong(record, keys=None, receipts=()):
    with pytest.raises(Discrepancy) as caught:
        verify(record, keys, receipts)
    return caught.value


def paths(node, path=()):
    children = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    for name, child in children:
        yield (*path, name)
        yield from paths(child, (*path, name))


def other_values(value):
    yield from (None, True, False, 0, 1, "", [], {}, 10**30, 0.5)
    if isinstance(value, int):
        yield from (value + 1, value - 1, value + 0.5, str(value))
    if isinstance(value, str):
        yield from (
            value.upper(),
            f" {value}",
            value[:-1] + "0",
            value[:-1] + "1",
            "red",
            "red-1",
            "\ud800",
        )
    if isinstance(value, list):
        yield from (value[:-1], [*value, None])
    if isinstance(value, dict):
        yield {**value, "extra": None}


def blamed(record, path):
    """The `seq` that a change here should be reported at."""
    if path[0] in ("moves", "events") and len(path) > 1:
        return record[path[0]][path[1]]["seq"]
    return record["receipt"]["seq"] if path[0] in ("receipt", "key") else 0


def check_every_change_at(record, path):
    parent = record
    for name in path[:-1]:
        parent = parent[name]
    original, seq = parent[path[-1]], blamed(record, path)
    for value in other_values(original):
        if repr(value) != repr(original):
            parent[path[-1]] = value
            if path in (("format",), ("version",)):
                with pytest.raises(Unreadable):
                    verify(record)
            else:
                found = wrong(record)
                assert found.seq == seq or path in (("moves",), ("events",)), (path, value, found)
    parent[path[-1]] = original


def changeable(record):
    return [path for path in paths(record) if path[0] != "players"]


@pytest.mark.thorough
def test_every_value_of_a_short_record_is_covered():
    record = kept("practice")
    for path in changeable(record):
        check_every_change_at(record, path)
    assert verify(record).practice


@pytest.mark.thorough
@given(seeds)
@settings(max_examples=20)
def test_changing_any_value_of_any_game_fails_at_its_seq(seed):
    record = signed(finished_game(seed, **SHORT))
    for path in Random(seed).sample(changeable(record), 8):
        check_every_change_at(record, path)
    assert verify(record, KEYS).events == len(record["events"])


@pytest.mark.thorough
@given(seeds)
@settings(max_examples=15)
@pytest.mark.parametrize("part", ["moves", "events"])
def test_dropping_repeating_or_reordering_fails_at_its_seq(part, seed):
    record = signed(finished_game(seed, **SHORT))
    items, random = record[part], Random(seed)
    seqs = [*(item["seq"] for item in items), len(record["events"])]
    for at in {0, len(items) - 1, *random.choices(range(len(items)), k=5)}:
        assert wrong({**record, part: items[:at] + items[at + 1 :]}).seq == seqs[at]
        assert wrong({**record, part: items[: at + 1] + items[at:]}).seq == seqs[at + 1]
        if (other := random.randrange(len(items))) != at:
            swapped = list(items)
            swapped[at], swapped[other] = items[other], items[at]
            assert wrong({**record, part: swapped}).seq == seqs[min(at, other)]


@pytest.mark.thorough
@given(seeds)
@settings(max_examples=25)
def test_the_record_of_any_honest_game_verifies(seed):
    game = finished_game(seed)
    assert verify(signed(game), KEYS).winners == list(game.state.winners)


def test_names_may_change_and_are_reported_as_unverified():
    record = kept("practice")
    record["players"][0] = "someone else"
    assert verify(record).unverified_names[0] == "someone else"


def test_a_signed_game_that_stops_early_fails():
    game = finished_game(1, **SHORT)
    game.outcomes.pop()
    record = signed(game)
    assert (wrong(record).seq, "final event" in wrong(record).reason) == (
        len(record["events"]),
        True,
    )


@pytest.mark.parametrize(
    ("seat", "move", "by", "why"),
    [
        (0, Move("play", "blue-2"), "player", "card_does_not_match"),
        (1, Move("play", "red-3"), "player", "not_your_turn"),
        (0, Move("draw"), "bot", "not played by a bot"),
        (0, Move("timeout"), "timer", "timer_not_due"),
    ],
)
def test_an_illegal_move_or_an_early_timer_fails_though_hashed_and_signed(
    monkeypatch, seat, move, by, why
):
    table = position(["red-1 blue-2 blue-3", "red-3 red-4 red-5"], draw="green-1", turn_seconds=60)
    seq = sum(len(outcome.events) for outcome in table.outcomes)
    table.wait(59.999)
    with monkeypatch.context() as crooked:
        crooked.setattr(engine, "check_command", lambda table, command: None)
        table.do(seat, move, by)
    table.move(0, "resign")

    found = wrong(signed(table), KEYS)

    assert (found.seq, why in found.reason) == (seq, True)


def test_a_chosen_card_fails_though_hashed_and_signed():
    game = finished_game(2, **SHORT)
    game.events("hand_received")[0].private[game.events("hand_received")[0].public["seat"]][
        "cards"
    ][0] = "wild-swap"
    assert "cards is" in wrong(signed(game), KEYS).reason


def test_one_kept_receipt_exposes_a_game_forged_with_the_servers_own_key():
    honest = signed(finished_game(3, **SHORT))
    forged = signed(finished_game(4, **SHORT))
    receipt = SIGNER.sign(GAME_ID, Head(5, honest["events"][5]["hash"]))

    assert verify(forged, KEYS).receipts == 0
    assert verify(honest, KEYS, [receipt]).receipts == 1
    found = wrong(forged, KEYS, [receipt])
    assert (found.seq, "rewritten" in found.reason) == (5, True)


def test_a_kept_receipt_exposes_a_game_cut_short_by_a_forged_resignation():
    game = finished_game(5, seats=2)
    receipt = Receipt(**signed(game)["receipt"])
    del game.outcomes[4:]
    game.do(0, Move("resign"))
    assert "went on" in wrong(signed(game), KEYS, [receipt]).reason


def test_a_player_cannot_make_up_a_receipt():
    record = signed(finished_game(3, **SHORT))
    made_up = Receipt(**record["receipt"])._replace(head="00" * 32)
    assert "proves nothing" in wrong(record, KEYS, [made_up]).reason


def test_a_strangers_key_passes_only_until_the_servers_keys_are_given():
    record = signed(finished_game(3, **SHORT), Signer(bytes(32)))
    assert verify(record).key_given is False
    assert "not one of those given" in wrong(record, KEYS).reason


def test_an_option_that_is_absent_is_off_and_was_not_hashed():
    game = finished_game(3, **SHORT)
    del game.outcomes[0].events[0].public["rules"]["uno_grace_seconds"]
    assert verify(signed(game)).status == "finished"
