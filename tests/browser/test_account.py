"""Getting back in, and acting on the right account. Mail goes through the real worker."""

import json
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
    laptop.follow("Go to my games")
    laptop.sees("You hold 3 cards")

    laptop.open("/account").follow("Your devices")
    laptop.press("Sign out")
    expect(laptop.page.get_by_role("listitem")).to_have_count(1)
    assert guest.call("GET", "/me").status == 401
    with laptop.open("/account").page.expect_download() as download:
        laptop.press("Download my data")
    export = json.loads(download.value.path().read_text())
    assert (export["account"]["id"], len(export["games"])) == (guest.player["id"], 1)


def test_a_forgotten_password_is_reset_by_mail(visit_as, member, mailbox):
    phone, laptop = visit_as(member).open("/account/recovery"), visit_as(None)
    phone.foresee("status of 403")
    submit(phone, "Save the address", email="rook@example.org", current_password="wrong horse")
    cause_beside(phone, "current_password", "That is not your password.")
    submit(phone, "Save the address", current_password=PASSWORD)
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


def test_a_provider_is_linked_and_signs_in_elsewhere(visit_as, member):
    phone, laptop = visit_as(member).open("/account/recovery"), visit_as(None)
    phone.press("Link Local")
    submit(phone, "Go on", current_password=PASSWORD)
    phone.sees("Unlink Local")

    laptop.open("state=made-up&id_token=x").sees("This browser did not ask for it")
    laptop.open("/sign-in?then=/account").press("Continue with Local")
    laptop.sees("Name and password")
    laptop.sees(member.player["username"])


def test_only_what_was_edited_changes(visit_as, member):
    visit = visit_as(member).open("/account")
    visit.sees("Name and password")
    name = member.ok("PATCH", "/me", {"username": f"{member.player['username']}b"})["username"]
    submit(visit, "Save", password="a new password", current_password=PASSWORD)
    visit.sees("You have no games yet")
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


def test_a_banned_player_is_told_why(server, visit_as, member):
    visit = visit_as(member)
    visit.foresee("status of 403")
    with server.cursor() as cursor:
        cursor.execute(
            "UPDATE players_player SET banned_until = '2100-01-01Z', ban_reason = '<b>Spam</b>' "
            "WHERE id = %s",
            [member.player["id"]],
        )
    visit.open().sees("banned until 2100-01-01 00:00 UTC: <b>Spam</b>")
