"""The installed app, its pushes and its mail, with a real server, worker and service worker.

The browser's link to its push service is the one part that is stood in for: it subscribes with a
local service, and what that decrypts is handed to the worker through the DevTools protocol.
"""

import json
import os

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE, Profile, find_whole_chromium
from tests.browser.screens import people
from tests.support.api import id_of, seat
from tests.support.mail import link_in
from tests.support.push_service import PushService
from tests.support.server import eventually

HANDS = ["red-1 red-2 red-3 red-4", "red-5 red-6 red-8 red-9"]
SUBSCRIBING = """
const made = () => ({
  ...JSON.parse(localStorage.subscription),
  options: {
    applicationServerKey: Uint8Array.fromBase64(localStorage.madeFor, {alphabet: "base64url"}),
  },
  toJSON() { return this; },
  async unsubscribe() { delete localStorage.subscription; },
});
PushManager.prototype.getSubscription = async () => (localStorage.subscription ? made() : null);
PushManager.prototype.subscribe = async ({applicationServerKey: key}) => {
  if (!localStorage.subscription) {
    Object.assign(localStorage, {madeFor: key, subscription: await subscribeLocally(key)});
  }
  return made();
};
"""
SHOWN = (
    "registration.getNotifications().then((all) => all.map((it) => [it.title, it.body, it.tag]))"
)
# Chromium forgets a notification if it is asked for the list while it is still showing it.
# It opens a window only for a real click, so that call is noted and not made.
WATCH = """() => {
  const show = showPush;
  self.showPush = (push) => show(push).then(() => "done", String).then((it) => (self.outcome = it));
  clients.openWindow = async (url) => (self.opened = url);
}"""
CLICK = """async () => {
  const [notification] = await registration.getNotifications();
  dispatchEvent(new NotificationEvent("notificationclick", {notification}));
}"""


@pytest.fixture
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture
def app_of(chromium, visit_as, push_service, tmp_path):
    if not find_whole_chromium() and not os.environ.get("CI"):
        pytest.skip("notifications need a whole Chromium, and not its headless shell")

    def subscribe(key):
        made = push_service.subscribe(key)
        return json.dumps({"endpoint": made.endpoint, "keys": made.keys})

    def app_of(user):
        allowed = {"service_workers": "allow", "permissions": ["notifications"]}
        visit = visit_as(user, browser=Profile(chromium, tmp_path), **allowed)
        visit.context.expose_function("subscribeLocally", subscribe)
        visit.context.add_init_script(SUBSCRIBING)
        return visit

    return app_of


def test_the_app_installs_opens_offline_and_a_push_leads_to_its_game(server, app_of, push_service):
    ada, bob = people(server, None, None)
    game, visit = seat([ada, bob], HANDS), app_of(ada)
    page, tools = visit.page, visit.context.new_cdp_session(visit.page)
    registrations = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda it: registrations.extend(it["registrations"]),
    )
    tools.send("ServiceWorker.enable")

    visit.open(game).sees("Your turn")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    expect(visit.button("Notify me")).to_have_count(0)
    page.set_viewport_size(SMALL_PHONE)
    hand = page.locator(".hand").bounding_box()
    visit.play("Red 1")
    visit.sees("Get told when it is your turn?")
    assert page.locator(".hand").bounding_box() == pytest.approx(hand, abs=1)
    expect(page.locator(".hand")).to_be_in_viewport(ratio=0.99)
    assert visit.accessibility_faults() == []
    visit.press("Notify me")
    visit.hears("Notifications are on.")
    eventually(lambda: not ada.get("/me/inbox?unread=true")["results"])

    visit.open("/account/notifications")
    page.get_by_label("Name the other players").click()
    eventually(lambda: page.title() and ada.get("/me/push")["names"])
    bob.move(game, "play", "red-5")
    (subscription,) = push_service.subscriptions.values()
    (message,) = eventually(lambda: subscription.messages)
    (ours,) = {it["registrationId"] for it in registrations if it["scopeURL"] == f"{server.url}/"}
    push = {"registrationId": ours, "origin": server.url, "data": json.dumps(message)}
    (worker,) = visit.context.service_workers
    worker.evaluate(WATCH)

    def deliver():
        """Hand the push to the worker, and give what is shown once it has dealt with it."""
        worker.evaluate("self.outcome = null")
        tools.send("ServiceWorker.deliverPushMessage", push)
        assert eventually(lambda: worker.evaluate("self.outcome")) == "done"
        return worker.evaluate(SHOWN)

    body = f"It is your turn.\nWith {bob.player['username']}"
    assert deliver() == [["UNO", body, str(id_of(game))]]
    worker.evaluate(CLICK)
    visit.holds("Red 2", "Red 3", "Red 4")
    assert page.url.endswith(game) and deliver() == []

    page.goto("about:blank")
    assert len(deliver()) == 1
    worker.evaluate(CLICK)
    assert eventually(lambda: worker.evaluate("self.opened")) == f"/#{game}"

    # The service forgets the subscription, and the next launch makes another.
    push_service.subscriptions.clear()
    visit.open("/account").sees("Keep your games")
    bob.move(game, "resign")
    eventually(lambda: ada.get("/me/push")["dropped_because"])
    page.reload()
    eventually(lambda: page.title() and not ada.get("/me/push")["dropped_because"])
    assert ada.get("/me/push")["names"] and len(push_service.subscriptions) == 1

    visit.open("/account/notifications")
    page.get_by_label("Notify me here").click()
    eventually(lambda: page.title() and ada.call("GET", "/me/push").status == 404)

    visit.foresee("Failed to load resource: net::ERR_")
    tools.send("Network.clearBrowserCache")
    visit.context.set_offline(True)
    assert worker.evaluate("fetch('/healthz').then(() => 'online', () => 'offline')") == "offline"
    page.goto("about:blank")
    visit.open().sees("Play now")
    visit.sees("No answer from the server")


def test_mail_is_set_up_sent_and_stopped(server, mailbox, visit_as):
    ada, bob = people(server, None, None)
    with server.cursor() as cursor:
        cursor.execute("UPDATE players_player SET email = 'd@example.org' WHERE id = %s", [ada.id])
    visit = visit_as(ada, timezone_id="Asia/Tokyo").open("/account")
    visit.follow("Notifications")
    field = visit.page.get_by_label
    field("Mail me").click()
    field("At most").select_option("24")
    field("Quiet hours").click()
    # A refusal takes back all that is not saved yet.
    expect(field("By mail")).to_have_attribute("aria-busy", "false")
    field("Until", exact=True).fill("22:00")
    visit.foresee("status of 400")
    visit.sees("End of quiet hours: Must differ from the start.")
    field("Until", exact=True).fill("09:15")
    visit.page.get_by_text("What to tell you").click()
    field("The round is over.").click()
    saved = eventually(lambda: visit.page.title() and (it := ada.get("/me/mail"))["types"] and it)
    assert saved["quiet_hours"] == {"start": "22:00", "end": "09:15", "time_zone": "Asia/Tokyo"}
    assert saved["hours_apart"] == 24 and "round_over" not in saved["types"]
    expect(visit.page.get_by_label("By mail")).to_have_attribute("aria-busy", "false")
    assert visit.accessibility_faults() == []

    ada.ok("PUT", "/me/mail", {})
    seat([ada, bob], HANDS)
    with server.cursor() as cursor:
        aged = "UPDATE games_notice SET created_at = now() - interval '1h' WHERE player_id = %s"
        cursor.execute(aged, [ada.id])
        cursor.execute("UPDATE games_unmailednotice SET due_at = now()")
    (mail,) = eventually(lambda: mailbox.to("d@example.org"))
    visit.page.goto(link_in(mail))
    visit.holds("Red 1", "Red 2", "Red 3", "Red 4")
    visit.page.goto(mail["List-Unsubscribe"].strip("<>"))
    assert visit.accessibility_faults() == []
    visit.press("Unsubscribe")
    visit.sees("You are unsubscribed", "main")
    assert not ada.get("/me/mail")["subscribed"] and "List-Unsubscribe-Post" not in mail
