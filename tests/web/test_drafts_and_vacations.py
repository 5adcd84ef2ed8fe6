"""What the table and its mail say while it waits for a pick, or for someone on vacation."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions.settings import update_profile
from outbox import delivery
from tests.games.helpers import move, start_game, view
from tests.mail.letters import html_of, last_to, move_links
from tests.web.tab import Tab

SOONER = "If that wait ends sooner, the deadline comes sooner too."


@pytest.fixture
def draft(people):
    """Ana has picked the 5, and waits for ben."""
    game_id = start_game(people[:2], rules={"preset": "logic"})
    move(game_id, people[0], card=5)
    return game_id, Tab(people[0]).open(f"/games/{game_id}")


def test_a_draft_is_explained_above_its_cards_while_another_picks(draft):
    _game_id, tab = draft
    marks = ["Waiting for ben", "You have 1 of your 10 cards.", 'class="cards pool"']
    assert sorted(marks, key=tab.html.index) == marks


def test_a_plan_names_the_cards_that_cannot_be_picked(people, draft):
    game_id, tab = draft
    move(game_id, people[1], card=6)
    tab.submit("plan", cards="6")
    assert "The 6 is not there to pick" in tab.text
    assert "Your plan is saved." not in tab.text
    tab.submit("plan", cards="5, 99, 6, 7")
    assert "Your plan is saved." in tab.text
    assert "your plan leaves them out: 6, 99." in tab.text
    assert view(game_id, people[0])["you"]["hand"] == [5, 7]


@pytest.mark.parametrize("allowed", [True, False])
def test_a_deadline_that_a_vacation_holds_says_so_for_as_long(people, allowed):
    ana, ben = people[:2]
    game_id = start_game([ana, ben], allow_vacation=allowed)
    update_profile(ana, {"away_until": timezone.now() + timedelta(days=9)})
    hers, his = (Tab(each).open(f"/games/{game_id}") for each in (ana, ben))
    assert ("The clock waits for you, since" in hers.text) == allowed
    assert ("The clock waits for ana, who is on vacation until" in his.text) == allowed
    assert (SOONER in his.text) == allowed
    move(game_id, ana)
    assert SOONER not in his.open(his.path).text


def test_a_turn_mail_says_whose_vacation_holds_its_deadline(people, settings):
    settings.TAKE6_MAIL_DELAY_SECONDS = 0
    ana, ben = people[:2]
    update_profile(ana, {"away_until": timezone.now() + timedelta(days=9)})
    start_game([ana, ben])
    delivery.deliver()
    for part in (last_to(ben).body, html_of(last_to(ben))):
        assert "The clock waits for ana, who is on vacation until" in part
        assert SOONER in part


def test_a_draft_mail_and_its_link_speak_of_a_pick_and_not_of_a_turn(people, settings):
    settings.TAKE6_MAIL_DELAY_SECONDS = 0
    start_game(people[:2], rules={"preset": "logic"})
    delivery.deliver()
    sent = last_to(people[0])
    for part in (sent.body, html_of(sent)):
        assert "Round 1, draft" in part
        assert "turn 1" not in part
    link = "/m/{}/{}".format(*move_links(sent.body)[0])
    assert "You pick it for the hand that you will play" in Tab().open(link).text
