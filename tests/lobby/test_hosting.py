"""Hosts who have no seat, names, held seats, and rated games among friends."""

import pytest

from games.audit.verify import verify
from games.engine.rules import read_new_rules
from games.evidence.stored_games import fault_in
from games.lobby.tables import seat_together
from games.moderation import measures
from games.store import access, lists
from games.store.models import Game
from games.store.signing import published_keys
from games.store.writing import Details
from players.models import Player
from tests.support.api import User, id_of, notices, seat

PASSWORD = "plum tree lantern"


def ids(user, path):
    return [f"/games/{it['id']}" for it in user.listed(path)]


@pytest.fixture
def members(nobody):
    return [nobody.sign_up(name, PASSWORD) for name in ("Mia", "Noor")]


def test_an_organiser_does_all_that_a_host_does_and_gets_a_record_that_verifies(ada, bob, cat):
    game = ada.create(seats=4, host_plays=False, start="by_host", players=[bob.id, cat.id])
    seen = ada.get(game)
    assert (seen["host"], seen["organiser"], seen["me"]) == (-1, ada.player, None)
    assert ada.call("POST", f"{game}/join").refusal == (403, "not_allowed")
    ada.ok("DELETE", f"{game}/invitations/{cat.id}")
    bob.post(f"{game}/join")
    cat.post(f"{game}/join", {"invite_code": seen["invite_code"]})
    for action in ("start", "cancel"):
        assert bob.call("POST", f"{game}/{action}").refusal == (403, "not_allowed")
    ada.post(f"{game}/remove-player", {"seat": 0})
    for action, body in [("add-bot", {"bot": "easy"})] * 2 + [("remove-bot", {"seat": 3})]:
        ada.post(f"{game}/{action}", body)
    dealt = ada.post(f"{game}/start")
    assert [it["player"] or it["bot"] for it in dealt["seats"]] == [cat.player, "easy"]
    assert not [it for it in ada.events(game) if "cards" in it]

    cat.move(game, "resign")
    record = ada.get(f"{game}/record")
    assert (verify(record).winners, record["events"][0]["hosted_by"]) == ([1], "organiser")
    assert "The host withdraws an invitation." in ada.get(f"{game}/transcript")
    assert record["game"] in ada.get("/me/records") and notices(ada) == ["game_over"]
    assert fault_in(id_of(game), published_keys()) is None


def test_an_organiser_hears_what_a_host_does_and_outlasts_the_first_seat(ada, bob, cat):
    game = ada.create(seats=2, host_plays=False, start="by_host", players=[bob.id, cat.id])
    for user in (bob, cat):
        user.post(f"{game}/join")
    assert [(it["my_seat"], it["my_deal"]) for it in ada.get("/me/overview")["games"]] == [
        (None, True)
    ]
    assert not bob.get("/me/overview")["games"][0]["my_deal"]
    assert bob.post(f"{game}/leave")["status"] == "waiting"
    assert notices(ada) == ["table_full", "player_left"]
    assert [it["type"] for it in ada.listed("/me/inbox?unread=true")] == ["player_left"]
    assert [it["id"] for it in ada.get("/me/changes")["games"]] == [str(id_of(game))]


def test_bots_cannot_have_a_table_to_themselves(ada):
    game = ada.create(seats=3, host_plays=False, bots=["easy"] * 2)
    assert ada.call("POST", f"{game}/add-bot", {"bot": "easy"}).refusal == (409, "game_full")
    assert ada.call("POST", f"{game}/start").refusal == (409, "not_enough_players")


def test_hosted_games_are_listed_and_count_against_the_limits(ada, bob, clock, monkeypatch):
    def made(user, **body):
        clock.advance(seconds=1)
        return user.create(seats=3, visibility="public", **body)

    joined, seated = made(bob, host_plays=False), made(ada)
    ada.post(f"{joined}/join")
    organised = [made(ada, host_plays=False) for _ in range(3)][::-1]
    assert ids(ada, "/games?hosted=true&limit=2") == [*organised, seated]
    assert (ids(ada, "/games?hosted=false"), ids(ada, "/games")) == ([joined], [seated, joined])
    assert ids(bob, "/lobby")[-1] == organised[0]
    monkeypatch.setattr(lists, "MOST_OPEN_GAMES", 5)
    assert ada.call("POST", "/games", {"seats": 2}).refusal == (409, "limit_reached")


@pytest.mark.parametrize(("how", "reason"), [("deleted", "cancelled"), ("banned", "stopped")])
def test_an_organiser_who_goes_takes_only_the_waiting_games(ada, bob, cat, how, reason):
    waiting, running = (ada.create(seats=n, host_plays=False, visibility="public") for n in (3, 2))
    for game in (waiting, running):
        for user in (bob, cat):
            user.post(f"{game}/join")
    if how == "banned":
        measures.ban("admin", Player.objects.get(pk=ada.id), "Spam.", 1)
    else:
        ada.ok("DELETE", "/me")
    assert (bob.get(waiting)["end_reason"], bob.get(running)["status"]) == (reason, "active")


def test_a_block_with_the_organiser_keeps_a_player_out_but_never_the_organiser(ada, bob, cat):
    game = ada.create(seats=3, host_plays=False, visibility="public")
    cat.post(f"{game}/join")
    for other in (bob, cat):
        ada.block(other)
    assert (bob.call("POST", f"{game}/join").status, ids(bob, "/lobby")) == (404, [])
    assert ada.get(game)["seats"][0]["player"] == cat.player


def test_a_name_is_shown_only_to_the_host_and_those_seated_or_invited(nobody, ada, bob, cat):
    name, stranger = "<b>Cup</b>, table 1", nobody.sign_up()
    game = ada.create(seats=3, host_plays=False, visibility="public", name=f" {name} ")
    bob.post(f"{game}/join")
    ada.invite(cat, game)
    watching = User(ada.transport, ada.post("/me/devices", {"scope": "read"})["token"])
    for user, shown in [(ada, name), (bob, name), (cat, name), (watching, name), (stranger, None)]:
        for seen in (user.get(game), user.get(f"{game}/events?include=game")["game"]):
            assert (seen["name"], bool(seen["invite_code"])) == (shown, user in (ada, bob))
    rows = [it.listed("/public-games")[0]["name"] for it in (bob, cat, stranger, nobody)]
    assert rows == [name, name, None, None]
    assert cat.listed("/me/invitations")[0]["name"] == name
    ada.post(f"{game}/cancel")
    assert "Cup" not in str(stranger.get(f"{game}/record"))


@pytest.mark.parametrize("why", ["refuses", "is blocked", "is unknown", "has no seat"])
def test_if_one_player_cannot_be_invited_no_game_is_made(ada, bob, cat, why):
    body = {"seats": 3, "players": [bob.id, cat.id]}
    if why == "refuses":
        cat.ok("PATCH", "/me", {"invitations": "nobody"})
    elif why == "is blocked":
        ada.block(cat)
    elif why == "is unknown":
        body["players"][1] = "00000000-0000-4000-8000-000000000000"
    else:
        body["bots"] = ["easy"] * 2
    said = {
        "refuses": "cat: They are not taking invitations.",
        "is blocked": "cat: You have blocked them.",
        "is unknown": "players.1",
        "has no seat": "No seat is left",
    }
    assert said[why] in str(ada.call("POST", "/games", body).body)
    assert (Game.objects.count(), notices(bob)) == (0, [])


def test_an_invitation_says_who_sent_it_and_when(ada, bob, cat, clock):
    game = seat([ada, bob], seats=3)
    clock.advance(minutes=5)
    bob.invite(cat, game)
    for shown in (cat.listed("/me/invitations")[0], ada.listed(f"{game}/invitations")[0]):
        assert (shown["sender"], shown["sent_at"]) == (bob.player, "2027-01-01T10:05:00Z")


@pytest.mark.thorough
@pytest.mark.parametrize("ending", ["joins", "declines", "is withdrawn", "loses it to the code"])
@pytest.mark.parametrize("withheld", [False, True])
def test_the_hosts_invitation_holds_a_seat(nobody, ada, bob, cat, ending, withheld):
    if withheld:
        bob.block(ada)
    game = ada.create(seats=2, preset="quick", visibility="public", players=[bob.id])
    assert ids(cat, "/lobby") == ids(nobody, "/public-games") == []
    assert cat.call("POST", f"{game}/join").refusal == (409, "game_full")
    assert cat.get(f"{game}/join")["code"] == "game_full"
    assert cat.post("/quick-match", {"preset": "quick", "seats": 2})["id"] not in game

    if ending == "loses it to the code":
        code = {"invite_code": ada.get(game)["invite_code"]}
        assert cat.post(f"{game}/join", code)["status"] == "active"
    elif ending == "joins":
        assert bob.call("POST", f"{game}/join").status == (404 if withheld else 200)
    else:
        if ending == "declines" and not withheld:
            bob.post(f"{game}/decline")
        else:
            ada.ok("DELETE", f"{game}/invitations/{bob.id}")
        assert game in ids(cat, "/lobby") and cat.get(f"{game}/join")["possible"]


def test_another_players_invitation_holds_nothing_and_takes_no_held_seat(nobody, ada, bob, cat):
    dan, game = nobody.sign_up(), seat([ada, bob], seats=3, visibility="public")
    bob.invite(dan, game)
    assert ids(cat, "/lobby") == ids(dan, "/me/invitations") == [game]
    ada.invite(cat, game)
    assert ids(dan, "/me/invitations") == [] and dan.call("POST", f"{game}/join").status == 409
    ada.invite(dan, game)
    assert dan.post(f"{game}/join")["status"] == "active"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"rated": True}, None),
        ({"visibility": "public"}, None),
        ({}, "not_asked"),
        ({"visibility": "public", "rated": False}, "not_asked"),
        ({"rated": True, "preset": "party"}, "house_rules"),
        ({"rated": True, "bots": ["easy"], "seats": 3}, "bots"),
        ({"rated": True, "position": {"hands": [["red-1"], ["red-2"]]}}, "practice"),
    ],
)
def test_a_waiting_game_says_whether_it_will_be_rated_and_why(members, body, reason):
    mia, noor = members
    if "position" in body:
        body = {**body, "position": {**body["position"], "top_card": "red-7"}}
    game = mia.create(**{"seats": 2, **body}, players=[noor.id])
    for shown in (mia.get(game), noor.listed("/me/invitations")[0]):
        assert (shown["will_be_rated"], shown["unrated_because"]) == (not reason, reason)
    dealt = noor.post(f"{game}/join")
    assert (dealt["rated"], dealt["will_be_rated"]) == (not reason, None)
    assert dealt["unrated_because"] == reason


def test_a_guest_keeps_it_unrated_until_they_set_a_password(members, ada):
    game = seat([members[0], ada], rated=True, start="by_host")
    before = ada.call("GET", game)
    assert before.body["unrated_because"] == "guests"
    ada.ok("PATCH", "/me", {"password": PASSWORD})
    after = ada.call("GET", game, headers={"If-None-Match": before.headers["ETag"]})
    assert after.body["will_be_rated"] and members[0].post(f"{game}/start")["rated"]


def test_the_rematch_of_a_rated_private_game_is_private_rated_and_marked(members):
    mia, noor = members
    old = seat(members, rated=True, name="Cup")
    noor.move(old, "resign")
    new = mia.post(f"{old}/rematch")
    assert (new["visibility"], new["will_be_rated"], new["name"]) == ("private", True, "Cup")
    assert noor.listed("/me/invitations")[0]["rematch_of"] == str(id_of(old))
    noor.post(f"/games/{new['id']}/decline")
    assert noor.get(f"{old}/rematch")["state"] == "declined"
    assert noor.post(f"{old}/rematch")["rated"]


@pytest.mark.thorough
@pytest.mark.parametrize("reason", ["withdrawn", "declined", "left", "removed", "blocked"])
@pytest.mark.parametrize("invited", [True, False])
def test_whoever_has_lost_sight_of_a_game_is_told_why(ada, bob, reason, invited):
    game = ada.create(seats=3, players=[bob.id] if invited else [])
    if reason in ("left", "removed"):
        bob.post(f"{game}/join", {"invite_code": ada.get(game)["invite_code"]})
    elif not invited:
        bob.block(ada)
        assert "reason" not in bob.call("GET", game).body
        return
    {
        "withdrawn": lambda: ada.ok("DELETE", f"{game}/invitations/{bob.id}"),
        "declined": lambda: bob.post(f"{game}/decline"),
        "left": lambda: bob.post(f"{game}/leave"),
        "removed": lambda: ada.post(f"{game}/remove-player", {"seat": 1}),
        "blocked": lambda: bob.block(ada),
    }[reason]()
    assert bob.call("GET", game).body["reason"] == reason


def test_a_feature_can_seat_players_together_and_let_others_watch(members, ada, monkeypatch):
    players = [Player.objects.get(pk=it.id) for it in members]
    details = Details(wants_rating=True, marks={"club": "chess"})
    game = f"/games/{seat_together(players, read_new_rules({}, 'quick'), details).id}"
    seen = members[1].get(game)
    assert (seen["status"], seen["host"], seen["rated"], seen["me"]["seat"]) == (
        "active",
        -1,
        True,
        1,
    )
    assert all(it.listed("/me/inbox?unread=true")[-1]["type"] == "game_started" for it in members)

    assert ada.call("GET", game).status == 404
    monkeypatch.setattr(access, "_WATCHERS", [lambda player, game: "club" in game.marks])
    assert ada.get(game)["me"] is None
    members[0].move(game, "resign")
    assert verify(ada.get(f"{game}/record")).winners == [1]
