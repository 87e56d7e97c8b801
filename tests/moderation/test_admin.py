import html
import re

import pytest

from games.store.models import Game
from tests.support.api import id_of, seat

SECRET_CARDS = ["green-1", "green-2", "blue-8", "yellow-5", "yellow-6"]


@pytest.fixture
def game(nobody, bob):
    ada = nobody.sign_up("<script>ada</script>")
    game = seat([ada, bob], ["wild-draw4 green-1 green-2", "blue-8"], draw="yellow-5 yellow-6")
    ada.move(game, "play", "wild-draw4", color="red")
    return game


def pages(admin_client, game):
    base = "/admin/games/game/"
    paths = [base, f"{base}?q=bob", f"{base}{id_of(game)}/change/", f"{base}{id_of(game)}/history/"]
    answers = [admin_client.get(path) for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    return "".join(answer.text for answer in answers)


def test_hands_and_the_seed_are_hidden_until_the_game_is_over(admin_client, bob, game):
    seed = bytes(Game.objects.get().seed).hex()
    before_answer = pages(admin_client, game)
    bob.move(game, "challenge")
    running = before_answer + pages(admin_client, game)
    assert "&lt;script&gt;ada&lt;/script&gt; plays wild-draw4 and names red." in running
    assert "&lt;script&gt;ada" in running and "<script>ada" not in running
    assert [secret for secret in [*SECRET_CARDS, seed] if secret in running] == []

    bob.move(game, "resign")
    over = pages(admin_client, game)
    assert [secret for secret in [*SECRET_CARDS, seed] if secret not in over] == []


def test_it_is_read_only_and_for_operators_only(admin_client, client, game):
    base = f"/admin/games/game/{id_of(game)}"
    for path in (f"{base}/change/", f"{base}/delete/", "/admin/games/game/add/"):
        assert admin_client.post(path, {"status": "finished"}).status_code == 403
    assert client.get(f"{base}/history/").status_code == 302
    assert admin_client.get("/admin/games/game/nope/history/").status_code == 404


def test_the_admin_checks_csrf(admin_user, client):
    client.handler.enforce_csrf_checks = True
    credentials = {"username": "admin", "password": "password"}
    assert client.post("/admin/login/", credentials).status_code == 403
    token = client.get("/admin/login/").cookies["csrftoken"].value
    signed_in = client.post("/admin/login/", {**credentials, "csrfmiddlewaretoken": token})
    assert signed_in.status_code == 302


@pytest.mark.thorough
@pytest.mark.parametrize(
    "query",
    [
        "games/game/?state__draw_pile__istartswith=yellow",
        "games/game/?seed__gt=a",
        "games/game/?invite_code__startswith=A",
        "games/game/?status__exact=%00",
        "players/player/?password_hash__startswith=md5",
        "players/player/?email__contains=a",
        "games/report/?text__contains=a",
        "games/moderatoraction/?reason__contains=a",
    ],
)
def test_only_the_listed_filters_work(admin_client, game, query):
    assert admin_client.get(f"/admin/{query}").status_code == 400


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["games/game", "games/report", "games/moderatoraction"])
def test_every_filter_that_a_list_offers_works(admin_client, ada, bob, name):
    ada.create(seats=2)
    for reason in ("spam", "name"):
        ada.post("/reports", {"player": bob.id, "reason": reason})
        admin_client.post(f"/admin/players/player/{bob.id}/rename/", {"reason": reason})
    admin_client.post(f"/admin/players/player/{bob.id}/sign-out/", {"reason": "x"})
    offered = set(re.findall(r'href="(\?[^"]+)"', admin_client.get(f"/admin/{name}/").text))
    assert len(offered) > 3
    for query in [*offered, "?q=%00", "?q=%E2%80%8B", "?q=" + "x" * 500]:
        assert admin_client.get(f"/admin/{name}/{html.unescape(query)}").status_code == 200


def test_the_list_names_the_players_and_finds_the_games_that_two_shared(
    admin_client, nobody, ada, bob
):
    jr = nobody.sign_up("Cat, Jr")
    games = [str(id_of(seat(it))) for it in ([ada, bob], [ada, jr], [bob, jr, ada], [bob, jr])]

    def found(text):
        page = admin_client.get("/admin/games/game/", {"q": text}).text
        return [number for number, game in enumerate(games) if game in page]

    assert found("cat, jr") == [1, 2, 3]
    assert found("Ada, bob") == found(f"{bob.id},{ada.id}") == [0, 2]
    assert found("cat, jr, ada") == found("ada, cat, jr") == [1, 2]
    assert found("ada, nobody") == found(",") == []
    assert admin_client.get("/admin/games/game/").text.count("<bdi>Cat, Jr</bdi>") == 3


def test_a_name_with_a_space_finds_its_games_and_their_records(admin_client, client, nobody, bob):
    ada = nobody.sign_up("Ada O'Lace")
    over, running, other = seat([ada, bob]), seat([ada, bob]), bob.create(seats=2)
    ada.move(over, "resign")

    def found(text, where="games/game"):
        return admin_client.get(f"/admin/{where}/", {"q": text}).text

    for text in (" ada  o'lace ", ada.id):
        assert [str(id_of(it)) in found(text) for it in (over, running, other)] == [
            True,
            True,
            False,
        ]
    assert f"{id_of(other)}/change/" in found(str(id_of(other)).upper())
    assert ada.id in found("A O'L", "players/player") and bob.id not in found(
        "ada", "players/player"
    )

    (link,) = re.findall(r'href="([^"]+/record/)"', found("Ada O'Lace"))
    assert admin_client.get(link).json() == ada.get(f"{over}/record")
    assert admin_client.get(f"/admin/games/game/{id_of(running)}/record/").status_code == 404
    assert client.get(link).status_code == 302
