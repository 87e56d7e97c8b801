"""The schema says of each field of a body exactly what its reader does."""

import json
import re

import pytest

from games.audit.verify import verify
from tests.support.api import id_of, seat
from tests.support.openapi import schema
from tests.support.records import kept

SHAPES = schema()["components"]["schemas"]
# What the readers say when a value is of the wrong type, out of range, or unknown.
WRONG_IN_ITSELF = re.compile(
    r"Must be (a (?!time of day)|one of|text|true|an id|\d)|Unknown field|is not a card"
)
# As these are as large as they can be, no bound that depends on them is lower than the schema's.
WIDEST = {
    "createGame": {"seats": 10, "rules": {"target_score": 5000}},
    "makeMove": {"type": "resign"},
    "addEntropy": {"entropy_hash": "11" * 32},
    "setPushTarget": {"channel": "apns", "address": "ab"},
}
# What an object inside a body must have, before its other fields are looked at.
NESTED = {"hands": [], "p256dh": "1", "auth": "1", "start": "1", "end": "2", "time_zone": "UTC"}
OPERATIONS = {
    it["operationId"]: (method.upper(), path, it["requestBody"]["content"]["application/json"])
    for path, operations in schema()["paths"].items()
    for method, it in operations.items()
    if it["operationId"]
    in (
        *WIDEST,
        "joinGame",
        "addBot",
        "removeBot",
        "setForcedMoves",
        "startVacation",
        "markNoticesRead",
    )
}


def trials(node):
    """Values, each with whether the schema allows it and the path to the part that is tried."""
    while "$ref" in node or "allOf" in node:
        node = SHAPES[node["$ref"].rpartition("/")[2]] if "$ref" in node else node["allOf"][0]
    yield {"object": [], "string": 1}.get(node["type"], "1"), False, ()
    if node["type"] == "object":
        base = {name: NESTED[name] for name in node.get("required", ()) if name in NESTED}
        yield {**base, "nonsense": 1}, False, ("nonsense",)
        for name, field in node["properties"].items():
            yield {**base, name: None}, name not in node.get("required", ()), (name,)
            for value, allowed, path in trials(field):
                yield {**base, name: value}, allowed, (name, *path)
    elif node["type"] == "array":
        items = list(trials(node["items"]))
        good = next(value for value, allowed, _ in items if allowed)
        yield from (([value], allowed, ("0", *path)) for value, allowed, path in items)
        yield from (([good] * (node["maxItems"] + more), not more, ()) for more in (0, 1))
    elif node["type"] == "integer":
        low, high = node["minimum"], node["maximum"]
        yield from ((it, True, ()) for it in (low, high, float(low)))
        yield from ((it, False, ()) for it in (low - 1, high + 1, low + 0.5, True))
    elif node["type"] == "boolean":
        yield True, True, ()
    elif node == {"type": "string"}:
        yield "1" * 32, True, ()  # An id, whose form the schema does not state.
    elif words := node.get("x-extensible-enum"):
        yield from ((word, True, ()) for word in words[:12])
        yield "nonsense", False, ()
    else:
        sizes = (0, 1, 18, 19, 63, 64, 65, 2000, 2001, node.get("maxLength", 0))
        for text in ("1" * size for size in sizes):
            fits = node.get("minLength", 0) <= len(text) <= node.get("maxLength", 10**6)
            yield text, fits and bool(re.match(node.get("pattern", ""), text)), ()


@pytest.mark.thorough
@pytest.mark.parametrize("operation", OPERATIONS)
def test_the_readers_accept_what_the_schema_allows_and_no_more(ada, settings, operation):
    settings.UNO_RATE_LIMITS = False
    method, route, content = OPERATIONS[operation]
    route = route.removeprefix("/api/v1").format(game_id=id_of(ada.create(seats=9)))
    for value, allowed, path in trials(content["schema"]):
        body = {**WIDEST.get(operation, {}), **value} if isinstance(value, dict) else value
        answer = ada.call(method, route, body)
        errors = answer.body["errors"] if answer.status == 400 else {}
        reason = errors.get(".".join(path) or "body", [""])[0]
        assert bool(WRONG_IN_ITSELF.search(reason) or "required" in reason) != allowed, (
            body,
            errors,
        )


def test_a_whole_number_may_have_a_point(ada, bob):
    game = seat([ada, bob], ["red-1 red-2 red-3", "blue-1"], seats=2.0, rules={"hand_size": 7.0})
    move = {"type": "play", "card": "red-1", "expected_turn_id": 1.0}
    first = ada.post(f"{game}/moves", move, key="k")
    assert ada.post(f"{game}/moves", {**move, "expected_turn_id": 1}, key="k") == first
    assert ada.get(f"{game}/events?after=1.0&limit=2.0") == ada.get(
        f"{game}/events?after=1&limit=2"
    )
    assert b'"hand_size":7,' in ada.call("GET", game).content
    for wrong in (b"2.5", b"1e999", b"NaN"):
        assert ada.call("POST", "/games", b'{"seats": %s}' % wrong).status == 400


def test_a_record_whose_numbers_all_have_a_point_verifies():
    record = kept("house-rules")
    assert verify(json.loads(json.dumps(record), parse_int=float)) == verify(record)
