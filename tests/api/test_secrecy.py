"""Two games that differ only in cards that a viewer may not see must look the same to them."""

import json
import re

import pytest

from games.store.models import Game
from tests.support.api import id_of, seat, work
from tests.support.openapi import schema

# Ada and the spectator may see none of the cards in braces.
HANDS = [
    "red-1 red-2 blue-1 blue-2",
    "wild-draw4 red-3 blue-skip {0} {1}",
    "red-4 blue-3 {2} {3}",
]
SECRETS = [
    "green-1 green-2 green-5 green-6 yellow-1 green-8 green-9 green-0 yellow-2 yellow-5 yellow-6 "
    "green-4 yellow-8 yellow-0",
    "yellow-5 wild yellow-0 green-skip green-9 yellow-2 yellow-6 green-1 wild-swap blue-7 blue-9 "
    "blue-8 red-8 red-9",
]


def story(ada, bob, cat, game, clock):
    yield
    yield ada.move(game, "play", "red-1")
    bob.move(game, "play", "red-3")
    cat.move(game, "draw")
    yield ada.move(game, "play", "red-2")
    bob.move(game, "play", "wild-draw4", color="blue")
    yield
    cat.move(game, "challenge")
    yield
    yield ada.move(game, "play", "blue-1")
    bob.move(game, "catch_uno")
    yield
    clock.advance(days=3)
    work(game)
    clock.advance(days=-3)
    yield
    cat.move(game, "resign")
    yield


def reads(viewer, game, code):
    """Every GET in the schema, so that a new route is covered from the day that it is added."""
    for template, operations in schema()["paths"].items():
        # A tournament's routes show only games that are its own, and this one is not.
        if "get" in operations and "{tournament_id}" not in template:
            path = template.removeprefix("/api/v1").format(
                game_id=id_of(game), code=code, player_id=viewer.player["id"], provider="x"
            )
            taken = {it.get("name") for it in operations["get"].get("parameters", ())}
            for query in ("", "include=game,proof", "include=hands", "seq=5"):
                if not query or query.partition("=")[0] in taken:
                    answer = viewer.call("GET", f"{path}?status=active&until=2026-01-01&{query}")
                    yield path, answer.status, sorted(answer.headers), opened(answer.body)


def opened(body):
    """A stream's message has its JSON as text, in which no id would be recognized."""
    if message := isinstance(body, str) and re.fullmatch(r"id: (.*)\ndata: (.*)\n\n", body):
        return {"message": message[1], "data": json.loads(message[2])}
    return body


def everything_seen(nobody, who, secrets, clock):
    *users, eve = [nobody.sign_up(name) for name in ("ada", "bob", "cat", "eve")]
    viewer = users[0] if who == "a player" else eve
    # Ada's own penalty cards are the same in both games.
    cards = secrets.split()
    pile = "{4} {5} {6} {7} {8} {9} {10} red-5 red-6 blue-5 blue-6 {11} {12} {13}".format(*cards)
    game = seat(users, [hand.format(*cards) for hand in HANDS], draw=pile, visibility="public")
    code, seen = users[0].get(game)["invite_code"], []
    for answer in story(*users, game, clock):
        seen += [answer if viewer is users[0] else None, *reads(viewer, game, code)]
        for card in ("green-1", "yellow-5", "wild"):
            attempt = {"type": "play", "card": card, "color": "red" if card == "wild" else None}
            seen.append(viewer.call("POST", f"{game}/moves", attempt).body)
    text = json.dumps(seen)
    assert bytes(Game.objects.get(pk=id_of(game)).seed).hex() not in text
    for user in (*users, eve):
        user.ok("DELETE", "/me")
    assert '"data": {"events"' in text and '"data": {"games"' in text
    text = re.sub(r"\b\d{13}(_\d+)+", "CURSOR", text)
    # Accounts are stamped by the web process's clock, which the tests do not stop.
    text = re.sub(r'"(id|device|cursor|created_at|signed_in_at)": "[^"]*"', r'"\1": "ID"', text)
    text = (
        text.replace(str(id_of(game)), "ID")
        .replace(code, "CODE")
        .replace(viewer.player["id"], "ID")
    )
    return json.loads(re.sub(r"\b[0-9a-f]{64,128}\b", "HASH", text))


@pytest.mark.thorough
@pytest.mark.parametrize("who", ["a player", "a spectator"])
def test_hidden_cards_change_nothing_on_any_route(nobody, clock, who):
    first, second = (everything_seen(nobody, who, cards, clock) for cards in SECRETS)
    assert first == second


def test_the_same_comparison_does_tell_them_apart_for_one_who_holds_the_cards(ada, bob, cat, clock):
    def seen(secrets):
        hands = [hand.format(*secrets.split()) for hand in HANDS]
        game = seat([ada, bob, cat], hands)
        return [body["me"] for path, _, _, body in reads(cat, game, "x") if path == game]

    assert seen(SECRETS[0]) != seen(SECRETS[1])


def test_the_accepted_leak_is_only_that_a_drawn_card_was_playable(ada, bob, clock):
    def seen(card):
        game = seat([ada, bob], ["red-1", "blue-1"], draw=card)
        ada.move(game, "draw")
        view = bob.get(game)
        return view["phase"], view["me"]["drawn_card"], bob.events(game)[1:]

    assert seen("red-9") == seen("wild")
    assert (seen("red-9")[0], seen("green-1")[0]) == ("drawn", "play")
