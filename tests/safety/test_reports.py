import json
import re
from datetime import timedelta
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection

from accounts import limits
from accounts.actions import bans, blocks, merging, programs
from accounts.actions.deletion import erase
from accounts.actions.locks import locked
from accounts.models import User
from community.reports import actions
from community.reports.models import KEPT_FOR, Measure, Report
from community.talk import actions as talk
from community.talk import silencing
from community.talk.models import Message
from games.actions import arranged, creation, lobby, rematch, staff
from tests.accounts.helpers import api_for, at_once, make_user, refusal
from tests.admin.helpers import logged, read, staff_browser, words
from tests.games.helpers import open_game, url, view
from tests.mail.incoming.replies import deliver, move_of, reply_to
from tests.mail.letters import last_to
from tests.web.tab import Tab

REPORTS, QUEUE = "/api/v1/reports", "/admin/reports/report/"


@pytest.fixture
def scene(announced):
    """Ben has been rude, and Ana has reported it."""
    game_id, ana, ben = announced
    talk.post(ana, game_id, "good luck")
    message = talk.post(ben, game_id, "you <b>turnip</b>")
    report = actions.report(ana, "message", message.pk, "abuse", "a secret note")
    return SimpleNamespace(game=game_id, ana=ana, ben=ben, message=message, report=report)


def button(browser, report, outcome):
    """What presses one button of the report's page."""
    target = f"{QUEUE}{report.pk}/{outcome}/"
    page = browser.get(f"{QUEUE}{report.pk}/change/").text
    form = re.search(f'action="{target}".*?</form>', page, re.DOTALL)[0]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return partial(browser.post, target, hidden, follow=True)


def test_each_subject_is_reported_once_however_often_it_is_sent(scene):
    Report.objects.all().delete()
    for field, pk in (("user", scene.ben.pk), ("game", scene.game), ("message", scene.message.pk)):
        body = {f"{field}_id": f" {pk.upper()}", "reason": "spam", "note": ""}
        answers = at_once(*(partial(api_for(scene.ana).post, REPORTS, body) for _ in range(2)))
        made = Report.objects.get(subject=field)
        assert [(each.status_code, each.json()) for each in answers] == [(201, {"id": made.pk})] * 2


def test_only_what_may_be_seen_is_reported_and_not_too_often(scene, settings):
    def send(user, **body):
        return api_for(user).post(REPORTS, {"reason": "other"} | body)

    cat, ana, ben, rude = make_user("cat"), scene.ana, scene.ben, scene.message.pk
    for unseen in ({"message_id": rude}, {"game_id": scene.game}, {"user_id": "nobody"}):
        assert send(cat, **unseen).status_code == 404
    assert Tab(cat).open(f"/report/message/{rude}").status == 404
    assert refusal(send(ben, message_id=rude)) == (400, "invalid", "/message_id")
    assert refusal(send(ana)) == (400, "invalid", "/user_id")
    assert send(ana, user_id=ben.pk, game_id=scene.game).status_code == 400
    assert refusal(send(ana, user_id=ben.pk, note="x" * 501)) == (400, "invalid", "/note")
    blocks.block(ben, "ana")
    assert send(ana, message_id=rude).status_code == 201
    assert send(ana, message_id=talk.post(ben, scene.game, "unseen").pk).status_code == 404
    settings.TAKE6_RATE_LIMITS = True
    api = api_for(cat)
    body = {"user_id": ben.pk, "reason": "other"}
    answers = [api.post(REPORTS, body | {"note": str(n)}).status_code for n in range(21)]
    assert answers == [201] * 20 + [429]


def test_pages_lead_to_reporting_and_blocking(scene):
    tab = Tab(scene.ana).open(f"/games/{scene.game}")
    assert {f"/report/message/{scene.message.pk}", f"/report/game/{scene.game}"} <= {
        *tab.page.links
    }
    tab.open(f"/report/game/{scene.game}").submit("report", reason="spam", note="look")
    assert "Your report is with the moderators" in tab.text
    assert Report.objects.get(subject="game").said == "Sunday"
    cat = make_user("cat")
    public = open_game(cat, 3, visibility="public")
    [link] = [each for each in tab.open("/lobby").page.links if each.startswith("/report")]
    tab.open(link).submit("block", user_id=cat.pk)
    assert "You have blocked cat" in tab.text
    assert public not in tab.open("/lobby").html


def test_support_sees_a_deleted_message_in_its_context_and_no_card(scene, support):
    talk.delete(scene.ben, scene.game, scene.message.pk)
    assert "1 report waits All of them you <b>turnip</b>" in words(support.get("/admin/"))
    assert "you <b>turnip</b>" in words(support.get(QUEUE, {"q": "ben", "state": "open"}))
    page = read(support, QUEUE, scene.report.pk)
    assert re.search("good luck ben , .* deleted since you <b>turnip</b> .* secret note", page)
    assert "Remove the message" not in page
    assert not re.search(r"\b(55|77|61|62|63)\b", page)
    assert staff_browser("kim", permissions=["view_game"]).get(QUEUE).status_code == 403


def test_a_silence_is_logged_and_told_by_every_door_until_it_ends(scene, support, clock):
    ben, game_id = scene.ben, scene.game
    User.objects.filter(pk=ben.pk).update(time_zone="Europe/Madrid")
    turn_mail = last_to(ben)
    press = button(support, scene.report, "silenced_1_day")
    assert "No more reports wait" in words(press())
    press()
    assert logged() == [("sam", ben.pk, f"Silenced for a day, on report {scene.report.pk}.")]
    until = "silenced you until Saturday 27 March, 19:00"
    assert until in last_to(ben).body
    assert "removed a message" in last_to(ben).body
    api = api_for(ben)
    for route, body in (("messages", {"text": "hi"}), ("nudges", {})):
        answer = api.post(url(game_id, route), body)
        assert (answer.status_code, answer.json()["code"]) == (403, "silenced")
        assert until in answer.json()["detail"]
        assert int(answer["Retry-After"]) > 86_000
    assert api.get("/api/v1/me/moderation").json()["silenced_until"] == "2027-03-27T18:00:00Z"
    tab = Tab(ben).open(f"/games/{game_id}")
    assert until in tab.text
    assert not tab.has_form("say")
    assert until in tab.open("/").text
    deliver(reply_to(turn_mail, "15\n\nsay hello"))
    assert until in last_to(ben).body
    assert move_of(game_id, ben)["card"] == 15
    assert [each.text for each in Message.objects.filter(deleted_at=None)] == ["good luck"]
    clock.shift(timedelta(days=1))
    assert api.post(url(game_id, "messages"), {"text": "sorry"}).status_code == 201


@pytest.mark.parametrize(
    ("outcome", "told"),
    [("removed", "removed a message"), ("renamed", "name to Player "), ("banned", "closed your")],
)
def test_an_outcome_is_told_and_never_who_reported(scene, support, settings, outcome, told):
    settings.TAKE6_RATE_LIMITS = True
    while limits.RENAMES_PER_ACCOUNT.allows(scene.ben.pk):
        pass
    talk.post(scene.ben, scene.game, "more of it")
    actions.report(scene.ana, "message", scene.message.pk, "spam")
    button(support, scene.report, outcome)()
    assert [each.outcome for each in Report.objects.all()] == [outcome] * 2
    sent = last_to(scene.ben)
    assert told in sent.body
    assert not re.search(r"\bana\b|secret note", sent.body)
    scene.ben.refresh_from_db()
    assert scene.ben.is_active == (outcome != "banned")
    assert view(scene.game)["players"][1]["name"] == scene.ben.username
    left = Message.objects.filter(author=scene.ben, deleted_at=None).count()
    assert left == {"removed": 1, "renamed": 2, "banned": 0}[outcome]


def test_a_ban_on_a_report_of_the_account_removes_the_talk_that_it_showed(scene, support):
    talk.post(scene.ben, open_game(scene.ben, 3), "elsewhere")
    button(support, actions.report(scene.ana, "user", scene.ben.pk, "abuse"), "banned")()
    standing = Message.objects.filter(author=scene.ben, deleted_at=None)
    assert [each.text for each in standing] == ["elsewhere"]


def test_a_games_name_is_laid_at_whoever_chose_it(scene, support):
    game_id = open_game(scene.ben, 3, name="Rude", visibility="public")
    lobby.join(scene.ana, game_id)
    lobby.leave(scene.ben, game_id)
    staff.cancel(game_id)
    again = rematch.rematch(scene.ana, game_id)[0].game
    report = actions.report(make_user("cat"), "game", again.pk, "abuse")
    button(support, report, "game_renamed")()
    assert (view(again.pk)["name"], view(again.pk)["version"]) == ("", again.version + 1)
    assert "removed the name that you gave" in last_to(scene.ben).body
    assert "Open the game" not in last_to(scene.ben).body
    assert "removed the name that you gave" in Tab(scene.ben).open("/").text


def test_the_name_of_a_seasons_game_is_laid_at_no_player(scene, support):
    game = arranged.deal_table([scene.ben, scene.ana], creation.Setup(2, name="Rude, matchday 1"))
    report = actions.report(scene.ana, "game", game.pk, "abuse")
    assert "Named after a club" in words(support.get(f"{QUEUE}{report.pk}/change/"))
    button(support, report, "game_renamed")()
    assert (report.accused, view(game.pk)["name"], Measure.objects.count()) == (None, "", 0)


def test_staff_neither_see_reports_about_themselves_nor_punish_each_other(scene, support):
    other = staff_browser("kim", "Support")
    report = actions.report(scene.ana, "user", support.user.pk, "abuse")
    assert support.get(f"{QUEUE}{report.pk}/change/").status_code == 404
    assert "1 report waits" in words(support.get("/admin/"))
    assert "Only a superuser" in words(other.post(f"{QUEUE}{report.pk}/banned/", follow=True))
    button(other, report, "dismissed")()
    assert not Measure.objects.exists()


def test_a_report_that_others_decided_meanwhile_asks_again(scene, support):
    late = button(support, scene.report, "silenced_1_day")
    button(staff_browser("kim", "Support"), scene.report, "silenced_30_days")()
    page = words(late())
    assert "It is closed: silenced 30 days." in page
    assert re.search("This replaces a silence until 25 Apr.* Nothing was done", page)
    assert Measure.objects.count() == 1


def test_a_ban_warns_of_what_it_takes_along(scene, support):
    programs.create(scene.ben, "Hal")
    assert "1 unfinished game. This deletes its 1 program." in read(support, QUEUE, scene.report.pk)


def test_a_program_is_no_way_to_silence_staff_or_to_learn_who_reported(scene, support):
    report = actions.report(scene.ana, "user", programs.create(support.user, "Hal").pk, "abuse")
    assert support.get(f"{QUEUE}{report.pk}/change/").status_code == 404
    page = read(staff_browser("kim", "Support"), QUEUE, report.pk)
    assert ("Rename the account" in page, "Silence for" in page) == (True, False)


def test_a_deleted_message_leads_to_reporting_its_author(scene):
    message = talk.post(scene.ben, scene.game, "gone soon")
    tab = Tab(scene.ana).open(f"/report/message/{message.pk}")
    talk.delete(scene.ben, scene.game, message.pk)
    assert "That message has been deleted" in tab.submit("report", reason="abuse").text
    assert f"/games/{scene.game}" in tab.page.links
    tab.submit("report", reason="abuse")
    assert Report.objects.get(subject="user").accused == scene.ben
    assert Tab(make_user("cat")).open(f"/report/message/{message.pk}").status == 404


def test_home_tells_only_what_still_holds(scene, support):
    button(support, scene.report, "silenced_1_day")()
    button(support, scene.report, "renamed")()
    tab = Tab(scene.ben).open("/")
    assert all(each in tab.text for each in ("silenced", "removed a message", "changed your name"))
    bans.rename(scene.ben, "benjamin")
    assert "changed your name" not in tab.open("/").text


def test_export_merge_erasure_and_pruning(scene, clock):
    ana, ben = scene.ana, scene.ben
    actions.silence(ben, timedelta(days=7), scene.report)
    hers, his = (api_for(user).get("/api/v1/me/export").json() for user in (ana, ben))
    assert [(each["id"], each["note"]) for each in hers["reports"]] == [
        (scene.report.pk, "a secret note")
    ]
    assert his["reports"] == []
    assert his["moderation"]["measures"][0]["kind"] == "silenced"
    assert scene.report.pk not in json.dumps(his)
    heir = make_user("heir")
    with locked(heir):
        merging.absorb(heir, ben)
    assert silencing.silenced_until(heir)
    assert Report.objects.get().accused == heir
    erase(ana)
    assert Report.objects.values_list("reporter", "note").get() == (None, "")
    erase(heir)
    assert (Report.objects.count(), Measure.objects.count()) == (0, 0)

    actions.report(make_user("cat"), "user", make_user("dan").pk, "other")
    for wait, left in ((KEPT_FOR - timedelta(minutes=1), 1), (timedelta(minutes=2), 0)):
        clock.shift(wait)
        actions.prune()
        assert Report.objects.count() == left


def test_a_support_role_from_before_gets_the_queue(db):
    group = Group.objects.create(name="Support")
    migration = import_module("community.reports.migrations.0002_support_works_the_queue")
    migration.grant(apps, SimpleNamespace(connection=connection))
    assert group.permissions.filter(codename="change_report").exists()
