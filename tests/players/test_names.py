from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection

from games.bots.roster import BOTS
from players import accounts, usernames
from players.errors import UsernameTaken
from players.likeness import likeness
from players.models import Player
from tests.support.api import User
from unoserver import environment
from unoserver.failure import Failure

ALIREZA = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
TAKEN, INVALID = (409, "username_taken"), (400, "invalid_request")


def refusals(nobody, name):
    """A name is judged alike at sign-up and in a rename."""
    ways = [(nobody, "POST", "/players"), (nobody.sign_up(), "PATCH", "/me")]
    return {user.call(method, path, {"username": name}).refusal for user, method, path in ways}


def test_no_name_is_or_holds_a_blank(nobody):
    blanks = (
        "\u3164\uffa0\u115f\u1160\u2800\u034f\u17b4\u180b\u200b\u200c\u200d\u2060\u00ad\u202e"
        "\ufe0f\ufe00\ufffc\ue000\U000e0041\U000e0100\U0001d159\U00013441\U000e0fff"
    )
    names = [name for it in blanks for name in (it * 3, f"Rook{it}", f"Ro{it}ok")]
    names += ["\u0301", "Rook \u0301", "Roq\u0301\u0301k", ALIREZA.replace("\u200c", "\u200c" * 2)]
    for name in names:
        assert nobody.call("POST", "/players", {"username": name}).refusal == INVALID, ascii(name)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name",
    [
        ALIREZA,
        "Rook \U0001f468\u200d\U0001f469\u200d\U0001f467",
        "\U0001f3f3\ufe0f\u200d\U0001f308 \U0001f469\U0001f3fd\u200d\U0001f680 1\ufe0f\u20e3",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\u0dc1\u0dca\u200d\u0dbb\u0dd3 \u09b0\u200d\u09cd\u09af",
        "\u845b\U000e0100\u57ce",
        *("Nguyễn Thị", "Иван", "김민준", "O'Brien", "Badminton", "Stafford", "Hardy", "Player 1"),
    ],
)
def test_real_names_work(nobody, ada, name):
    player = nobody.sign_up(name, "long enough").player
    assert player["username"] == name
    for typed in (name, usernames.visible(name)):
        signed_in = nobody.post("/tokens", {"username": typed, "password": "long enough"})
        assert signed_in["player"] == player == ada.get(f"/players?username={quote(typed)}")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("Rook", "R\u043eok"),
        ("Rook", "r\u03bf\u03bfk"),
        ("tom", "\u0422\u041e\u041c"),
        ("\u0441\u043e\u0440", "cop"),
        ("Ian", "\u0406an"),
        ("Bill", "BiII"),
        ("Bill", "Bi\u0307ll"),
        ("Zo\u00eb", "Z\u043e\u0451"),
        ("\u529b", "\u30ab"),
        (ALIREZA, ALIREZA.replace("\u200c", "")),
        (ALIREZA, ALIREZA.replace("\u06cc", "\u064a")),
        ("Rook \u2764", "Rook \u2764\ufe0f"),
    ],
)
def test_a_look_alike_is_taken(nobody, name, copy):
    owner = nobody.sign_up(name)
    assert refusals(nobody, copy) == {TAKEN}
    assert owner.ok("PATCH", "/me", {"username": copy})["username"] == copy
    assert refusals(nobody, name) == {TAKEN}


def test_names_that_only_resemble_each_other_are_free(nobody):
    names = ["Ian", "Lan", "Rene", "René", "ada1", "ada2"]
    assert [nobody.sign_up(name).player["username"] for name in names] == names


@pytest.mark.django_db(transaction=True)
def test_of_look_alikes_that_arrive_together_one_gets_in():
    def sign_up(name):
        try:
            return bool(accounts.sign_up(None, name))
        except UsernameTaken:
            return False
        finally:
            connection.close()

    names = [f"R{one}{other}k" for one in "o\u043e\u03bf" for other in "o\u043e"]
    with ThreadPoolExecutor(len(names)) as pool:
        assert sum(pool.map(sign_up, names)) == 1


def test_reserved_names_are_refused(nobody):
    bots = [name for bot in BOTS for name in (bot, f"{bot.title()} bot", f"{bot}_bot 2")]
    staff = ["ADMIN", "\u0430dmin", "adm1n", "a.d.m.i.n", "TheModerator", "UNO Staff", "support7"]
    for name in [*bots, *staff, "guest-1", "Gu\u0435st\u2010abc", "U.N.O"]:
        assert refusals(nobody, name) == {INVALID}, name


def test_the_operator_lists_words(nobody, settings, monkeypatch, tmp_path):
    (words := tmp_path / "words").write_bytes(
        "\ufeffTurnip \r\n\r\n# ada\r\n*grub*\r\nold boot\r\n*".encode()
    )
    monkeypatch.setenv("WORDS", str(words))
    settings.UNO_REFUSED_WORDS = environment.lines("WORDS")

    for name in ("turnip", "BigTURNIP9", "turn1p", "t u r n i p", "xgrubby", "an Old-Boot"):
        assert refusals(nobody, name) == {INVALID}, name
    assert all(nobody.sign_up(name) for name in ("turnips", "ada", "boot"))
    words.write_bytes(b"\xff")
    with pytest.raises(Failure, match="WORDS must name a text file in UTF-8"):
        environment.lines("WORDS")


def test_names_from_before_the_rules_keep_working(nobody):
    names = ["Rook", "R\u043eok", "Rook\u2800", "\u2800", "admin"]
    for name in names:
        Player.objects.create(
            username=name,
            folded_username=usernames.folded(name),
            likeness=likeness(name),
            password_hash=make_password(name),
        )
    for name in names:
        signed_in = nobody.post("/tokens", {"username": name, "password": name})
        change = {"username": name, "password": "long enough", "current_password": name}
        assert (
            User(nobody.transport, signed_in["token"]).ok("PATCH", "/me", change)["username"]
            == name
        )
    assert refusals(nobody, "Ro\u043ek") == {TAKEN}


def test_a_player_is_found_by_their_whole_name_alone(ada, bob):
    assert ada.get("/players?username=+BOB+") == bob.player
    for name in ("bo", "b%25", "b\u043eb"):
        assert ada.call("GET", f"/players?username={quote(name)}").refusal == (404, "not_found")
    for query in ("", "?username=%00", f"?username={'b' * 65}"):
        assert ada.call("GET", f"/players{query}").refusal == INVALID
