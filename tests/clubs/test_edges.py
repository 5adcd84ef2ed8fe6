"""Nobody falls out of a club: second addresses, late links and replies, bans and merges."""

import re

import pytest
from django.db import transaction

from accounts.actions import bans, merging
from accounts.actions.guests import create_guest
from accounts.actions.tokens import sign_out_everywhere
from accounts.actions.verification import claim_address
from accounts.models import User
from community.clubs.actions import invitations, membership
from community.clubs.models import Club
from community.seasons.actions import organising
from games.actions.invitations import Invitee
from outbox import delivery
from outbox.mail import addresses
from tests.accounts.helpers import api_for, make_user
from tests.clubs.helpers import club_of, running, seen, start, wait
from tests.mail.incoming.replies import deliver, reply_to, say
from tests.mail.letters import last_to, sent_to
from tests.web.tab import Tab

pytestmark = pytest.mark.slow

EVA = "eva@example.org"


def link_to(reader):
    return re.search(r"/clubs/invitation/\w+", last_to(reader).body)[0]


def invite(club, organiser, **invitee):
    return invitations.invite(organiser, club.pk, Invitee(**invitee))


def names(club):
    return [member.user.username for member in club.members()]


def test_the_invitations_page_offers_every_account_that_its_reader_may_have(db):
    club, (ana,) = club_of(1)
    ben, cat = make_user("ben"), make_user("cat")
    invite(club, ana, email=EVA)
    page = Tab().open(link_to(EVA)).text
    assert "I have an account" in page
    assert f"This makes an account for {EVA}" in page
    assert "does not wait for a player on vacation" in last_to(EVA).body
    assert Tab(cat).open(link_to(EVA)).submit("join").path == f"/clubs/{club.pk}"
    assert "This invitation has been used" in Tab().open(link_to(EVA)).text
    invite(club, ana, username="ben")
    tab = Tab(cat).open(link_to(ben))
    assert "You are in this club already, as cat" in tab.text
    assert "You play as ben" in tab.submit("join_as_invited").text
    assert names(club) == ["p0", "cat", "ben"]


def test_a_guest_who_opens_an_invitation_gets_its_address(db):
    club, (ana,) = club_of(1)
    invite(club, ana, email=EVA)
    tab = Tab().open(f"/clubs/join/{club.invite_code}").submit("guest", username="Ivy")
    tab.open(link_to(EVA)).submit("join")
    assert User.objects.verified(EVA).get().username == "Ivy"
    assert (names(club), club.open_invitations().count()) == (["p0", "Ivy"], 0)


def test_an_invitation_to_a_members_address_is_neither_mailed_nor_awaited(db):
    club, (ana, ben) = club_of(2)
    invite(club, ana, email=ben.email)
    assert (sent_to(ben), club.open_invitations().count()) == ([], 1)
    assert seen(start(club, ana, wait_for_invited=True))["matchday"] == 1
    membership.remove(ben, club.pk, ben.pk)
    assert not Tab(ben).open("/").has_form("answer")


@pytest.mark.parametrize("way", ["verifies", "merges"])
def test_an_invitation_closes_once_it_turns_out_to_be_a_members(db, way):
    club, (ana, ben) = club_of(2)
    other = make_user("eva") if way == "merges" else None
    invite(club, ana, **{"username": "eva"} if other else {"email": EVA})
    season = start(club, ana, wait_for_invited=True)
    with transaction.atomic():
        merging.absorb(ben, other) if other else claim_address(ben, EVA)
    assert (club.open_invitations().count(), seen(season)["matchday"]) == (0, 1)


def test_an_invitation_is_mailed_anew_whenever_its_reader_has_no_live_link(db):
    club, (ana,) = club_of(1)
    ben = make_user("ben", verified=False)
    invite(club, ana, username="ben")
    with transaction.atomic():
        claim_address(ben, ben.email)
    bans.rename(ben, "Benito")
    assert len(sent_to(ben)) == 1
    old = link_to(ben)
    sign_out_everywhere(ben)
    assert (Tab().open(old).status, Tab().open(link_to(ben)).has_form("join")) == (404, True)


def test_a_ban_closes_the_invitations_that_an_account_sent_and_got(db):
    club, (ana, ben) = club_of(2)
    cat = make_user("cat")
    invite(club, ana, email=EVA)
    invite(club, ana, username="cat")
    bans.ban(cat)
    assert club.open_invitations().count() == 1
    bans.ban(ana)
    assert "Your invitation was withdrawn" in Tab().open(link_to(EVA)).text
    assert club.members().get(organiser=True).user == ben


def test_the_organiser_sees_what_became_of_each_invitation(db):
    club, (ana,) = club_of(1)
    make_user("ben", verified=False)
    for invitee in ({"username": "ben"}, {"email": EVA}, {"email": "gil@example.org"}):
        invite(club, ana, **invitee)
    addresses.suspend(EVA, "bounced")
    say("gil@example.org", "decline")
    page = Tab(ana).open(f"/clubs/{club.pk}").text
    for said in ("Our mail bounced", "no verified address", "was declined gil@example.org"):
        assert said in page
    sent = api_for(ana).get(f"/api/v1/clubs/{club.pk}/invitations").json()["results"]
    assert {each["obstacle"] for each in sent} == {"bounced", "unverified"}


def test_a_withdrawal_is_told_once(db):
    club, (ana,) = club_of(1)
    sent = invite(club, ana, email=EVA)
    for _twice in range(2):
        invitations.revoke(ana, club.pk, sent.pk)
    _invitation, withdrawal = sent_to(EVA)
    assert "Your invitation was withdrawn" in withdrawal.body
    assert "Office" not in withdrawal.subject + withdrawal.body


def test_every_old_link_says_what_happened(db):
    club, (ana, ben, cat) = club_of(3)
    season, dan = start(club, ana), make_user("dan")
    pages = [f"/clubs/{club.pk}{rest}" for rest in ("", "/webhooks", f"/seasons/{season.pk}")]
    assert {Tab(dan).open(path).status for path in pages} == {404}
    invite(club, ana, username="dan")
    assert Tab(dan).open(pages[0]).has_form("answer")
    link = link_to(dan)
    tab = Tab(dan).open(link).submit("join")
    assert tab.open(f"/games/{running(season)[0]}").path == pages[2]
    stale = tab.open(pages[0]).form("playing")
    membership.remove(ana, club.pk, dan.pk)
    assert "An organiser has removed you" in tab.send(stale, playing="false").text
    for path in (*pages, link, f"/clubs/join/{club.invite_code}"):
        assert "An organiser has removed you" in tab.open(path).text
    membership.remove(ben, club.pk, ben.pk)
    assert "You have left this club" in Tab(ben).open(pages[0]).text
    assert "/clubs" in Tab(cat).open("/clubs/join/nothing").page.links


def test_a_members_dead_invitation_link_opens_the_club(db):
    club, (ana,) = club_of(1)
    ben = make_user("ben")
    invite(club, ana, username="ben")
    link = link_to(ben)
    Tab(ben).open(link).submit("join")
    sign_out_everywhere(ben)
    assert Tab(ben).open(link).path == f"/clubs/{club.pk}"


def test_a_second_answer_to_an_invitation_changes_nothing_and_is_no_failure(db):
    club, (ana,) = club_of(1)
    invite(club, ana, email=EVA)
    invitation = last_to(EVA)
    answer = lambda text: deliver(reply_to(invitation, text))  # noqa: E731
    assert [answer("yes"), answer("yes"), answer("decline")] == ["joined", "joined", "informed"]
    assert club.members().filter(playing=True).count() == 2
    assert [say(EVA, "leave the club"), say(EVA, "leave the club")] == ["changed", "informed"]


def test_a_reply_cannot_delete_a_club_and_one_to_a_deleted_club_is_answered(db):
    club, (ana,) = club_of(1)
    invite(club, ana, email=EVA)
    membership.tell(club.members().get(), "joined")
    assert (say(ana, "leave the club"), Club.objects.count()) == ("refused", 1)
    membership.remove(ana, club.pk, ana.pk)
    invitation = last_to(EVA)
    parent = {"In_Reply_To": invitation.extra_headers["Message-ID"]}
    deliver(reply_to(invitation, "join", From="other@example.org", **parent))
    assert sent_to(EVA) == [invitation]
    deliver(reply_to(invitation, "join", **parent))
    assert "This club was deleted" in last_to(EVA).body


def test_a_reply_from_before_a_merge_gets_an_address_that_works(db):
    club, (ana, ben) = club_of(2)
    invite(club, ana, email=EVA)
    say(EVA, "join")
    welcome = last_to(EVA)
    with transaction.atomic():
        claim_address(ben, EVA)
    deliver(reply_to(welcome, "sit out", In_Reply_To=welcome.extra_headers["Message-ID"]))
    assert "Reply to this mail instead" in last_to(EVA).body
    assert (say(EVA, "sit out"), club.members().get(user=ben).playing) == ("changed", False)


def test_a_members_last_mail_about_a_switch_is_the_true_one(db, clock):
    club, (ana, ben) = club_of(2)
    for wanted in (True, False, True, False, True):
        membership.change_member(ana, club.pk, ben.pk, organiser=wanted)
    assert len(sent_to(ben)) == 2
    assert "You are no longer an organiser" in last_to(ben).body
    wait(clock, days=1, minutes=1)
    delivery.queue_due()
    assert len(sent_to(ben)) == 3
    assert "You are an organiser" in last_to(ben).body


def test_a_guest_reads_on_the_pages_what_no_mail_can_tell(db):
    club, (ana,) = club_of(1)
    guest = create_guest(language="en", time_zone="UTC", client="test", accept_terms=True)
    member, _is_new = membership.join(guest, club.pk, club.invite_code)
    membership.sit_out_for_absence(member)
    membership.remove(ana, club.pk, ana.pk)
    assert "go on without you" in Tab(guest).open("/").text
    page = Tab(guest).open(f"/clubs/{club.pk}").text
    assert ("This club has no organiser" in page, "A guest gets no mail" in page) == (True, True)


def test_asking_a_game_for_the_standings_is_no_failed_move(db, settings):
    settings.TAKE6_MAIL_DELAY_SECONDS = 0
    club, (ana, ben) = club_of(2)
    start(club, ana)
    say(ben, "standings")
    assert "Season 1: Matchday 1 of 2" in last_to(ben).body
    assert "It is still your turn" in last_to(ben).body
    assert "No move was made" not in last_to(ben).body


def test_a_default_name_is_in_its_readers_language(db):
    club, (ana, ben) = club_of(2)
    User.objects.filter(pk=ben.pk).update(language="es")
    season = start(club, ana)
    page = Tab(ben).open(f"/games/{running(season)[0]}").text
    assert ("Temporada 1" in page, "Office #1" in page, "atchday" in page) == (True, True, False)
    assert "Season 1" in Tab(ana).open(f"/clubs/{club.pk}").text


@pytest.mark.parametrize(
    ("by_organiser", "said"), [(True, "It has no winner"), (False, "Too few members were playing")]
)
def test_a_season_that_never_began_claims_no_games(db, clock, by_organiser, said):
    club, (ana,) = club_of(1)
    invite(club, ana, email=EVA)
    season = start(club, ana, wait_for_invited=True)
    if by_organiser:
        organising.end(ana, club.pk, season.pk, "cancelled")
    else:
        wait(clock, days=3)
        wait(clock, days=8)
    assert said in last_to(ana).body


@pytest.mark.parametrize("signs_up_later", [True, False])
def test_an_invitation_follows_its_account_to_a_new_address(db, signs_up_later):
    club, (ana,) = club_of(1)
    eva = None if signs_up_later else make_user("eva")
    invite(club, ana, email=EVA)
    old_link = link_to(EVA)
    eva = eva or make_user("eva")
    with transaction.atomic():
        claim_address(eva, "moved@example.org")
    assert Tab(eva).open("/").has_form("answer")
    assert "no longer works. Use the newest mail" in Tab().open(old_link).text
    (listed,) = api_for(ana).get(f"/api/v1/clubs/{club.pk}/invitations").json()["results"]
    assert (listed["email"], listed["user_id"], listed["name"]) == (EVA, None, "")
    assert EVA in Tab(ana).open(f"/clubs/{club.pk}").text
    Tab().open(link_to("moved@example.org")).submit("join")
    assert names(club) == ["p0", "eva"]


def test_the_invitations_page_tells_of_an_account_that_claims_its_address(db):
    club, (ana,) = club_of(1)
    invite(club, ana, email=EVA)
    link, notice = link_to(EVA), f"An account has given {EVA}"
    assert notice not in Tab().open(link).text
    User.objects.filter(pk=make_user("eva").pk).update(email_verified_at=None)
    assert notice in Tab().open(link).text
    assert notice not in Tab(make_user("cat")).open(link).text


def test_a_guest_chooses_a_name_with_the_invitations_address(db):
    club, (ana,) = club_of(1)
    invite(club, ana, email=EVA)
    tab = Tab().open(f"/clubs/join/{club.invite_code}").submit("guest")
    assert "The name p0 is taken" in tab.open(link_to(EVA)).submit("join", username="p0").text
    tab.submit("join", username="Eva")
    assert (User.objects.verified(EVA).get().username, names(club)) == ("Eva", ["p0", "Eva"])


def test_one_no_answers_the_invitations_by_name_and_by_address(db):
    club, (ana, _ben) = club_of(2)
    eva = make_user("eva")
    by_name, _by_address = invite(club, ana, username="eva"), invite(club, ana, email=EVA)
    season = start(club, ana, wait_for_invited=True)
    invitations.decline(by_name)
    assert (Tab(eva).open("/").has_form("answer"), seen(season)["matchday"]) == (False, 1)
    again = invite(club, ana, username="eva")
    invitations.decline(by_name)
    assert list(club.open_invitations()) == [again]


@pytest.mark.parametrize("way", ["invited again", "joins by link"])
def test_whoever_thinks_again_is_no_longer_listed_as_having_declined(db, way):
    club, (ana,) = club_of(1)
    eva = make_user("eva")
    invitations.decline(invite(club, ana, username="eva"))
    assert "was declined" in Tab(ana).open(f"/clubs/{club.pk}").text
    if way == "invited again":
        invite(club, ana, username="eva")
    else:
        membership.join(eva, club.pk, club.invite_code)
    assert "was declined" not in Tab(ana).open(f"/clubs/{club.pk}").text
