"""Every route, as each kind of caller. A route that is not listed here fails the test."""

import re
from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.urls import get_resolver

from players import sanctions
from players.models import Player, Token
from players.tokens import digest_of
from tests.support.api import User, id_of, seat
from tests.tournaments.conftest import Cup

# For a route that is open to anyone: the status that it gives a request with no token and no body.
OPEN = {
    "POST players": 201,
    "GET keys": 200,
    "GET rules": 200,
    "GET public-games": 200,
    "GET notification-options": 200,
    "GET schema": 200,
    "POST tokens": 400,
    "POST password-resets": 400,
    "POST email-confirmations": 400,
    "POST start-over-cancellations": 400,
    "PUT sessions": 400,
    "POST sessions": 200,
    "GET sign-in-methods": 200,
    "GET sign-in-methods/*": 404,
}
CONTACTS = [f"{method} me/{it}/*" for method in ("PUT", "DELETE") for it in ("blocks", "friends")]
ANYONE, OWN = "anyone signed in", "the owner alone"
# For a route on one game: the status for a spectator of it, and for a seat other than the host's.
ROUTES = {
    **dict.fromkeys(["GET me", "PATCH me", "DELETE me", "GET me/devices", "GET me/export"], ANYONE),
    **dict.fromkeys(["GET me/vacation", "POST me/vacation", "DELETE me/vacation"], ANYONE),
    **dict.fromkeys(["GET me/changes", "GET me/inbox", "POST me/inbox/read"], ANYONE),
    **dict.fromkeys(["GET me/push", "PUT me/push", "DELETE me/push"], ANYONE),
    **dict.fromkeys(["GET me/mail", "PUT me/mail", "DELETE me/mail"], ANYONE),
    **dict.fromkeys(["GET me/invitations", "GET me/records", "GET games", "POST games"], ANYONE),
    **dict.fromkeys(["GET lobby", "GET leaderboard", "GET players/*", "GET invites/*"], ANYONE),
    "GET players/*/ratings": ANYONE,
    **dict.fromkeys(["GET players", "POST me/devices"], ANYONE),
    **dict.fromkeys(["GET me/recovery-code", "POST me/recovery-code"], ANYONE),
    **dict.fromkeys(["GET me/identities", "POST me/identities", "DELETE me/identities"], ANYONE),
    **dict.fromkeys(
        ["GET me/blocks", "GET me/friends", "GET me/opponents", "POST reports"], ANYONE
    ),
    **dict.fromkeys(CONTACTS, ANYONE),
    **dict.fromkeys(["GET me/proof", "POST me/proof", "DELETE me/other-devices"], ANYONE),
    **dict.fromkeys(["POST me/start-over", "DELETE me/start-over"], ANYONE),
    "DELETE me/devices/*": OWN,
    "GET games/*": (200, 200),
    "GET games/*/events": (200, 200),
    "GET games/*/stream": (200, 200),
    "GET me/stream": ANYONE,
    "GET me/overview": ANYONE,
    "POST quick-match": ANYONE,
    "GET games/*/moves": (200, 200),
    "GET games/*/replay": (200, 200),
    "GET games/*/record": (409, 409),
    "GET games/*/devices": (403, 200),
    "GET games/*/log-proof": (409, 409),
    "GET games/*/transcript": (409, 409),
    "GET games/*/invitations": (403, 200),
    "POST games/*/invitations": (403, 200),
    "DELETE games/*/invitations/*": (403, 403),
    "POST games/*/remove-player": (403, 403),
    "GET games/*/join": (200, 200),
    "POST games/*/join": (200, 200),
    "POST games/*/decline": (404, 404),
    "POST games/*/entropy": (403, 200),
    "POST games/*/leave": (403, 200),
    "POST games/*/start": (403, 403),
    "POST games/*/cancel": (403, 403),
    "POST games/*/add-bot": (403, 403),
    "POST games/*/remove-bot": (403, 403),
    "GET games/*/rematch": (403, 409),
    "POST games/*/rematch": (403, 409),
    "POST games/*/forced-moves": (403, 200),
    "POST games/*/moves": (403, 409),
    **dict.fromkeys(["GET tournaments", "POST tournaments"], ANYONE),
    **{
        f"GET tournaments/*{it}": (200, 200)
        for it in ("", "/games", "/standings", "/standings.csv", "/records")
    },
    **{f"POST tournaments/*/{it}": (200, 200) for it in ("join", "leave")},
    **{f"POST tournaments/*/{it}": (403, 403) for it in ("start", "cancel", "remove-player")},
}
# Where it is not 200. Each is sent an empty body.
ANYONE_GETS = {
    **dict.fromkeys(["DELETE me", "DELETE me/push", "DELETE me/mail"], 204),
    "PUT me/mail": 400,
    **dict.fromkeys(["POST me/vacation", "POST me/inbox/read", "PUT me/push", "POST games"], 400),
    **dict.fromkeys(["GET me/push", "GET invites/*"], 404),
    **dict.fromkeys(["GET players", "POST me/devices"], 400),
    **dict.fromkeys(["POST me/identities", "DELETE me/identities"], 400),
    "POST me/recovery-code": 201,
    "POST me/proof": 400,
    "POST me/start-over": 202,
    **dict.fromkeys(["DELETE me/start-over", "DELETE me/other-devices"], 204),
    "POST reports": 400,
    "POST quick-match": 400,
    "POST tournaments": 400,
    **dict.fromkeys(CONTACTS, 204),
}
# The weakest scope that reaches a route. Every other needs a full token.
SCOPES = {
    **{route: "play" for route in ROUTES if route.startswith(("POST games", "DELETE games"))},
    **{route: "read" for route in ROUTES if route.startswith("GET games")},
    **dict.fromkeys(["GET me", "GET me/changes", "GET me/invitations", "GET me/records"], "read"),
    **dict.fromkeys(["GET lobby", "GET leaderboard", "GET invites/*"], "read"),
    **dict.fromkeys(
        ["GET players", "GET players/*", "GET players/*/ratings", "GET me/stream"], "read"
    ),
    "GET me/overview": "read",
    "GET games/*/devices": "full",
    "POST quick-match": "play",
    **{it: "read" if it.startswith("GET") else "play" for it in ROUTES if " tournaments" in it},
}
# What a token that is not fresh cannot do, with the query and body that ask for it.
NEEDS_PROOF = {
    "PATCH me": ("", {"password": "the thief's own"}),
    "POST me/devices": ("", {"scope": "read"}),
    "POST me/identities": ("", {"provider": "p", "id_token": "t", "nonce": "n"}),
    "DELETE me/identities": ("?provider=p", {}),
    **dict.fromkeys(["DELETE me", "POST me/recovery-code"], ("", {})),
    **dict.fromkeys(["DELETE me/devices/*", "DELETE me/other-devices"], ("", {})),
}
DESPITE_BAN = {
    *("GET me/export", "DELETE me", "DELETE me/push", "DELETE me/mail"),
    *("GET me/devices", "DELETE me/devices/*", "DELETE me/other-devices"),
    *("GET me/proof", "POST me/proof", "POST me/start-over", "DELETE me/start-over"),
}
PAGES = {
    "^docs/?$": 200,
    "^healthz/?$": 200,
    "^readyz/?$": 200,
    "^metrics/?$": 404,
    "log/": 404,
    "admin/": 302,
    "admin": 302,
    "": 200,
}


def api_routes(patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from api_routes(pattern.url_patterns)
        else:
            for method in set(pattern.callback.cls().allowed_methods) - {"OPTIONS", "HEAD"}:
                yield f"{method} {re.sub('<.*?>', '*', str(pattern.pattern))}"


def test_every_route_is_known_here(client, db):
    api, *pages = get_resolver().url_patterns
    assert set(api_routes(api.url_patterns)) == {*OPEN, *ROUTES}
    assert {
        str(it.pattern): client.get("/" + str(it.pattern).strip("^?$")).status_code for it in pages
    } == PAGES


@pytest.mark.parametrize("route", OPEN)
def test_an_open_route_needs_no_token(nobody, route):
    method, path = route.split()
    for token in (None, "uno_made_up"):
        headers = {
            "Content-Type": "application/json",
            "Authorization": f"Bearer {token}" if token else "",
        }
        assert nobody.transport.send(method, f"/api/v1/{path}", b"", headers)[0] == OPEN[route]


def test_the_shortcut_for_an_unchanged_game_opens_nothing(nobody, ada, bob):
    game = ada.create(seats=2)
    tag = {"If-None-Match": "*"}
    assert ada.call("GET", game, headers=tag).status == 304
    assert bob.call("GET", game, headers=tag).status == 404
    for method in ("GET", "POST", "DELETE"):
        assert User(nobody.transport, "uno_made_up").call(method, game, headers=tag).status == 401


@pytest.mark.thorough
@pytest.mark.parametrize("route", ROUTES)
def test_each_caller_gets_what_is_theirs(nobody, ada, bob, cat, route):
    games = {
        it: seat([ada, bob], seats=5, bots=["easy"], visibility=it) for it in ("public", "private")
    }
    revoked, invited = nobody.sign_up(), nobody.sign_up()
    for game in games.values():
        ada.invite(invited, game)
    revoked.ok("DELETE", f"/me/devices/{revoked.get('/me/devices')['results'][0]['id']}")
    adas = {
        "players": ada.player["id"],
        "me": ada.get("/me/devices")["results"][0]["id"],
        "invites": "x",
    }

    commitments = {it: bob.get(game)["commitment"] for it, game in games.items()}
    cups = {it: Cup(ada, visibility=it).made for it in games if "tournaments/" in route}

    def attempt(user, visibility="public", query="", sent=None, **options):
        method, path = route.split()
        game = games[visibility]
        body = {
            "invitations": {"username": "cat"},
            "entropy": {"entropy": "11" * 32, "commitment": commitments[visibility]},
            "add-bot": {"bot": "easy"},
            "remove-bot": {"seat": 4},
            "remove-player": {"seat": 1},
            "forced-moves": {"mode": "draw"},
            "moves": {"type": "resign"},
        }.get(path.split("/")[-1], {})
        if route in CONTACTS or path.endswith("invitations/*"):
            path = path.removesuffix("*") + (ada.id if route in CONTACTS else invited.id)
        if path.startswith("tournaments/"):
            path = path.replace("*", cups[visibility]["id"])
            body = {"player": bob.id} if path.endswith("remove-player") else {}
        path = path.replace("*", adas.get(path.split("/")[0], str(id_of(game))))
        with transaction.atomic():
            answer = user.call(method, f"/{path}{query}", sent or body, **options)
            transaction.set_rollback(True)
        return answer

    for outsider in (nobody, revoked, User(nobody.transport, "uno_made_up")):
        assert attempt(outsider).refusal == (401, "not_authenticated")
    if ROUTES[route] == OWN:
        assert (attempt(bob).status, attempt(ada).status) == (404, 204)
    elif ROUTES[route] == ANYONE:
        answer = attempt(cat)
        assert answer.status == ANYONE_GETS.get(route, 200)
        shown = answer.content.decode()
        private = (id_of(games["private"]), ada.get(games["public"])["invite_code"], adas["me"])
        assert not any(str(secret) in shown for secret in private)
    else:
        assert (attempt(cat).status, attempt(bob).status) == ROUTES[route]
        assert attempt(cat, "private").refusal == (404, "not_found")

    # Whichever of them made the block, and though cat had been invited.
    for one, other in ((bob, cat), (cat, bob)):
        with transaction.atomic():
            ada.invite(cat, games["private"])
            before = attempt(cat)
            one.block(other)
            if "games/*" in route:
                for visibility in games:
                    hidden = attempt(cat, visibility, headers={"If-None-Match": "*"})
                    assert hidden.refusal == (404, "not_found")
                    # Only the one who made the block is told of it.
                    is_blank = hidden.body == attempt(nobody.sign_up(), "private").body
                    assert is_blank or (one is cat and hidden.body["reason"] == "blocked")
            else:
                answer = attempt(cat)
                assert answer.status == before.status
                assert not any(str(id_of(it)) in answer.content.decode() for it in games.values())
                assert one is cat or bob.id not in answer.content.decode()
            transaction.set_rollback(True)

    for scope, reaches in (("read", ["read"]), ("play", ["read", "play"])):
        lent = User(ada.transport, ada.post("/me/devices", {"scope": scope})["token"])
        if SCOPES.get(route) in reaches:
            assert attempt(lent, "private").status == attempt(ada, "private").status
        else:
            refused = attempt(lent)
            assert refused.refusal == (403, "not_allowed") and scope in refused.body["detail"]

    # Ada gains a way in, and a device whose token is no longer fresh.
    ada.ok("PATCH", "/me", {"password": "long enough"})
    stale = User(
        ada.transport, **ada.post("/tokens", {"username": "ada", "password": "long enough"})
    )
    Token.objects.filter(digest=digest_of(stale.token)).update(
        fresh_until=datetime(2020, 1, 1, tzinfo=UTC)
    )
    usual = attempt(ada).status
    if route in NEEDS_PROOF:
        query, body = NEEDS_PROOF[route]
        assert attempt(stale, query=query, sent=body).refusal == (403, "proof_needed")
        proven = attempt(stale, query=query, sent={**body, "current_password": "long enough"})
        assert proven.status == attempt(ada, query=query, sent=body).status != 403
    else:
        assert attempt(stale).status == usual

    sanctions.ban(Player.objects.get(username="ada"), datetime(2100, 1, 1, tzinfo=UTC), "Spam.")
    if route in DESPITE_BAN:
        assert (attempt(ada).status, attempt(lent).refusal) == (usual, (403, "not_allowed"))
        return
    for banned in (ada, lent):
        # With a tag, a game's shortcut is tried too.
        refused = attempt(banned, headers={"If-None-Match": "*"})
        assert (refused.refusal, refused.body["reason"]) == ((403, "banned"), "Spam.")
