"""What a site holds beside its games: guests, programs, clubs, ratings, talk, hooks and digests.

`build` makes it for a release to be frozen with. `check` goes on with it after an upgrade.
"""

import json
import re
from datetime import timedelta

from django.conf import settings
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from standardwebhooks import Webhook

from accounts.models import User
from core.registries import SWEEP_JOBS
from games.models import Game
from outbox import delivery, digests
from outbox.models import Preference
from tests.accounts.helpers import JsonClient, api_for, browser_for, fresh_code, make_user, use_code
from tests.compat.calls import call, finish
from tests.compat.releases import as_far_as
from tests.games.helpers import play_until, start_game, tasks_lost
from tests.mail.incoming.replies import deliver, written
from tests.mail.letters import html_of, last_to, move_links
from tests.services.listener import LOOPBACK
from tests.services.push_service import Subscriber

SETTINGS = {"TAKE6_REPLY_ADDRESS": "play@take6.test", "TAKE6_WEBHOOK_NETWORKS": LOOPBACK}
SHORT = {"rules": {"rounds": 1}, "ask_rows": False}
INSULT = "You play like a bull"


def build(listener):
    """The listener stands in for webhooks' servers and for a push service."""
    users = dan, eva, fay = [make_user(name, password=None) for name in ("dan", "eva", "fay")]
    apps = {user.username: api_for(user) for user in users}
    apps["guest"] = JsonClient(call(JsonClient(), "post", "guests", {"username": "guest"})["token"])
    program = call(apps["dan"], "post", "me/programs", {"username": "hal"})
    apps["hal"] = JsonClient(program["token"])

    rated = start_game([dan, eva], rated=True, **SHORT)
    play_until(rated)
    talked = _talk_and_a_report(apps)
    club, season = _club_in_its_second_matchday(apps)
    quick = call(apps["eva"], "post", "quick-matches", {"seats": 2, "start_within_seconds": 600})
    hook = call(apps["dan"], "post", "me/webhooks", {"url": f"{listener.url}/own"})
    club_hook = call(apps["dan"], "post", f"{club}/webhooks", {"url": f"{listener.url}/club"})
    return {
        "tokens": {name: app.token for name, app in apps.items()},
        "listener": listener.url,
        "hooks": {"/own": hook["secret"], "/club": club_hook["secret"]},
        "browser": _subscribed_browser(eva, listener),
        "digest": _digest(fay, apps["fay"]),
        "club": _club_mail(apps, club),
        "season": season,
        "quick_match": quick["id"],
        "sign_in_code": {"email": dan.email, "code": fresh_code(dan.email)},
        "routes": {
            "dan": [club, season, f"games/{rated}/ratings", f"users/{eva.pk}", "me/programs"],
            "eva": [f"users/{eva.pk}/ratings", f"quick-matches/{quick['id']}", "leaderboard"],
            "fay": ["me"],
            "guest": [f"games/{talked}", f"games/{talked}/messages"],
            "hal": ["me", f"games/{talked}"],
        },
    }


def last_moment(held):
    """Leaves notices waiting on every channel, and notes what the API now answers."""
    with tasks_lost():
        start_game(list(User.objects.filter(username__in=["dan", "eva"])), rated=True, **SHORT)
    apps, routes = _apps(held), held.pop("routes")
    answers = {
        name: {route: call(apps[name], "get", route) for route in routes[name]} for name in routes
    }
    return held | {"answers": answers}


def check_answers(held):
    apps = _apps(held)
    for name, answers in held["answers"].items():
        for route, old in answers.items():
            assert as_far_as(old, call(apps[name], "get", route)) == old, route


def check(held, listener, clock):
    """Once the notices that waited have been sent. It leaves all its games finished."""
    apps = _apps(held)
    browser = Subscriber.restored(listener, held["browser"]["subscriber"])
    assert browser.pushes
    assert listener.to("/own")
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = held["browser"]["session"]
    assert client.get("/web-push").json()["browser_key"] == browser.fields["p256dh"]
    code = held["sign_in_code"]
    assert use_code(code["email"], code["code"]).json()["token"]
    _check_digest(held["digest"], apps["fay"])
    _check_report()

    clock.shift(timedelta(minutes=10))
    for job in SWEEP_JOBS:
        job()
    assert call(apps["eva"], "get", f"games/{held['quick_match']}")["status"] == "active"
    _check_club_mail(held["club"], apps["dan"])
    running = Game.objects.filter(status="active", seats__user__username__in=apps)
    for game in set(running.values_list("pk", flat=True)):
        finish(game, apps)
    season = call(apps["dan"], "get", held["season"])
    assert (season["status"], {row["games"] for row in season["standings"]}) == ("finished", {2})
    ratings = next(route for route in held["answers"]["eva"] if route.endswith("/ratings"))
    assert len(call(apps["eva"], "get", ratings)["results"]) == 2
    for path, secret in held["hooks"].items():
        request = listener.to(path)[-1]
        assert Webhook(secret).verify(request.body, dict(request.headers))["type"]
    assert json.loads(listener.to("/club")[-1].body)["type"].startswith("club_")


def _apps(held):
    return {name: JsonClient(token) for name, token in held["tokens"].items()}


def _talk_and_a_report(apps):
    game = call(apps["guest"], "post", "games", {"seats": 2, **SHORT})
    route = f"games/{game['id']}"
    call(apps["hal"], "post", f"{route}/seats", {"invite_code": game["invite_code"]})
    message = call(apps["hal"], "post", f"{route}/messages", {"text": INSULT})
    call(apps["guest"], "post", "reports", {"message_id": message["id"], "reason": "abuse"})
    return game["id"]


def _check_report():
    staff = browser_for(make_user("staff", is_staff=True, is_superuser=True))
    queue = staff.get(reverse("admin:reports_report_changelist"))
    (report,) = queue.context["cl"].result_list
    assert INSULT in staff.get(reverse("admin:reports_report_change", args=[report.pk])).text


def _club_in_its_second_matchday(apps):
    club = call(apps["dan"], "post", "clubs", {"name": "Office"})
    route = f"clubs/{club['id']}"
    call(apps["eva"], "post", f"{route}/members", {"invite_code": club["invite_code"]})
    season = call(apps["dan"], "post", f"{route}/seasons", {"matchdays": 2, **SHORT})
    season_route = f"{route}/seasons/{season['id']}"
    play_until(call(apps["dan"], "get", season_route)["games"][0]["id"])
    return route, season_route


def _club_mail(apps, club):
    for name in ("gus", "ivy"):
        call(apps["dan"], "post", f"{club}/invitations", {"email": f"{name}@example.org"})
    to_eva = [sent for sent in mail.outbox if sent.to == ["eva@example.org"] and sent.reply_to]
    return {
        "route": club,
        "invitation_link": re.findall(r"\S+/invitation/\w+", last_to("gus@example.org").body)[0],
        "invitation_reply": last_to("ivy@example.org").reply_to[0],
        "member_reply": next(sent.reply_to[0] for sent in to_eva if "+m" in sent.reply_to[0]),
    }


def _check_club_mail(held, organiser):
    call(JsonClient(), "post", "links/confirmation", {"url": held["invitation_link"]})
    deliver(written("join", "ivy@example.org", held["invitation_reply"]))
    deliver(written("sit out", "eva@example.org", held["member_reply"]))
    members = call(organiser, "get", held["route"])["members"]
    assert len(members) == 4
    assert [member["name"] for member in members if not member["playing"]] == ["eva"]


def _subscribed_browser(user, listener):
    client = browser_for(user)
    subscriber = listener.subscribe(client.get("/web-push").json()["server_key"])
    assert client.post("/web-push", subscriber.fields).json()["browser_key"]
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return {"session": session, "subscriber": subscriber.saved()}


def _digest(user, app):
    """Of two games: one to be played by a reply, and one by a link."""
    call(app, "patch", "me", {"digest_at": f"{timezone.now() + timedelta(hours=12):%H:%M}"})
    games = [start_game([user], bots=["random"], **SHORT) for _ in range(2)]
    Preference.objects.filter(user=user).update(digest_due_at=timezone.now())
    digests.post_due()
    delivery.queue_due()
    sent = last_to(user)
    links = move_links(html_of(sent))
    return {
        "games": games,
        "reply": {"to": sent.reply_to[0], "text": f"A {links[0][1].removeprefix('card-')}"},
        "link": "/m/{}/{}".format(*links[-1]),
        "unsubscribe": sent.extra_headers["List-Unsubscribe"].strip("<>"),
    }


def _check_digest(held, app):
    deliver(written(held["reply"]["text"], "fay@example.org", held["reply"]["to"]))
    Client().post(held["link"])
    assert [call(app, "get", f"games/{game}")["turn"] for game in held["games"]] == [2, 2]
    Client().post(held["unsubscribe"], {"List-Unsubscribe": "One-Click"})
    assert call(app, "get", "me")["mail_status"] == "unsubscribed"
