"""The app in Chromium. Its subscription is a stand-in, since a real one would call Google."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.conftest import BROWSER_FLAGS
from tests.services.player import start_game
from tests.services.processes import program, wait_until
from tests.services.push_service import PushService
from tests.web.test_browser import press, sign_in

ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
STAND_IN = """
const { endpoint, ...keys } = FIELDS;
const subscription = {
  toJSON: () => ({ endpoint, keys }),
  unsubscribe: async () => localStorage.removeItem("subscribed"),
};
PushManager.prototype.getSubscription = async () => localStorage.subscribed ? subscription : null;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribed = applicationServerKey;
  return subscription;
};
"""
WATCH = """() => {
  navigator.setAppBadge = async (count) => (self.badge = count);
  const show = self.registration.showNotification.bind(self.registration);
  self.registration.showNotification = (...what) => show(...what).then(() => (self.hasShown = 1));
}"""
SHOWN = "async () => (await self.registration.getNotifications()).map((each) => each.body)"
# Only a person's tap may open a window, so the worker's wish is noted instead.
TAP = """async () => {
  const [notification] = await self.registration.getNotifications();
  return new Promise((opened) => {
    self.clients.openWindow = opened;
    const tap = new NotificationEvent("notificationclick", { notification });
    self.dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
}"""
LANGUAGE_NOTED = "async () => (await caches.match('/language'))?.text()"
CACHED = """async () => {
  const names = await caches.keys();
  const kept = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().map((request) => request.url);
}"""


def test_from_the_offer_to_a_push_its_tap_signing_out_and_being_offline(start_server, tmp_path):
    server = start_server(TAKE6_WEBHOOK_NETWORKS="127.0.0.1/32")
    ana, ben = server.player(), server.player()
    game = start_game([ana, ben])
    with PushService() as service, sync_playwright() as playwright:
        # A private window would show no notifications.
        context = playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=program("chromium"),
            args=[*BROWSER_FLAGS, ONLY_LOOPBACK],
            base_url=server.url,
            viewport={"width": 390, "height": 720},
            permissions=["notifications"],
            locale="es",
        )
        browser = service.subscribe(None)
        context.add_init_script(STAND_IN.replace("FIELDS", json.dumps(browser.fields)))
        page = context.new_page()
        sign_in(page, ana, f"/games/{game}")
        expect(page.locator("html")).to_have_attribute("data-push", "off")
        expect(page.locator("#push-offer")).to_be_hidden()
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []

        page.locator("label:has(.pick)").first.click()
        page.locator("#submit .primary").click()
        press(page, "Notify me")
        expect(page.locator("#notices")).to_contain_text("Notifications are on")
        expect(page.locator("#push-offer")).to_be_hidden()
        browser.server_key = page.evaluate("localStorage.subscribed")

        page.goto("/settings")
        expect(page.locator("#notifications [data-push-do=off]")).to_be_visible()
        other = start_game([ben, ana])
        [push] = wait_until(lambda: browser.pushes)
        worker = context.service_workers[-1]
        worker.evaluate(WATCH)

        def try_to_deliver():
            to = {"origin": server.url, "registrationId": "0", "data": json.dumps(push)}
            worker.evaluate("self.hasShown = false")
            devtools.send("ServiceWorker.deliverPushMessage", to)
            wait_until(lambda: worker.evaluate("self.hasShown"), "the worker to show the push")
            return worker.evaluate(SHOWN)

        def deliver():
            # Chromium can forget a notification that is asked for before it is on the screen.
            assert wait_until(try_to_deliver) == ["Your turn: play a card"]

        devtools.send("ServiceWorker.enable")
        deliver()
        assert worker.evaluate("self.badge") == 1
        assert worker.evaluate(TAP) == f"{server.url}/games/{other}"

        deliver()
        with page.expect_navigation():
            page.locator("form[action='/sign-out'] button").click()
        expect(page.locator("html")).to_have_attribute("data-push", "off")
        assert page.evaluate("localStorage.subscribed") is None
        assert worker.evaluate(SHOWN) == []

        press(page, "Español")
        wait_until(lambda: page.evaluate(LANGUAGE_NOTED) == "es")
        # A worker that was replaced would lose the requests that were passing through it.
        assert context.service_workers == [worker]
        kept = {urlsplit(url).path.removeprefix("/static/web/") for url in page.evaluate(CACHED)}
        assert kept == {"/language", "/offline", "take6.css", "bull.svg", "icon.svg"}
        server.stop()
        page.goto(f"/games/{game}")
        expect(page.locator("h1")).to_have_text("Sin conexión")
        context.close()
