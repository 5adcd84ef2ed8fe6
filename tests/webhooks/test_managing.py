"""A player's hooks in the API, the settings, the admin and the account's data."""

from accounts.actions.deletion import erase
from accounts.actions.merging import absorb
from outbox.webhooks.models import Delivery, Webhook
from tests.accounts.helpers import api_for, mails_to
from tests.admin.helpers import act, read, staff_browser
from tests.api_contract.contract import CheckedClient
from tests.web.tab import Tab
from tests.webhooks.conftest import HOOKS


def test_the_api(endpoint, users):
    ana, ben = CheckedClient(users[0]), CheckedClient(users[1])
    body, key = {"url": f" {endpoint.url}/s3cret\n", "format": "Slack"}, {"Idempotency-Key": "k"}
    hook = ana.call("POST", "/me/webhooks", body, **key)
    assert ana.call("POST", "/me/webhooks", body, **key) == hook
    own = f"/me/webhooks/{hook['id']}"
    for method, route in [("GET", own), ("POST", f"{own}/test"), ("DELETE", own)]:
        assert ben.refusal(method, route) == "not_found"
    for _retry in range(2):
        ana.call("POST", f"{own}/test", **{"Idempotency-Key": "t"})
    [listed] = ana.call("GET", "/me/webhooks")["results"]
    assert [(each["type"], each["status"]) for each in listed["deliveries"]] == [
        ("webhook_test", 204)
    ]
    assert ana.call("GET", "/me/export")["webhooks"] == [listed]
    assert "secret" not in listed
    assert "s3cret" not in str(hook)

    for _more in range(4):
        ana.call("POST", "/me/webhooks", body)
    assert ana.refusal("POST", "/me/webhooks", body) == "too_many_webhooks"
    ana.call("DELETE", own)
    assert (Webhook.objects.count(), Delivery.objects.count()) == (4, 0)


def test_addresses_that_may_not_be_reached_are_refused(endpoint, users, settings):
    settings.TAKE6_WEBHOOK_NETWORKS = []
    for url in [endpoint.url, endpoint.url.replace("http", "https"), "https://no.test", "x", 5]:
        problem = api_for(users[0]).post(HOOKS, {"url": url}).json()
        assert (problem["code"], problem["errors"][0]["pointer"]) == ("invalid", "/url")
    assert not Webhook.objects.exists()


def test_the_settings(endpoint, users):
    tab = Tab(users[0]).open("/settings")
    assert "/settings/webhooks" in tab.page.links
    assert "By webhook" not in tab.text
    tab.open("/settings/webhooks").submit("add", url="ftp://hook.test")
    assert (tab.status, "starts with https://" in tab.text) == (400, True)
    tab.submit("add", url=f"{endpoint.url}/s3cret", format="standard")
    hook = Webhook.objects.get()
    assert hook.secret in tab.html
    endpoint.answers["/s3cret"] = 500
    tab.submit("test", id=hook.pk)
    assert "It answered with status 500." in tab.text
    assert hook.secret not in tab.html
    assert "s3cret" not in tab.html
    assert "By webhook" in tab.open("/settings").text
    tab.open("/settings/webhooks").submit("remove", id=hook.pk)
    assert not Webhook.objects.exists()


def test_a_stale_page_neither_adds_a_hook_twice_nor_fails_to_remove_it(endpoint, users):
    def two_tabs():
        return [Tab(users[0]).open("/settings/webhooks") for _ in range(2)]

    for tab in two_tabs():
        tab.submit("add", url=endpoint.url, format="standard")
    hook = Webhook.objects.get()
    assert "has been added already" in tab.text
    assert hook.secret not in tab.html
    for tab in two_tabs():
        assert "The webhook is removed." in tab.submit("remove", id=hook.pk).text


def test_staff_see_no_secret_and_can_switch_a_hook_off(endpoint, users):
    hook = endpoint.add(users[0], "/s3cret")
    api_for(users[0]).post(f"{HOOKS}/{hook['id']}/test")
    staff, listing = staff_browser("sam", "Support"), "/admin/webhooks/webhook/"
    pages = read(staff, listing, hook["id"]) + staff.get(listing, {"q": "ana"}).text
    assert all(shown in pages for shown in ["status 204", f"{listing}{hook['id']}/"])
    assert not any(secret in pages for secret in ["s3cret", hook["secret"]])
    assert "The webhook of ana at 127.0.0.1" in staff.get(f"{listing}{hook['id']}/off/").text
    act(staff, listing, hook["id"], "off")
    assert "An administrator switched it off." in mails_to(users[0].email)[-1].body


def test_hooks_follow_a_merge_and_go_with_their_account(endpoint, users):
    ana, ben, cat = users
    for user in users:
        endpoint.add(user, "/chat", format="discord")
    endpoint.add(ben)
    absorb(ana, ben)
    assert sorted(Webhook.objects.filter(user=ana).values_list("format", flat=True)) == [
        "discord",
        "standard",
    ]
    erase(ana)
    assert Webhook.objects.get().user == cat
