"""A form that was opened before a sign-in or a sign-out in another tab."""

import pytest

from community.clubs.models import Club
from tests.accounts.helpers import PASSWORD, make_user
from tests.web.tab import Tab

HERE = "http://testserver"
NAME = 'Ana’s "<b>club</b>"'


def sign_in_again(tab, user):
    tab.open("/settings").submit("/sign-out")
    tab.open("/sign-in").submit("", login=user.username, password=PASSWORD)


def left_open(path, name, then, **headers):
    tab = Tab(make_user("ana"), **headers).open(path)
    form = tab.form(name)
    form.target = path
    sign_in_again(tab, then)
    return tab, form


@pytest.mark.parametrize(("language", "said"), [("en", "as ben"), ("es", "como ben")])
def test_it_is_kept_and_sent_again_as_the_account_that_it_names(db, language, said):
    ben = make_user("ben", language=language)
    tab, form = left_open("/clubs?a=1", "found", ben, Origin=HERE)
    tab.send(form, name=NAME)
    assert (tab.status, Club.objects.count()) == (403, 0)
    assert said in tab.text
    assert tab.form("found").target == "/clubs?a=1"
    tab.submit("found")
    assert list(Club.objects.values_list("name", "named_by")) == [(NAME, ben.pk)]


@pytest.mark.parametrize("origin", [None, "null", "http://other.test", f"{HERE}:81"])
def test_what_another_site_may_have_sent_is_not_offered_again(db, origin):
    tab, form = left_open("/clubs", "found", make_user("ben"))
    sent = dict(form.values) | {"name": "Planted"}
    answer = tab.client.post("/clubs", sent, headers={"Origin": origin} if origin else {})
    assert (answer.status_code, Club.objects.count()) == (403, 0)
    assert "Planted" not in answer.text
    assert "<form" not in answer.text


def test_a_password_is_never_written_into_the_page(db):
    ana, tab = make_user("ana"), Tab(Origin=HERE).open("/sign-in")
    form = tab.form("")
    tab.submit("", login="ana", password=PASSWORD)
    form.target = "/sign-in"
    tab.send(form, login=ana.username, password="another secret")
    assert "You are now signed in as ana." in tab.text
    assert (tab.page.forms, "another secret" in tab.html) == ([], False)
    assert "/sign-in" in tab.page.links


def test_one_that_follows_a_sign_out_is_said_to_be_undone(db):
    tab = Tab(make_user("ana")).open("/clubs")
    form = tab.form("found")
    form.target = "/clubs"
    tab.open("/settings").submit("/sign-out")
    assert "not done" not in tab.open("/clubs").text
    assert "You were signed out, so that was not done." in tab.send(form, name=NAME).text
    assert tab.submit("", login="ana", password=PASSWORD).path == "/clubs"
    assert not Club.objects.exists()
