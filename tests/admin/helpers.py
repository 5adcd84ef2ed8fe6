import html
import re
from collections import defaultdict

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.admin.roles import group_named
from games.models import InboundMail
from tests.accounts.helpers import browser_for, make_user

GAMES, USERS = "/admin/games/game/", "/admin/accounts/user/"
OUTBOX, INBOUND = "/admin/outbox/notice/", "/admin/games/inboundmail/"
LOG, GROUPS = "/admin/admin/logentry/", "/admin/auth/group/"


def staff_browser(name, role=None, permissions=(), **fields):
    """A signed-in client, whose account is its `user`."""
    user = make_user(name, is_staff=True, **fields)
    user.groups.set([group_named(role)] if role else [])
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    browser = browser_for(user)
    browser.user = user
    return browser


def words(response):
    """What a reader sees of a page."""
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def read(browser, listing, pk):
    return words(browser.get(f"{listing}{pk}/change/"))


def confirmation(browser, listing, pk, action):
    """Opens the page that asks, and returns what submits its form."""
    url = f"{listing}{pk}/{action}/"
    return submitter(browser, url, browser.get(url))


def list_confirmation(browser, url, action, ticked):
    asking = browser.post(url, {"action": action, "_selected_action": ticked, "index": 0})
    return submitter(browser, url, asking)


def submitter(browser, url, page):
    form = re.search(r'class="panel confirm">.*?</form>', page.text, re.DOTALL)[0]
    hidden = defaultdict(list)
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
        hidden[name].append(value)
    return lambda by=browser, follow=True, **fields: by.post(url, hidden | fields, follow=follow)


def outcome(response):
    return [(message.level_tag, str(message)) for message in response.context["messages"]]


def act(browser, listing, pk, action, **fields):
    return words(confirmation(browser, listing, pk, action)(**fields))


def found(browser, listing, **query):
    return {row.pk for row in browser.get(listing, query).context["cl"].result_list}


def logged():
    entries = LogEntry.objects.order_by("pk")
    return [(e.user.username, e.object_id, e.change_message.replace("\xa0", " ")) for e in entries]


def received(**fields):
    number = InboundMail.objects.count()
    usual = {"digest": str(number), "door": "imap", "outcome": "played"}
    return InboundMail.objects.create(**usual | fields)
