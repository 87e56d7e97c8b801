"""Getting back in, and acting on the right account. Mail goes through the real worker."""

import json
import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.api import seat
from tests.support.mail import link_in
from tests.support.server import eventually

PASSWORD = "correct horse"


@pytest.fixture
def member(server):
    return server.guest().sign_up(f"Rook {uuid4().int % 10**8}", PASSWORD)


def submit(visit, button, **values):
    form = visit.page.locator("form", has=visit.button(button))
    for name, value in values.items():
        form.locator(f"[name={name}]").fill(value)
    visit.press(button)


def cause_beside(visit, name, sentence):
    field = visit.page.locator(f"[name={name}][aria-invalid=true]")
    expect(field).to_have_accessible_description(sentence)
    expect(visit.page.get_by_role("alert")).to_have_count(1)


def make_stale(server, user):
    with server.cursor() as cursor:
        cursor.execute(
            "UPDATE players_token SET fresh_until = NULL WHERE player_id = %s", [user.id]
        )


def sign_in(visit, member):
    submit(visit, "Sign in", username=member.player["username"], password=PASSWORD)
    visit.sees("You have no games yet")


def test_a_guest_loses_their_phone_gets_back_in_and_signs_it_out(server, visit_as):
    guest = server.guest()
    seat([guest], ["red-1 red-2 red-3", "red-4"], bots=["easy"])
    phone, laptop = visit_as(guest).open("/account"), visit_as(None).open("/account")
    phone.follow("Ways back in")
    phone.press("Make a code")
    code = phone.page.get_by_label("Your recovery code").input_value()

    laptop.follow("Lost your password or your device?")
    laptop.foresee("status of 401")
    submit(laptop, "Get back in", recovery_code=code[:-1])
    cause_beside(laptop, "recovery_code", "That code is wrong, used or out of date.")
    submit(laptop, "Get back in", recovery_code=code.lower().replace("-", " "))
    laptop.press("Sign them out")
    laptop.sees("Your other devices are signed out")
    assert guest.call("GET", "/me").status == 401
    laptop.follow("Go to my games")
    laptop.sees("You hold 3 cards")

    laptop.open("/account").follow("Your devices")
    expect(laptop.page.get_by_role("listitem")).to_contain_text(
        [re.compile("Chrome on .*Last used")]
    )
    with laptop.open("/account").page.expect_download() as download:
        laptop.press("Download my data")
    export = json.loads(download.value.path().read_text())
    assert (export["account"]["id"], len(export["games"])) == (guest.player["id"], 1)


def test_a_recovery_with_no_new_password_is_finished_before_signing_out(visit_as, member):
    code = member.post("/me/recovery-code")["code"]
    member.post("/me/devices", {"scope": "play"})
    laptop = visit_as(None).open("/recover")
    submit(laptop, "Get back in", recovery_code=code)
    laptop.sees("Choose a new password")

    laptop.open("/account").press("Sign out")
    laptop.sees("If you have forgotten your password, you have no way back in.", "dialog")
    laptop.follow("Set up a way back in")
    laptop.sees("Choose a new password")
    laptop.sees("It signs out 1 other device and ends 1 token for a program.")
    assert laptop.accessibility_faults() == []
    submit(laptop, "Save the password", password="quince jam ladder")
    laptop.sees("Your password is saved. It signed out 1 other device and ended 1 token")
    laptop.press("Make a code")
    code = laptop.page.get_by_label("Your recovery code").input_value()
    laptop.open("/account").press("Sign out")
    laptop.sees("Sign in", ".who")
    name = member.player["username"]
    assert member.post("/tokens", {"username": name, "password": "quince jam ladder"})
    assert member.post("/tokens", {"recovery_code": code})


def test_a_guest_outlives_wiped_storage_and_so_does_one_who_was_set_aside(server, visit_as):
    first, second = server.guest(), server.guest()
    game = seat([first], ["red-1 red-2 red-3", "red-4"], bots=["easy"])
    visit = visit_as(first).open("/recover")
    visit.foresee("status of 403")

    def is_kept(response):
        return response.request.method == "PUT" and response.request.post_data.count("uno_") == 2

    with visit.page.expect_response(is_kept):
        submit(visit, "Get back in", recovery_code=second.post("/me/recovery-code")["code"])
    visit.press("Make a code")
    code = visit.page.get_by_label("Your recovery code").input_value()

    assert visit.page.evaluate("localStorage.clear() ?? document.cookie") == ""
    visit.page.goto("about:blank")
    visit.open("/account/recovery").sees(second.player["username"], ".who")
    visit.press("Make a code")
    submit(visit, "Use the code", recovery_code=code)
    visit.sees("It is shown once")
    visit.open("/account").press(f"Switch to {first.player['username']}")
    visit.sees("You hold 3 cards")
    visit.open(game).sees("Your turn")


def test_a_device_with_no_proof_asks_to_start_over_and_the_mail_cancels_that(
    server, visit_as, member, mailbox
):
    with server.cursor() as cursor:
        cursor.execute(
            "UPDATE players_player SET email = 'so@example.org' WHERE id = %s", [member.id]
        )
    make_stale(server, member)
    visit = visit_as(member).open("/account")
    visit.foresee("status of 403")
    visit.page.get_by_text("Delete this account").click()
    visit.press("Delete it for good")
    visit.page.get_by_text("I cannot prove it").click()
    visit.press("Start over")
    visit.sees("Come back on this device after", "dialog")
    assert visit.accessibility_faults() == []
    visit.press("Close")
    visit.sees("First prove that this account is yours.")
    visit.open().sees("A device has asked to start over")

    visit.page.goto(link_in(eventually(lambda: mailbox.to("so@example.org"))[0]))
    visit.press("Cancel its request")
    visit.sees("No device is waiting")
    assert member.get("/me/proof")["start_over_at"] is None


def test_a_guest_is_offered_a_way_back_in_before_a_slow_game(server, visit_as):
    code = server.guest().post("/games", {"seats": 2, "preset": "slow"})["invite_code"]
    visit = visit_as(server.guest()).open("/quick-match")
    visit.page.get_by_role("radio", name="Slow").check()
    visit.sees("Save a way back in")
    visit.open(f"/join/{code}").sees("Take a seat")
    visit.follow("Save a way back in")
    visit.press("Make a code")
    visit.sees("It is shown once")
    visit.follow("Go on")
    visit.sees("Take a seat")


def test_a_mailed_link_asks_a_visitor_to_sign_in_and_makes_no_guest(server, visit_as, member):
    game = seat([member, server.guest()], ["red-1 red-2", "red-4"])
    visit, posted = visit_as(None), []
    visit.page.on("request", lambda it: it.method == "POST" and posted.append(it.url))
    for path in ("/leaderboard", "/friends", f"/players/{member.id}", f"{game}/replay", "/join/x"):
        visit.open(path).sees("Continue as a guest")
    visit.open(game).sees("Sign in to take your turn", "h1")
    assert posted == [f"{server.url}/api/v1/sessions"]
    submit(visit, "Sign in", username=member.player["username"], password=PASSWORD)
    visit.sees("Your turn")


def test_a_forgotten_password_is_reset_by_mail(server, visit_as, member, mailbox):
    make_stale(server, member)
    phone, laptop = visit_as(member).open("/account/recovery"), visit_as(None)
    phone.foresee("status of 403")
    submit(phone, "Save the address", email="rook@example.org")
    submit(phone, "Use the password", password="wrong horse")
    cause_beside(phone, "password", "That is not your password.")
    submit(phone, "Use the password", password=PASSWORD)
    laptop.page.goto(link_in(eventually(lambda: mailbox.to("rook@example.org"))[0]))
    laptop.press("Confirm")
    laptop.sees("The address is confirmed")

    submit(laptop.open("/recover"), "Ask for a code", email="Rook@Example.org ")
    laptop.page.goto(link_in(eventually(lambda: mailbox.to("rook@example.org")[1:])[0]))
    expect(laptop.page.get_by_label("Recovery code")).not_to_be_empty()
    submit(laptop, "Get back in", password="a new password")
    laptop.sees(f"You are back, as {member.player['username']}")
    assert member.call("GET", "/me").status == 401
    assert member.post(
        "/tokens", {"username": member.player["username"], "password": "a new password"}
    )


def test_a_provider_is_linked_gives_proof_and_signs_in_elsewhere(server, visit_as, member):
    phone, laptop = visit_as(member).open("/account/recovery"), visit_as(None)
    phone.press("Link Local")
    phone.sees("Unlink Local")
    make_stale(server, member)
    phone.foresee("status of 403")
    with phone.page.expect_response(lambda it: it.url.endswith("/proof") and it.status == 204):
        phone.press("Make a code", "Confirm with Local")
    phone.press("Make a code")
    phone.sees("It is shown once")

    laptop.open("state=made-up&id_token=x").sees("This browser did not ask for it")
    laptop.open("/sign-in?then=/account").press("Continue with Local")
    laptop.sees("Name and password")
    laptop.sees(member.player["username"])


def test_only_what_was_edited_changes_and_the_page_says_what_else_does(visit_as, member):
    member.ok("PATCH", "/me", {"email": "maybe@example.org"})
    visit = visit_as(member).open("/account")
    visit.sees("It drops the unconfirmed address maybe@example.org.")
    name = member.ok("PATCH", "/me", {"username": f"{member.player['username']}b"})["username"]
    submit(visit, "Save", password="a new password")
    visit.sees("Your password is saved. It dropped the unconfirmed address")
    assert member.post("/tokens", {"username": name, "password": "a new password"})


@pytest.mark.parametrize("button", ["Sign out", "Delete it for good"])
def test_a_second_press_spares_the_guest_who_was_set_aside(server, visit_as, member, button):
    guest = server.guest()
    visit = visit_as(guest).open("/sign-in")
    visit.foresee("status of 401")
    sign_in(visit, member)
    visit.open("/account").page.get_by_text("Delete this account").click()
    # The old screen stays, as it does for a moment on a slow phone.
    visit.page.evaluate("navigation.addEventListener('navigate', (it) => it.preventDefault())")

    visit.press(button)
    visit.sees(guest.player["username"], ".who")
    with visit.page.expect_response(lambda it: "/me" in it.url) as second:
        visit.press(button)
    assert (second.value.status, guest.call("GET", "/me").status) == (401, 200)


def test_a_page_whose_device_was_signed_out_says_so_and_acts_on_nobody(server, visit_as, member):
    guest = server.guest()
    visit = visit_as(guest).open("/sign-in")
    visit.foresee("status of 401")
    sign_in(visit, member)
    # Or the page would find out by itself, as it looks for news of the account.
    visit.page.route("**/me/inbox*", lambda route: None)
    visit.open("/account").sees("Name and password")
    member.ok("DELETE", "/me")
    visit.press("Sign out")
    visit.sees("You were signed out")
    assert guest.call("GET", "/me").status == 200


def test_an_invitation_leads_to_signing_in_and_refusals_stand_by_their_field(
    server, visit_as, member
):
    host, name = server.guest(), member.player["username"]
    visit = visit_as(None).open(f"/join/{host.post('/games', {'seats': 3})['invite_code']}")
    visit.foresee("status of 40[19]")
    visit.press("Continue as a guest")
    submit(visit, "Take a seat", username=name)
    cause_beside(visit, "username", "That name is taken.")

    visit.follow("Sign in")
    expect(visit.page.locator("form")).to_contain_text(["I have an account"])
    submit(visit, "Sign in", username=name, password="wrong horse")
    cause_beside(visit, "password", "That name and password do not match.")
    assert visit.accessibility_faults() == []
    submit(visit, "Sign in", password=PASSWORD)
    visit.press("Take a seat")
    visit.sees("Waiting for 1 player")
    assert len(member.get("/games")["results"]) == 1


def test_a_banned_player_is_told_why_in_their_own_time_and_can_leave(server, visit_as, member):
    visit = visit_as(member, timezone_id="Asia/Tokyo")
    visit.foresee("status of 403")
    with server.cursor() as cursor:
        cursor.execute(
            "UPDATE players_player SET banned_until = '2100-01-01Z', ban_reason = '<b>Spam</b>' "
            "WHERE id = %s",
            [member.player["id"]],
        )
    visit.open().sees(re.compile(r"banned until Jan 1, 2100, 9:00\sAM: <b>Spam</b>"))
    visit.press("Stop notifications and mail")
    visit.sees("are off")
    with visit.page.expect_download():
        visit.press("Download my data")
    visit.page.get_by_text("Delete this account").click()
    visit.press("Delete it for good")
    visit.sees("Play now")
    assert member.call("GET", "/me").status == 401
