import json
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from jsonschema_rs import validator_for

from games.audit.chain import BEFORE_FIRST_EVENT, Chain
from games.engine import promises, words
from games.engine.moves import MAKERS, NEEDED_BY, TABLE_MOVES, Move
from games.engine.timers import next_timer
from games.engine.versions import RULES_VERSION
from games.seen.events import event_json
from games.seen.game import past_move_json
from tests.support.openapi import schema, strict_faults, strict_schema
from tests.support.random_games import random_move, random_setup
from tests.support.records import KEPT, signed
from tests.support.table import GAME_ID, Game
from unoserver.refusals import NotAllowed, Refusal

STAMP = {"seq": 9, "at": "2027-01-15T08:00:00Z", "by": "player"}
PLAYED = {**STAMP, "type": "card_played", "seat": 0, "card": "red-7", "color": "red"}
PROBLEM = {"title": "Conflict", "status": 409, "code": "not_your_turn", "detail": "Wait."}
ENTROPY = "ab" * 32


def components(document):
    return document["components"]["schemas"]


def answer_of(path, method, status, media_type):
    answers = strict_schema()["paths"][f"/api/v1{path}"][method]["responses"]
    return answers[str(status)]["content"][media_type]["schema"]


def test_anyone_may_ask_for_it(client):
    assert client.get("/api/v1/schema?strict=True").json() == strict_schema()
    for query in ("strict=false", "strict="):
        assert client.get(f"/api/v1/schema?{query}").json() == schema()
    refused = client.get("/api/v1/schema?strict=very")
    assert refused.status_code == 400 and "strict" in refused.json()["errors"]


def test_it_is_valid_openapi_3_1():
    specification = files("drf_spectacular.validation") / "openapi_3_1_schema.json"
    validator_for(json.loads(specification.read_text())).validate(strict_schema())
    text = json.dumps(strict_schema())
    assert not re.search("nullable|x-extensible-enum", text)
    assert set(re.findall(r"#/components/schemas/(\w+)", text)) == set(components(strict_schema()))


def test_both_schemas_agree_on_fields_and_on_what_may_be_absent_or_null():
    for name, default in components(schema()).items():
        if "oneOf" in (strict := components(strict_schema())[name]):
            continue
        assert set(strict["required"]) == set(default.get("required", ())), name
        assert {field: "anyOf" in it for field, it in strict["properties"].items()} == {
            field: it.get("nullable", False) for field, it in default["properties"].items()
        }, name


@pytest.mark.parametrize(
    ("name", "right", "changes"),
    [
        (
            "Move",
            {"type": "play", "card": "wild", "color": "red", "uno": True, "expected_seq": 3},
            [{"type": "paly"}, {"type": "draw"}, {"card": ...}, {"card": "wlid"}, {"color": "rde"}],
        ),
        ("Move", {"type": "choose_color", "color": "red"}, [{"color": ...}, {"uno": True}]),
        ("Move", {"type": "draw"}, [{"type": "timeout"}, {"swap_with": 1}]),
        ("PastMove", {**STAMP, "seat": 0, "type": "timeout"}, [{"type": "play"}, {"type": "join"}]),
        (
            "Event",
            PLAYED,
            [{"count": 1}, {"cards": []}, {"card": ...}, {"card": "red-77"}, {"seat": None}],
        ),
        ("Event", {**STAMP, "type": "game_cancelled", "reason": "expired"}, [{"reason": "bluff"}]),
        ("Problem", PROBLEM, [{"code": "not_your_trun"}]),
        ("NewDevice", {"scope": "play", "device_name": None}, [{"scope": "paly"}, {"scope": None}]),
    ],
)
def test_a_mistake_is_invalid(name, right, changes):
    assert not strict_faults(name, right)
    for change in changes:
        wrong = {field: it for field, it in {**right, **change}.items() if it is not ...}
        assert strict_faults(name, wrong), change


def test_a_refusal_has_only_the_codes_of_its_route_and_status():
    refusal = answer_of("/games/{game_id}/moves", "post", 409, "application/problem+json")
    assert not strict_faults(refusal, PROBLEM)
    assert strict_faults(refusal, {**PROBLEM, "code": "username_taken"})


def test_the_codes_are_those_of_the_docs():
    page = (Path(__file__).parents[2] / "docs/apps/errors.md").read_text()
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\| \d+ \|([^|]+)", page)))
    assert {*listed, "server_error"} == set(components(strict_schema())["ErrorCode"]["enum"])


@pytest.mark.parametrize(
    ("path", "media_type", "name"),
    [
        ("/games/{game_id}/stream", "text/event-stream", "EventPage"),
        ("/me/stream", "text/event-stream", "Changes"),
        ("/games/{game_id}/record", "application/json", "GameRecord"),
        ("/me/records", "application/x-ndjson", "GameRecord"),
    ],
)
def test_streams_and_records_are_typed(path, media_type, name):
    assert answer_of(path, "get", 200, media_type) == {"$ref": f"#/components/schemas/{name}"}


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_a_kept_record_fits(path):
    record = json.loads(path.read_text())
    assert not strict_faults("GameRecord", record)
    record["events"][-1]["card"] = "red-7"
    assert strict_faults("GameRecord", record)


def try_any_command(game, random):
    """Offer the engine a move of any type, sometimes with a stray field. It refuses most."""
    kind = random.choice(get_args(words.MoveType))
    seat = random.choice([0, random.randrange(len(game.state.seats))])
    values = {
        "card": "red-7",
        "color": "red",
        "swap_with": 1,
        "entropy": ENTROPY,
        "entropy_hash": promises.promise_of(ENTROPY),
        "bot": "easy",
        "target": random.randrange(len(game.state.seats)),
        "until_ms": game.now + 5000,
        "length_ms": 1000,
        "mode": "draw",
    }
    fields = {
        name: value
        for name, value in values.items()
        if kind in NEEDED_BY.get(name, ()) or random.random() < 0.03
    }
    if kind in ("cancel", "stop", "resign", "leave") and random.random() < 0.8:
        return
    game.now = game.state.at + (-1000 if kind == "clock_set_back" else 1000)
    for by in MAKERS:
        with suppress(Refusal):
            game.do(seat, Move(kind, **fields), by)
            break
    game.now = game.state.at


def unruly_game(seed):
    random = Random(seed)
    setup = random_setup(random)
    setup["rules"] |= {"vacations": True, "turn_seconds": 3600, "expiry_seconds": 3600}
    setup["rules"] |= random.choice([{}, {"time_limit_seconds": 7200}])
    setup["hosted_by"] = random.choice(["seat", "organiser", "nobody"])
    setup["waits_for_promises"] = random.random() < 0.3
    if neglected := seed % 8 == 0:
        setup["rules"] |= {"absence": "bot", "time_limit_seconds": None}
    game = Game(seed, join=seed % 2 == 0, version=RULES_VERSION, **setup)
    if seed % 2 and len(game.state.seats) > 2:
        for move in (Move("add_bot", bot="easy"), Move("remove_bot", target=1)):
            with suppress(Refusal):
                game.do(0, move, "player")
    for _ in range(1500):
        state = game.state
        if state.over or len(game.outcomes) > 200:
            break
        pressing = state.closes_at or state.deals_at or state.uno_window
        away = [number for number, seat in enumerate(state.seats) if seat.state == "away"]
        idle = neglected and state.status == "active" and not away
        if next_timer(state) and (idle or random.random() < (0.3 if pressing else 0.003)):
            game.fire_timer()
        elif away and random.random() < 0.5:
            game.do(away[0], Move("come_back"), "player")
        elif state.status == "active" and random.random() < 0.5:
            # It may pick a bot to resign.
            with suppress(NotAllowed):
                random_move(game, random)
        else:
            try_any_command(game, random)
    return game


@pytest.mark.thorough
def test_the_moves_and_events_of_random_games_fit_their_declarations():
    moves, events = set(), set()
    for game in map(unruly_game, range(80)):
        assert not strict_faults("GameRecord", signed(game))
        chain, head = Chain(GAME_ID, game.seed), BEFORE_FIRST_EVENT
        for outcome in game.outcomes:
            moves.add(outcome.command.move.type)
            assert not strict_faults("Command", outcome.command.to_json())
            if outcome.command.move.type in TABLE_MOVES:
                assert not strict_faults("PastMove", past_move_json(0, outcome.command))
            for link in chain.extend(head, outcome):
                events.add(link.public["type"])
                for viewer in (None, *link.private):
                    assert not strict_faults("Event", event_json(link, viewer))
    assert moves == set(get_args(words.MoveType))
    assert len(events) > 40
