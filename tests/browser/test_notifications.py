"""The pages' switches, the real server's sending, and the service worker's two handlers.

A browser's own subscribing needs its maker's service, and a headless one has nowhere to show a
notification, so scripts stand in for those parts alone.
"""

import json

from django.utils import timezone
from playwright.sync_api import expect

from games.accounts.guests import create_guest
from games.push.models import Device, Notice
from tests.support.browser import assert_accessible, off_loop, press, wait_online
from tests.support.push import encode
from tests.support.server import wait_until
from tests.support.tables import Game, stacked

SUBSCRIBING = """
const { endpoint, ...keys } = %s;
const kept = () => localStorage.key_given && {
  options: { applicationServerKey: Uint8Array.from(JSON.parse(localStorage.key_given)).buffer },
  toJSON: () => ({ endpoint, keys }),
  unsubscribe: async () => localStorage.removeItem("key_given"),
};
Object.defineProperty(Notification, "permission", { get: () => localStorage.allowed ?? "default" });
Notification.requestPermission = async () => (localStorage.allowed = window.answer ?? "granted");
PushManager.prototype.getSubscription = async () => kept();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key_given = JSON.stringify([...applicationServerKey]);
  return kept();
};
"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
RECORD_NOTIFICATIONS = """() => {
  self.shown = [];
  registration.showNotification = async (title, options) => {
    const one = { title, ...options, closed: false, close: () => (one.closed = true) };
    shown.push(one);
  };
  registration.getNotifications = async ({ tag }) => shown.filter((one) => one.tag === tag);
}"""
# Only a real tap lets a worker open or focus a window, so these are recorded too.
TAP = """async (index) => {
  const done = [];
  clients.openWindow = async (path) => done.push(`open ${path}`);
  WindowClient.prototype.focus = async () => done.push("focus");
  WindowClient.prototype.navigate = async (path) => done.push(`load ${path}`);
  let work;
  const tap = { notification: shown[index], waitUntil: (promise) => (work = promise) };
  dispatchEvent(Object.assign(new Event("notificationclick"), tap));
  await work;
  return done;
}"""
AN_IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
IN_SAFARI = """
delete window.PushManager;
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""


def test_a_waiting_player_asks_to_be_notified_and_is_called_back(new_page, push_service):
    game = off_loop(lambda: Game().start(stacked("2C 4D 6S", "3C 5D 7S", stock="KH 9H")))
    phone = push_service.browser()
    page = new_page(user=game.users[1], secure=True)
    page.add_init_script(SUBSCRIBING % json.dumps(phone.fields))
    page.goto(game.path)
    wait_online(page)
    expect(page.locator("#call-me").get_by_role("button", name="Notify me")).to_be_visible()
    assert page.evaluate("Notification.permission") == "default"
    assert_accessible(page)
    press(page, "Notify me")
    wait_until(lambda: page.evaluate("localStorage['rummy:notifications']"), "the subscription")
    expect(page.locator("#call-me .table-notice")).to_be_hidden()
    phone.server_key = encode(bytes(json.loads(page.evaluate("localStorage.key_given"))))

    # The server drops a device, as with its account, and the browser does not hear of it.
    Device.objects.all().delete()
    page.reload()
    wait_until(Device.objects.exists, "the page to subscribe again")
    wait_online(page)

    page.evaluate(HIDE)
    wait_until(lambda: game.table.connections.filter(hidden=True).exists(), "the page to hide")
    off_loop(game.move, "draw", "draw", "draw")
    # This process has made the move. The test below wakes the server, which then finds both.
    Notice.objects.filter(sent=False).update(due_at=timezone.now())
    page.goto("/account/#notifications")
    press(page, "Send a test")
    wait_until(lambda: len(phone.got) == 2, "both notifications")
    assert sorted(phone.titles) == ["Notifications work", "Your turn"]

    assert_accessible(page)
    press(page, "Turn notifications off")
    expect(page.get_by_role("button", name="Turn notifications on")).to_be_focused()
    assert not Device.objects.exists()
    assert page.evaluate("localStorage.key_given") is None


def test_what_stands_in_the_way_is_said_in_plain_words(new_page):
    guest = create_guest("North")
    home_network = new_page(user=guest)
    home_network.goto("/account/#notifications")
    expect(home_network.get_by_text("only from a secure address")).to_be_visible()

    page = new_page(user=guest, secure=True, user_agent=AN_IPHONE, service_workers="block")
    page.add_init_script(SUBSCRIBING % "{}" + "window.answer = 'denied';")
    page.goto("/account/")
    page.locator("#notifications summary").click()
    press(page, "Turn notifications on")
    expect(page.locator("#notifications").get_by_text("Notifications are blocked")).to_be_visible()

    page = page.context.new_page()
    page.add_init_script(IN_SAFARI)
    page.goto("/account/#notifications")
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    assert_accessible(page)


def test_the_worker_shows_a_push_and_a_tap_leads_to_its_page(new_page, server):
    page = new_page(secure=True)
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    with page.context.expect_event("serviceworker") as started:
        page.goto("/rules/")
    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller") and registrations)
    worker = started.value
    worker.evaluate(RECORD_NOTIFICATIONS)

    def push(path):
        count = worker.evaluate("shown.length")
        data = {"title": "نوبت", "body": "b", "path": path, "tag": path, "lang": "fa", "dir": "rtl"}
        target = {"origin": server.local_url, "registrationId": registrations[0]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(data)})
        return wait_until(lambda: worker.evaluate(f"shown[{count}]"), "the notification")

    shown = push("/play/elsewhere/")
    assert (shown["title"], shown["dir"], shown["silent"]) == ("نوبت", "rtl", False)
    assert worker.evaluate(TAP, 0) == ["open /play/elsewhere/"]
    assert worker.evaluate("shown[0].closed")

    assert push("/rules/")["silent"]
    wait_until(lambda: worker.evaluate("shown[1].closed"), "a needless notification to go")
    assert worker.evaluate(TAP, 1) == ["focus"]

    assert not push("/rules/#part")["silent"]
    assert worker.evaluate(TAP, 2) == ["focus", "load /rules/"]
