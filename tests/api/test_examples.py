"""Every example in the schema is sent as `/docs` would send it, and must succeed.

A new route needs only its own `examples`. If its body has a new `<blank>`, add
that to `blanks`, and if it needs more than a guest and a game in play, see `test_it_succeeds`.
"""

import json
import re
from ipaddress import ip_network

import pytest

from tests.players.conftest import mail_to, mailbox, provider, use_smtp  # noqa: F401
from tests.support.mail import code_in
from tests.support.openapi import schema
from tests.support.receivers import Http1, Receiver
from tests.tournaments.conftest import Cup
from unoserver.rest.routes import ROUTES

BEFORE_THE_DEAL = {"joinGame", "addEntropy", "invitePlayer", "addBot", "removeBot", "removePlayer"}
ADDRESS = "ada@example.org"


def bodies():
    for path, operations in schema()["paths"].items():
        for method, operation in operations.items():
            for media in operation.get("requestBody", {}).get("content", {}).values():
                for example in media["examples"].values():
                    name = operation["operationId"]
                    case = (name, method.upper(), path.removeprefix("/api/v1"), example["value"])
                    yield pytest.param(*case, id=f"{name}: {example['summary']}")


def blanks(request, me, other, game):
    """What the reader would put in for each, made only if it is asked for."""
    fixture = request.getfixturevalue

    def with_password():
        me.ok("PATCH", "/me", {"password": "correct horse"})
        return "correct horse"

    def mailed_code():
        read = fixture("mail_to")
        me.ok("PATCH", "/me", {"email": ADDRESS})
        return code_in(read(ADDRESS)[0])

    def cancelling_code():
        me.post("/email-confirmations", {"code": mailed_code()})
        me.post("/me/start-over")
        return code_in(fixture("mail_to")(ADDRESS)[-1])

    def receiver():
        fixture("settings").UNO_WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
        receiver = Receiver(Http1).__enter__()
        request.addfinalizer(lambda: receiver.__exit__(None, None, None))
        return receiver.url

    def notice():
        other.invite(me)
        return me.get("/me/inbox")["results"][0]["id"]

    return {
        "a new name": lambda: "Grace",
        "a new password": lambda: "correct horse",
        "your name": lambda: me.player["username"],
        "your password": with_password,
        "your recovery code": lambda: me.post("/me/recovery-code")["code"],
        "your address": lambda: fixture("mailbox") and ADDRESS,
        "the code in the mail": mailed_code,
        "the code that cancels": cancelling_code,
        "your token": lambda: me.token,
        "a provider's name": lambda: "local",
        "its id token": lambda: fixture("provider").id_token(),
        "its nonce": lambda: "n",
        "another player's id": lambda: other.id,
        "another player's name": lambda: other.player["username"],
        "the game's code": lambda: game["invite_code"],
        "the game's commitment": lambda: game["commitment"],
        "32 random bytes, as hex": lambda: "5a" * 32,
        "a notice's id": notice,
        "your receiver's URL": receiver,
    }


@pytest.mark.parametrize(("name", "method", "path", "body"), list(bodies()))
def test_it_succeeds(request, nobody, name, method, path, body):
    me, other = nobody.sign_up(), nobody.sign_up()
    in_play, *_, to_fill = ROUTES["games"]["POST"].examples.values()
    game = me.post("/games", to_fill if name in BEFORE_THE_DEAL else in_play)
    if name == "removePlayer":
        other.post(f"/games/{game['id']}/join")
    if name == "playAgain":
        me.move(f"/games/{game['id']}", "resign")
    fill = blanks(request, me, other, game)
    if "{tournament_id}" in path:
        cup = Cup(me, [other])
        path = path.replace("{tournament_id}", cup.made["id"])
        fill["the tournament's code"] = lambda: cup.made["invite_code"]
    if name == "setMailSubscription":
        me.post("/email-confirmations", {"code": fill["the code in the mail"]()})
    if name == "giveProof":
        me.post("/me/identities", request.getfixturevalue("provider").body())
    filled = re.sub(r"<(.+?)>", lambda blank: fill[blank[1]](), json.dumps(body))

    sender = other if name == "joinGame" else me
    answer = sender.call(
        method, path.format(game_id=game["id"], player_id=other.id), filled.encode()
    )

    assert answer.status < 300, answer.body


def test_an_example_that_is_sent_with_its_blanks_makes_no_account_that_everyone_shares(nobody):
    example = ROUTES["players"]["POST"].examples["With a password"]
    assert nobody.call("POST", "/players", example).refusal == (400, "invalid_request")
