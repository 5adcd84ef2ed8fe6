"""A form that is sent after what it was about has gone."""

from accounts.actions import passwords
from games.actions import lobby, rematch, staff
from games.models import Game
from tests.games.helpers import start_game
from tests.mail.letters import last_to
from tests.web.tab import Tab


def test_going_to_a_cancelled_rematch_makes_no_new_one(people):
    ana, ben, _cat = people
    ended = start_game(people)
    staff.cancel(ended)
    again, _is_new = rematch.rematch(ana, ended)
    tab = Tab(ben).open(f"/games/{ended}")
    lobby.leave(ana, again.game.pk)
    assert "The rematch was cancelled." in tab.submit("rematch").text
    assert "Go to the rematch" not in tab.text
    assert Game.objects.count() == 2
    tab.submit("rematch")
    assert Game.objects.count() == 3


def test_a_used_reset_link_says_whether_the_typed_password_is_the_one(people):
    ana = people[0]
    passwords.request_reset(ana.email, client="127.0.0.1")
    key = last_to(ana).body.split("/reset-password/")[1].split()[0]
    first, other, same = (Tab().open(f"/reset-password/{key}") for _tab in range(3))
    first.submit("", password="the first one sent")
    assert "changed nothing" in other.submit("", password="a corrected one").text
    assert "you are signed in" in same.submit("", password="the first one sent").text
    ana.refresh_from_db()
    assert ana.check_password("the first one sent")
