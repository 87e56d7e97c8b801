"""Which device made a move."""

import pytest

from games.engine.moves import Move
from games.evidence.models import DeviceChange
from games.store import writing
from games.store.snapshots import lock
from players.models import Player, Token
from tests.support.api import User, id_of, seat

PILE = " ".join(f"green-{rank}" for rank in "123456" * 2)


@pytest.fixture
def phone(ada):
    Token.objects.filter(player=ada.id).update(device_name="Chrome on Android")
    return ada


@pytest.fixture
def laptop(ada):
    made = ada.post("/me/devices", {"scope": "play", "device_name": "<b>Laptop</b>"})
    return User(ada.transport, made["token"], ada.player)


@pytest.fixture
def played(phone, laptop, bob):
    """A game, and the `seq` of each of Ada's moves."""
    game, seqs = seat([phone, bob], ["red-1 red-2", "red-3"], draw=PILE), []
    for device in (phone, phone, laptop, laptop, phone):
        seqs.append(device.move(game, "draw")["events"][0]["seq"])
        bob.move(game, "draw")
    return game, seqs


def test_its_owner_is_told_where_each_run_of_moves_came_from(played, phone, laptop, bob, cat):
    game, seqs = played
    Token.objects.filter(scope="play").delete()

    rows = phone.listed(f"{game}/devices?limit=2")

    assert [(it["seq"], it["device_name"], it["signed_out"]) for it in rows] == [
        (seqs[0], "Chrome on Android", False),
        (seqs[2], "<b>Laptop</b>", True),
        (seqs[4], "Chrome on Android", False),
    ]
    (listed,) = phone.listed("/me/devices")
    assert (rows[0]["device"], rows[0]["signed_in_at"]) == (listed["id"], listed["created_at"])
    assert [it["device_name"] for it in bob.listed(f"{game}/devices")] == [""]
    assert cat.call("GET", f"{game}/devices").status == 404


def test_it_is_outside_the_record_and_goes_with_the_account(played, phone, bob):
    game, _ = played
    assert len(phone.get("/me/export")["devices_of_moves"]) == 3
    bob.move(game, "resign")
    assert "Android" not in str(bob.get(f"{game}/record"))
    Player.objects.filter(pk=phone.id).delete()
    assert {str(it.player_id) for it in DeviceChange.objects.all()} == {bob.id}


def test_a_move_that_the_server_makes_for_an_account_is_no_devices(played, phone):
    game, _ = played
    writing.carry_out(lock(id_of(game)), Move("resign"), 0, "player")
    last = DeviceChange.objects.filter(player=phone.id, game=id_of(game)).latest("seq")
    assert (last.device_id, last.name) == (None, "")


def test_a_moderator_sees_the_device_of_each_move(played, phone, admin_client):
    game, seqs = played
    Token.objects.filter(scope="play").delete()
    page = admin_client.get(f"/admin/games/game/{id_of(game)}/history/")
    named = {it[0].seq: it[3].name for it in page.context["rows"] if it[3] and it[2] == "ada"}
    assert named == dict(
        zip(
            seqs,
            [*["Chrome on Android"] * 2, *["<b>Laptop</b>"] * 2, "Chrome on Android"],
            strict=True,
        )
    )
    assert "&lt;b&gt;Laptop" in page.text and "since signed out" in page.text
