import re

import pytest
from django.contrib.auth.models import Permission

from games.audit.verify import verify
from games.moderation import routes
from games.moderation.models import ModeratorAction, Report
from games.moderation.queue_mails import QUEUE_MAILS
from games.results.models import Rating
from tests.support.api import id_of, notices, run_task, seat
from tests.support.clock import START
from unoserver.metrics import REGISTRY
from unoserver.pruning import prune
from unoserver.tasks import Task

QUEUE = "/admin/games/report/"
NOBODY = "00000000-0000-4000-8000-000000000000"


def report(by, of, **fields):
    return by.call("POST", "/reports", {"player": of.id, "reason": "spam", **fields})


def page_of(user, measure="change"):
    return f"/admin/players/player/{user.id}/{measure}/"


def logged():
    return list(ModeratorAction.objects.order_by("pk").values_list("moderator", "action", "reason"))


def test_a_report_waits_in_the_queue_until_a_measure_closes_it(admin_client, ada, bob):
    game = bob.create(seats=2)
    bob.invite(ada, game)
    ada.block(bob)
    fields = {"reason": " Harassment", "game": str(id_of(game)), "text": "<b>Rude</b>\nagain"}
    made, again = (report(ada, bob, **fields).body for _ in range(2))
    bob.ok("PATCH", "/me", {"username": "angel"})
    assert (made, made["reason"], notices(bob)) == (again, "harassment", [])
    ada.ok("DELETE", "/me")

    queue, page = (
        admin_client.get(QUEUE).text,
        admin_client.get(f"{QUEUE}{made['id']}/change/").text,
    )
    assert ">bob<" in queue and "&lt;b&gt;Rude" in queue and "<b>Rude" not in queue + page
    assert f"{page_of(bob, 'ban')}?report={made['id']}" in page and f"{id_of(game)}/end/" in page

    ban = {"reason": "Be kind.", "days": 2, "report": made["id"]}
    assert admin_client.post(page_of(bob, "ban"), ban).url == QUEUE
    assert made["id"] not in admin_client.get(QUEUE).text
    assert made["id"] in admin_client.get(f"{QUEUE}?state=closed&reason=harassment&q=angel").text
    assert logged() == [("admin", "close_report", "Be kind."), ("admin", "ban", "Be kind.")]
    assert "Be kind." in admin_client.get("/admin/games/moderatoraction/?action=ban&q=angel").text


def test_a_host_with_no_seat_can_report_what_happens_in_their_game(ada, bob):
    game = str(id_of(ada.create(seats=2, host_plays=False)))
    assert report(ada, bob, game=game).body["game"] == game


def test_reports_are_closed_one_by_one_or_together(admin_client, ada, bob):
    first, *rest = (report(ada, bob, text=str(n)).body["id"] for n in range(3))
    admin_client.post(f"{QUEUE}{first}/close/", {"reason": "No harm."})
    assert "closed already" in admin_client.post(f"{QUEUE}{first}/close/", {"reason": "x"}).text
    admin_client.post(QUEUE, {"action": "close", "_selected_action": rest})
    assert (Report.objects.filter(closed_at=None).count(), len(logged())) == (0, 3)


def test_an_open_report_outlives_its_player_by_90_days(admin_client, nobody, clock, ada, bob):
    closed, later, kept = (report(ada, bob, text=str(n)).body["id"] for n in range(3))
    admin_client.post(f"{QUEUE}{closed}/close/", {"reason": "No harm."})
    clock.advance(days=100)
    bob.ok("DELETE", "/me")
    again = nobody.sign_up("Bob")

    page = admin_client.get(f"{QUEUE}{kept}/change/").text
    assert "Deleted." in page and page_of(again) in page
    assert re.findall(r">\s*(Close[\w ]*?)\s*</a>", page) == ["Close the report"]
    assert kept in admin_client.get(f"{QUEUE}?q=BOB").text
    assert [it["player"] for it in ada.get("/me/export")["reports_made"]] == ["", ""]
    assert admin_client.post(f"{QUEUE}{later}/close/", {"reason": "Gone."}).url == QUEUE
    for days, left in ((89, [kept]), (1, [])):
        clock.advance(days=days)
        prune()
        assert [str(it.pk) for it in Report.objects.all()] == left


def test_moderators_are_mailed_daily_while_reports_are_open(
    admin_user, django_user_model, clock, mailbox, ada, bob, monkeypatch
):
    monkeypatch.setattr(Task, "send", run_task)
    django_user_model.objects.create(username="staff", email="staff@example.org", is_staff=True)

    def after(**time):
        clock.advance(**time)
        monkeypatch.setattr(QUEUE_MAILS, "_due_by", None)
        QUEUE_MAILS.queue_if_due()
        return len(mailbox.envelopes), REGISTRY.get_sample_value("uno_open_reports")

    assert after(days=2) == (0, 0)
    report(ada, bob)
    assert [after(), after(hours=23), after(hours=1)] == [(1, 1), (1, 1), (2, 1)]
    Report.objects.update(closed_at=START)
    assert after(days=2) == (2, 0)
    mail = mailbox.to(admin_user.email)[1]
    assert mail["Subject"] == "UNO: a report is open" and QUEUE in mail.get_content()


def test_a_bad_report_names_its_field_and_reports_are_limited(ada, bob, monkeypatch):
    private = str(id_of(bob.create(seats=2)))
    wrong = [
        *({"player": it} for it in (ada.id, NOBODY, "bob", 7, None)),
        *({"game": it} for it in (private, NOBODY, "x")),
        *({"reason": it} for it in ("rude", ["spam"], None)),
        *({"text": it} for it in ("x" * 2001, "\0", "\ud800")),
    ]
    assert [list(report(ada, bob, **it).body["errors"]) for it in wrong] == list(map(list, wrong))
    assert not Report.objects.exists()
    monkeypatch.setattr(routes.REPORTS, "most", 1)
    assert [report(bob, ada).status for _ in range(2)] == [201, 429]


def test_a_ban_tells_why_calls_off_their_tables_and_ends(admin_client, ada, bob, clock):
    hosted, running = seat([ada, bob], seats=3), seat([ada, bob])
    admin_client.post(page_of(ada, "ban"), {"reason": "Spam.", "days": 2})
    refused = ada.call("GET", "/me").body
    assert (refused["reason"], refused["until"]) == ("Spam.", "2027-01-03T10:00:00Z")
    assert (bob.get(hosted)["end_reason"], bob.get(running)["status"]) == ("stopped", "active")
    clock.advance(days=2)
    assert ada.call("GET", "/me").status == 200

    admin_client.post(page_of(ada, "ban"), {"reason": "More.", "days": 2})
    assert "Lift the ban" in admin_client.get(page_of(ada)).text
    admin_client.post(page_of(ada, "lift-ban"), {"reason": "Sorry."})
    assert [it["action"] for it in ada.get("/me/export")["moderation"]] == [
        "ban",
        "ban",
        "lift_ban",
    ]


def test_renaming_resetting_and_signing_out(admin_client, ada):
    Rating.objects.create(player_id=ada.id, mu=40, sigma=1, games=3)
    admin_client.post(page_of(ada, "rename"), {"reason": "Rude.", "username": " Ada  L "})
    assert ada.get("/me")["username"] == "Ada L"
    admin_client.post(page_of(ada, "rename"), {"reason": "Still."})
    assert ada.get("/me")["username"].startswith("guest-")
    admin_client.post(page_of(ada, "reset-rating"), {"reason": "Farmed."})
    assert ada.listed("/leaderboard") == []
    admin_client.post(page_of(ada, "sign-out"), {"reason": "Stolen."})
    assert ada.call("GET", "/me").status == 401
    assert [it[1] for it in logged()] == ["rename", "rename", "reset_rating", "sign_out"]
    assert ModeratorAction.objects.earliest("pk").change == "From ada to Ada L"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("measure", "fields", "said"),
    [
        ("ban", {"days": 0}, "greater than or equal to 1"),
        ("ban", {"days": 1, "reason": " "}, "required"),
        ("rename", {"username": "BOB"}, "That name is taken."),
        ("rename", {"username": "admin"}, "not allowed here"),
        ("rename", {"username": "x" * 99}, "64 characters"),
        ("lift-ban", {}, "They are not banned."),
        ("reset-rating", {}, "They have no rating."),
    ],
)
def test_a_refused_measure_says_why_and_changes_nothing(
    admin_client, ada, bob, measure, fields, said
):
    sent = {"reason": "Why.", "report": report(bob, ada).body["id"], **fields}
    assert said in admin_client.post(page_of(ada, measure), sent).text
    assert (logged(), Report.objects.get().closed_at) == ([], None)


@pytest.mark.parametrize(("seats", "status"), [(2, "finished"), (3, "cancelled")])
def test_a_game_that_a_moderator_ends_verifies_and_rates_nobody(
    admin_client, nobody, seats, status
):
    ann, ben = (nobody.sign_up(name, "long enough") for name in ("ann", "ben"))
    game = seat([ann, ben], seats=seats, visibility="public")
    path = f"/admin/games/game/{id_of(game)}/end/"
    assert admin_client.get(path).status_code == 200 and ann.get(game)["end_reason"] is None
    admin_client.post(path, {"reason": "Collusion."})

    verified = verify(ann.get(f"{game}/record"))
    assert (verified.status, verified.winners, ann.get(game)["end_reason"]) == (
        status,
        [],
        "stopped",
    )
    assert "by order of a moderator" in ann.get(f"{game}/transcript")
    assert (notices(ben)[-1], Rating.objects.count()) == ("game_over", 0)
    assert "This game is over." in admin_client.post(path, {"reason": "Again."}).text
    assert logged() == [("admin", "end_game", "Collusion.")]


def test_a_measure_takes_its_permission(client, django_user_model, ada, bob):
    made, game = report(bob, ada).body["id"], id_of(ada.create(seats=2))
    measures = ("ban", "lift-ban", "rename", "reset-rating", "sign-out")
    paths = [page_of(ada, it) for it in measures]
    paths += [f"{QUEUE}{made}/close/", f"/admin/games/game/{game}/end/"]
    sent = {"reason": "x", "days": 1}
    assert all("/admin/login/" in client.post(it, sent).url for it in paths)

    helper = django_user_model.objects.create_user("helper", is_staff=True)
    helper.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(helper)
    assert {client.post(it, sent).status_code for it in paths} == {403}
    client.post(QUEUE, {"action": "close", "_selected_action": [made]})
    assert "/ban/" not in client.get(page_of(ada)).text and logged() == []

    helper.user_permissions.add(Permission.objects.get(codename="change_player"))
    client.post(paths[0], sent)
    assert logged() == [("helper", "ban", "x")]
