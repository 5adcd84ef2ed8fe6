from datetime import timedelta

from accounts import keys
from accounts.actions import guests, verification
from accounts.models import User
from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    is_signed_in,
    mailed_code,
    mailed_key,
    make_user,
)
from tests.games.helpers import open_game, play_until, view
from tests.web.tab import Tab

EVA = "eva@example.org"


def playing_guest():
    return Tab().open("/").submit("")


def enter_code(tab, address, **fields):
    tab.submit("", email=address)
    tab.open(tab.path)  # as a phone does after a look at the mail
    code = mailed_code(address)
    return tab.submit("", code=f"{code[:4]} {code[4:]}", **fields)


def test_one_tap_deals_a_hand_and_the_result_offers_to_keep_it(db):
    tab = playing_guest()
    game = tab.path
    assert tab.has_form("move")
    assert "Keep your games" not in tab.text
    play_until(game.rpartition("/")[2])

    [offer] = [link for link in tab.open(game).page.links if link.startswith("/sign-in/code")]
    enter_code(tab.open(offer), EVA, username="Eva")

    assert tab.path == game
    assert "You are signed in as Eva." in tab.text
    assert "Keep your games" not in tab.text
    assert User.objects.get().is_verified


def test_a_guest_joins_by_link_and_a_refusal_leaves_no_account(ana):
    game_id = open_game(ana, 2)
    link = f"/invites/{view(game_id, ana)['invite_code']}"
    tab, late = Tab().open(link), Tab().open(link)

    assert "This name is taken." in tab.submit("guest", username="Ana").text
    assert tab.submit("guest", username="Bo").has_form("move")
    late.submit("guest")

    assert set(User.objects.values_list("username", flat=True)) == {"ana", "Bo"}
    assert not is_signed_in(late.client)


def test_every_way_in_keeps_the_games_of_a_guest(ana):
    def by_link(tab):
        tab.send(tab.open("/settings").form("profile"), do="address", email=ana.email)
        tab.open(f"/verify-email/{mailed_key(ana.email)}").submit("", other_password=PASSWORD)

    for way in (
        lambda tab: tab.open("/sign-in").submit("", login="ana", password=PASSWORD),
        lambda tab: enter_code(tab.open("/sign-in/code"), ana.email),
        lambda tab: tab.open("/sign-up").submit("", email=EVA, password=PASSWORD),
        by_link,
    ):
        tab = playing_guest()
        game = tab.path
        way(tab)
        assert tab.open(game).has_form("move")
        assert not User.objects.filter(kind="guest").exists()
    assert ana.seats.count() == 3


def test_a_guest_is_warned_before_signing_out(db):
    tab = playing_guest().open("/settings").submit("/sign-out")
    assert "you lose your games for good" in tab.text
    assert is_signed_in(tab.client)

    tab.submit("", understood="yes")
    assert not is_signed_in(tab.client)
    assert not User.objects.exists()


def test_a_visit_keeps_a_guest(clock, db):
    tab = playing_guest()
    for _visit in range(2):
        clock.shift(timedelta(days=20))
        guests.prune()
        assert "erased after 30 days" in tab.open("/").text


def test_the_admin_takes_a_password_even_after_a_code(db):
    User.objects.create_superuser("eva", EVA, PASSWORD)
    guest = guests.create_guest(client="")
    tab = enter_code(Tab().open("/sign-in/code"), EVA)
    assert is_signed_in(tab.client)
    assert tab.open("/admin/accounts/user/").path.startswith("/admin/login/")

    tab.send(tab.page.forms[-1], username="eva", password=PASSWORD)

    assert tab.path == "/admin/accounts/user/"
    assert guest.username in tab.open("/admin/accounts/user/?state=guest").text
    assert "Erased if unused" in tab.open(f"/admin/accounts/user/{guest.pk}/change/").text


def test_the_settings_change_an_address_by_code(db):
    tab = Tab(make_user("eva", password=None)).open("/settings").submit("send_code")
    assert "A code has 8 digits." in tab.submit("address", code="1", email="new@example.org").text

    tab.submit("address", code=mailed_code(EVA))
    tab.open(f"/verify-email/{mailed_key('new@example.org')}").submit("")

    assert User.objects.get().email == "new@example.org"


def test_a_code_and_the_password_open_the_account_that_has_not_verified(db):
    Tab().open("/sign-up").submit("", username="Eva", email=EVA, password=PASSWORD)
    tab = enter_code(Tab().open("/sign-in/code"), EVA)
    assert "If it is yours, give its password" in tab.text
    assert "not the other account’s password" in tab.submit("", password="a wrong one").text

    assert "You are signed in as Eva." in tab.submit("", password=PASSWORD).text
    assert "new account" not in tab.text
    assert User.objects.get().is_verified


def test_a_code_can_pass_over_the_account_that_has_not_verified(db):
    Tab().open("/sign-up").submit("", username="Eva", email=EVA, password=PASSWORD)
    tab = Tab().open("/sign-in/code").submit("", email=EVA)
    assert "Never write to this address again" in tab.text
    tab.submit("", code=mailed_code(EVA))

    assert "If it is yours, sign in" in tab.submit("", username="eva", new_account="true").text
    assert User.objects.count() == 1

    tab.submit("", username="", new_account="true")
    assert "This is a new account." in tab.text
    assert "the two become one" in tab.text
    assert "Eva" not in tab.text


def test_a_code_to_the_new_address_and_the_password_complete_a_move(ana):
    verification.change_address(ana, EVA, PASSWORD)
    enter_code(Tab().open("/sign-in/code"), EVA).submit("", password=PASSWORD)
    assert User.objects.get().email == EVA


def test_a_guests_verification_link_can_be_used_twice(db):
    eva, guest = make_user("eva", password=None), guests.create_guest(client="")
    api = api_for(guest)
    api.post("/api/v1/me/email", {"email": EVA})
    proof = {"key": mailed_key(EVA)}
    for _twice in range(2):
        assert api.post("/api/v1/email-verifications", proof).json()["id"] == eva.pk
    assert api_for(make_user("ben")).post("/api/v1/email-verifications", proof).status_code == 403


def test_a_guest_is_told_before_signing_in_that_one_seat_of_two_remains(ana):
    tab = playing_guest()
    for path in ("/sign-in", "/sign-in/code", f"/reset-password/{keys.reset_key(ana)}"):
        assert "you keep the account’s seat" in tab.open(path).text
