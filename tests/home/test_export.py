"""Whatever table links to a player is in their export, and lets go of them when they leave."""

from ipaddress import ip_address, ip_network

import pytest
from django.apps import apps
from django.db import connection

from games.moderation import measures
from games.notifications.channels import addresses
from games.notifications.models import MailSubscription
from games.results.models import Meeting, Rating
from players.models import AppleGrant, CodeMail, Identity, Player
from tests.support.api import seat
from tests.tournaments.conftest import Cup
from unoserver.pruning import prune

# By each link that leads to a player, directly or not: the part of the export that shows it.
EXPORTED = {
    "Token.player": "devices",
    "Code.player": "codes",
    "CodeMail.player": "unsent_mail",
    "Identity.player": "identities",
    "FormerName.player": "former_names",
    "Seat.player": "games",
    "Game.organiser": "organised",
    "Search.player": "quick_matches",
    "Invitation.player": "invitations_received",
    "Invitation.sender": "invitations_sent",
    "Vacation.player": "vacations",
    "IdempotencyKey.player": "idempotency_keys",
    "Notice.player": "inbox",
    "PushTarget.token": "push_targets",
    "Delivery.notice": "deliveries",
    "Delivery.target": "deliveries",
    "MailSubscription.player": "mail_subscription",
    "UnmailedNotice.notice": "unmailed_notices",
    "DeviceChange.player": "devices_of_moves",
    "Rating.player": "rating",
    "Tally.player": "record",
    "HeadToHead.owner": "records_between",
    "Meeting.first": "games",
    "Meeting.second": "games",
    "Block.owner": "blocks",
    "Friend.owner": "friends",
    "Report.reporter": "reports_made",
    "Report.player": "reports_about_me",
    "ModeratorAction.player": "moderation",
    "Tournament.organiser": "tournaments_organised",
    "Entrant.player": "tournaments_entered",
}
LEFT_OUT = {
    "Errand.player": "It holds only a game's id, for a moment.",
    "Deletion.player": "The account is gone already.",
    "Block.player": "It is the other player's, and is never announced.",
    "HeadToHead.player": "It is the other player's.",
    "AppleGrant.identity": "It is Apple's secret, kept only to be revoked.",
    "Friend.player": "It is the other player's.",
    "Departure.player": "It holds only a game's id, for `gone` in their changes, for 90 days.",
    "SignUp.player": "It holds only the hash of a secret, for an hour.",
}
# By each of the account's own columns: its field in the export, or in the export's `account`.
COLUMNS = {
    **{it: it for it in ("id", "username", "created_at", "email", "unconfirmed_email")},
    **{it: it for it in ("banned_until", "ban_reason", "bot")},
    **dict.fromkeys(["start_over_at", "start_over_device"], "start_over_at"),
    "takes_invitations_from": "invitations",
    # Worked out from the name, or a secret's hash.
    **dict.fromkeys(["folded_username", "likeness"], "username"),
    "password_hash": "guest",
    # An account that can ask for its export is not.
    "deleted": "id",
}


def links(model=Player, path=""):
    """Give each link's name, its model, and the lookup that leads from there to the player."""
    for other in apps.get_models():
        for field in other._meta.fields:
            if field.related_model is model:
                yield f"{other.__name__}.{field.name}", other, field.name + path
                # These outlive the player, so what links to them is not the player's.
                if other.__name__ not in ("Game", "Tournament", "Entrant"):
                    yield from links(other, f"__{field.name}{path}")


def tables_that_hold(text):
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT FROM {table} it WHERE it::text LIKE %s", [f"%{text}%"])
            if cursor.rowcount:
                yield table


@pytest.fixture
def eve(nobody, bob, cat, settings, monkeypatch):
    """A player with a row behind every link."""
    settings.UNO_WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    monkeypatch.setattr(addresses, "resolve", lambda host: [ip_address("127.0.0.1")])
    made = nobody.post("/players", {"username": "Eve Example"}, key="a long key, like 0123456789")
    eve = type(nobody)(nobody.transport, made["token"], made["player"])
    eve.ok("PUT", "/me/push", {"channel": "webhook", "address": "http://hooks.invalid/"})
    MailSubscription.objects.create(player_id=eve.id, active=True)
    eve.post("/me/recovery-code")
    eve.post("/me/vacation", {"days": 1}, key="k")
    CodeMail.objects.create(player_id=eve.id, purpose="confirmation", address="eve@example.org")
    identity = Identity.objects.create(player_id=eve.id, provider="p", issuer="i", subject="s")
    AppleGrant.objects.create(identity=identity, refresh_token="r")
    for name in ("Eve Before", "Eve Example"):
        eve.ok("PATCH", "/me", {"username": name})
    Rating.objects.create(player_id=eve.id, mu=25, sigma=8, games=1)
    bob.move(seat([eve, bob]), "resign")
    eve.move(seat([eve], bots=["easy"]), "resign")
    # Which of two players is a meeting's first depends on their ids.
    met = Meeting.objects.values().get()
    Meeting.objects.create(**{**met, "first_id": met["second_id"], "second_id": met["first_id"]})
    for one, other in ((eve, bob), (bob, eve)):
        one.invite(other)
        one.befriend(other)
        one.post("/reports", {"player": other.id, "reason": "spam", "text": f"By {one.token[:9]}"})
    eve.post(f"{seat([bob, eve], seats=3)}/leave")
    eve.create(seats=2, host_plays=False)
    eve.post("/quick-match", {"preset": "quick", "seats": 2})
    Cup(eve, [eve])
    eve.block(cat)
    cat.block(eve)
    measures.reset_rating("admin", Player.objects.get(pk=eve.id), "Farmed.")
    Rating.objects.create(player_id=eve.id, mu=25, sigma=8, games=1)
    return eve


def test_every_link_is_accounted_for_and_exported(eve, bob):
    assert {name for name, _, _ in links()} == {*EXPORTED, *LEFT_OUT}
    unused = {name for name, model, it in links() if not model.objects.filter(**{it: eve.id})}
    assert unused == {"Deletion.player", "Errand.player"}, "these last only a moment"
    export = eve.get("/me/export")
    assert [part for part in EXPORTED.values() if not export[part]] == []
    assert export["idempotency_keys"]["count"] == 1

    assert {it.name for it in Player._meta.fields} == set(COLUMNS)
    assert set(COLUMNS.values()) <= {*export, *export["account"]}
    assert bob.id not in str(export["reports_about_me"]) and bob.token[:9] not in str(export)


def test_deleting_the_account_leaves_no_trace_in_any_table(clock, eve):
    assert len(list(tables_that_hold(eve.id))) > 12
    eve.ok("DELETE", "/me")
    assert list(tables_that_hold("Eve Example")) == ["games_report"]
    clock.advance(days=90)
    prune()
    assert [it for text in (eve.id, "Eve ") for it in tables_that_hold(text)] == []
    assert [name for name, model, it in links() if model.objects.filter(**{it: eve.id})] == []
