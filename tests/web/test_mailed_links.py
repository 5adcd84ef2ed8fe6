"""The pages that mail links to, which need no sign-in."""

import re

import pytest
from django.test import Client

from accounts.models import Block, User
from games.actions import invitations
from games.actions.changing import changing
from games.models import Invitation, Play
from outbox import delivery
from tests.accounts.helpers import is_signed_in, mails_to, make_user
from tests.games.helpers import arrange, move, open_game, start_game, tasks_lost, view
from tests.web.tab import Tab


def mailed(address, prefix):
    text = "".join(mail.body for mail in mails_to(address))
    return re.findall(rf"http://take6\.test(/{prefix}/\S+)", text)


@pytest.fixture(autouse=True)
def mail_at_once(people, settings):
    settings.TAKE6_MAIL_DELAY_SECONDS = 0


@pytest.fixture
def turn(people):
    """A game, and what gives ana's link for a card of its first step."""
    with tasks_lost():
        game_id = start_game(people[:2])
    arrange(game_id, [[12, 18], [21, 27], [40], [63]], [[7, 45, 90], [50, 51, 52]])
    delivery.deliver()
    links = {link.rpartition("/card-")[2]: link for link in mailed("ana@example.org", "m")}
    return game_id, lambda card: links[str(card)]


def my_move(game_id, user):
    return view(game_id, user)["you"]["move"]


def test_a_mailed_card_is_played_by_one_tap_and_never_by_looking(people):
    game_id = start_game(people[:2])
    links = mailed("ana@example.org", "m")
    assert len(links) == 10
    tabs = [Tab().open(link) for link in links]
    assert not Play.objects.exists()
    for _twice in range(2):
        assert "Your move is made" in Tab().open(links[-1]).submit("").text
    assert my_move(game_id, people[0]) == {"card": view(game_id, people[0])["you"]["hand"][-1]}
    assert not is_signed_in(tabs[-1].client)


def test_the_tap_needs_no_cookie_and_may_bring_a_row(people, turn):
    game_id, link = turn
    assert Tab().open(link(7)).form("").offers["take"] == ["", "cheapest", *"1234"]
    Client(enforce_csrf_checks=True).post(link(7), {"take": "3"})
    assert my_move(game_id, people[0]) == {"card": 7, "row": 3}


def test_the_page_tells_nothing_of_the_other_cards_or_of_the_move_made(people, turn):
    game_id, link = turn
    move(game_id, people[0], card=45)
    before = Tab().open(link(45))
    assert set(before.page.cards) == {45, 12, 18, 21, 27, 40, 63}
    arrange(game_id, [[12, 18], [21, 27], [40], [63]], [[8, 45, 91], [50, 51, 52]])
    move(game_id, people[0], card=91)
    assert Tab().open(link(45)).html == before.html


def test_a_link_is_for_its_own_step_only(people, turn):
    game_id, link = turn
    opened_in_time = Tab().open(link(90))
    move(game_id, people[0], card=45)
    move(game_id, people[1], card=50)
    late = Tab().open(link(90))
    assert "That turn is over" in late.text
    assert (late.page.forms, late.page.cards) == ([], [])
    assert opened_in_time.submit("").status == 409
    assert my_move(game_id, people[0]) is None


def test_a_mailed_row_is_taken(people, turn):
    game_id, _link = turn
    move(game_id, people[0], card=7)
    move(game_id, people[1], card=50)
    [link] = [link for link in mailed("ana@example.org", "m") if link.endswith("/row-3")]
    Tab().open(link).submit("")
    assert view(game_id)["players"][0]["score"] == 3


@pytest.mark.parametrize(
    "choice", ["card-90", "card-91", "card-90-row-7", "card-91-row-7", "cheapest", "x", "card-٤"]
)
def test_a_link_serves_no_other_choice_whether_or_not_the_card_is_held(people, turn, choice):
    game_id, link = turn
    altered = link(45).replace("card-45", choice)
    assert (Client().get(altered).status_code, Client().post(altered).status_code) == (404, 404)
    assert my_move(game_id, people[0]) is None


def test_a_wrong_token_or_row_changes_nothing(people, turn):
    game_id, link = turn
    token = link(45).split("/")[2]
    assert Client().post(f"/m/{token[:-1]}9/card-45").status_code == 404
    assert Tab().open(f"/invitations/{token}").status == 404
    assert Client().post(link(45), {"take": "9"}).status_code == 422
    assert my_move(game_id, people[0]) is None


def test_a_link_opens_in_its_players_language(people, turn):
    User.objects.filter(pk=people[0].pk).update(language="es")
    assert "El 45 iría en la fila 3, tras el 40." in Tab().open(turn[1](45)).text


def invited(host, address, **more):
    game_id = open_game(host)
    invitations.invite(host, game_id, invitations.Invitee(email=address, **more))
    return game_id, mailed(address, "invitations")[0]


def test_one_tap_makes_the_account_and_takes_the_seat(people):
    game_id, link = invited(people[0], "zoe@example.org", name="Zoe", language="es")
    tab = Tab().open(link)
    assert not User.objects.verified("zoe@example.org").exists()
    assert tab.submit("join").has_form("move")
    zoe = User.objects.verified("zoe@example.org").get()
    assert (zoe.username, zoe.language, zoe.has_usable_password()) == ("Zoe", "es", False)
    assert tab.path == f"/games/{game_id}"
    again = Tab().open(link)
    assert "Ya tienes plaza" in again.text
    assert not is_signed_in(again.client)


def test_an_invitation_seats_an_existing_account_without_signing_it_in(people):
    game_id, link = invited(people[0], "ben@example.org")
    tab = Tab().open(link).submit("join")
    assert view(game_id)["players"][1]["name"] == "ben"
    assert "You have a seat" in tab.text
    assert not is_signed_in(tab.client)


def test_whoever_signed_up_with_the_address_gets_no_second_account(people):
    game_id, link = invited(people[0], "zoe@example.org")
    zoe = make_user("zoe", verified=False)
    Tab(zoe).open(link).submit("join")
    assert view(game_id)["players"][1]["user_id"] == zoe.pk
    assert User.objects.verified("zoe@example.org").get() == zoe


def test_declining_frees_the_seat_and_a_later_tap_makes_no_account(people):
    game_id, link = invited(people[0], "zoe@example.org")
    other = Tab().open(link)
    assert "The name" in other.submit("join", name="<b>").text
    assert "You have declined" in Tab().open(link).submit("decline").text
    assert other.submit("join", name="Zoe").status == 409
    assert (view(game_id)["held_seats"], User.objects.count()) == (0, 3)


def test_a_refused_invitee_is_told_why(people):
    _game_id, link = invited(people[0], "ben@example.org")
    Block.objects.create(blocker=people[0], blocked=people[1])
    assert "You cannot join this game." in Tab().open(link).submit("join").text
    assert Invitation.objects.get().status == "pending"


def test_a_link_for_a_special_shows_what_it_would_do(people):
    ana, ben = people[:2]
    with tasks_lost():
        game_id = start_game([ana, ben], rules={"preset": "anniversary"})
    arrange(game_id, [[12], [21, 23, 24, 26, 27], [40], [63]], [[29, 90, 91], [50, 51, 52]])
    with changing(game_id) as table:
        state = table.state.with_player(1, specials=("fifth_row",))
        table.set_state(state.with_player(2, specials=()))
    move(game_id, ana, card=29)
    move(game_id, ben, card=50)
    delivery.deliver()
    without, fifth_row = (Tab().open(link) for link in mailed("ana@example.org", "m")[-2:])
    assert "Your card takes row 2: 5 heads." in without.text
    assert "Your card goes in row 5, and takes nothing." in fifth_row.text
    assert ("Row 5" in without.text, "Row 5" in fifth_row.text) == (False, True)
    assert not {90, 91} & set(fifth_row.page.cards)
