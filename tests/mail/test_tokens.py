import pytest

from accounts.actions import bans
from accounts.models import new_key
from games.actions import invitations, lobby, staff
from games.actions.invitations import Invitee
from games.links import tokens
from games.links.tokens import Purpose, SeatPass
from games.models import Game, Seat
from games.rules.moves import Move
from tests.accounts.helpers import make_user
from tests.games.helpers import make_users, open_game, start_game


@pytest.fixture
def seat(db):
    return Seat.objects.get(game=start_game(make_users(2)), number=2)


def token_of(seat, step=1):
    return tokens.for_step(seat, seat.user, step, Purpose.REPLY)


@pytest.mark.parametrize("step", [0, 1, 700_000])
def test_a_token_of_any_step_fits_a_local_part_and_survives_case_folding(seat, settings, step):
    settings.TAKE6_REPLY_ADDRESS = f"{'p' * 24}@example.org"
    token = token_of(seat, step)
    assert len(tokens.reply_address(token).partition("@")[0]) <= 64
    expected = SeatPass(Purpose.REPLY, seat.user, seat.game_id, step)
    assert tokens.read(token.upper(), Purpose.REPLY) == expected


def test_no_altered_token_is_read(seat):
    token = token_of(seat)
    altered = [
        token[:i] + "2l"[token[i] == "2" or not i] + token[i + 1 :] for i in range(len(token))
    ]
    for text in [*altered, token[:-1], f"{token}a", token[:13] + token[14:], "", "\x00", "ñ" * 34]:
        assert tokens.read(text, *Purpose) is None


def test_a_token_serves_one_purpose(seat):
    assert tokens.read(token_of(seat), Purpose.LINK, Purpose.CONFIRM_RESIGNATION) is None


def changed(**fields):
    def change(seat):
        vars(seat.user).update(fields)
        seat.user.save()

    return change


@pytest.mark.parametrize(
    "change",
    [
        changed(email="new@example.org"),
        changed(mail_key=new_key()),
        lambda seat: bans.ban(seat.user),
        lambda seat: staff.give_seat(seat.game_id, seat.number, make_user("eve")),
    ],
)
def test_a_token_dies_when_the_seat_or_the_address_changes_hands(seat, change):
    token = token_of(seat)
    change(seat)
    assert tokens.read(token, Purpose.REPLY) is None


def test_a_token_follows_its_player_when_the_seats_move_up(db):
    ana, ben = make_users(2)
    game_id = open_game(ana, 3)
    lobby.join(ben, game_id, Game.objects.get().invite_code)
    token = token_of(Seat.objects.get(user=ben), 0)
    lobby.leave(ana, game_id)
    assert tokens.read(token, Purpose.REPLY).user == ben


def test_an_invitations_token_is_bound_to_the_account_if_there_was_one(db):
    [ana] = make_users(1)
    invitation = invitations.invite(ana, open_game(ana), Invitee(email="new@example.org"))
    bare = tokens.for_invitation(invitation, None, Purpose.LINK)
    assert tokens.read(bare, Purpose.LINK).user is None
    newcomer = make_user("new")
    bound = tokens.for_invitation(invitation, newcomer, Purpose.LINK)
    assert tokens.read(bare, Purpose.LINK).user == tokens.read(bound, Purpose.LINK).user == newcomer
    newcomer.mail_key = new_key()
    newcomer.save()
    assert tokens.read(bound, Purpose.LINK) is None


@pytest.mark.parametrize(
    ("choice", "move"),
    [
        ("card-42", Move(card=42)),
        ("card-3-cheapest", Move(card=3, cheapest=True)),
        ("special-take_seven", Move("take_seven")),
        ("special-shift-card-12-row-4", Move("shift", 12, 4)),
    ],
)
def test_a_choice_spells_its_move(choice, move):
    assert (tokens.encode_move(move), tokens.decode_move(choice)) == (choice, move)


@pytest.mark.parametrize("choice", ["", "42", "card-", "card-4242", "row-2-card-3", "card-٤"])
def test_anything_else_is_no_choice(choice):
    assert tokens.decode_move(choice) is None
