"""A walk through the product as Spanish readers. Give a new page or notice a line in a scene.

Whatever a `Walk`'s tabs show, and every notice that is composed meanwhile, is read for English.
"""

import re
from dataclasses import replace
from datetime import time, timedelta
from urllib.parse import urlsplit

from django.core import mail
from django.urls import Resolver404, resolve

from accounts import keys
from accounts.actions.deletion import erase
from accounts.actions.settings import update_profile
from community.clubs.actions.membership import found_club, join
from community.reports import actions as moderation
from community.talk import actions as talking
from games.actions import invitations, lobby, staff
from games.actions.changing import changing
from games.rules.options import PRESETS
from games.rules.specials import SPECIALS
from outbox import delivery, digests
from outbox.kinds import KINDS
from outbox.notices import post
from tests.accounts.helpers import PASSWORD, api_for, mailed_code, make_user
from tests.clubs.helpers import finish
from tests.games.helpers import (
    arrange,
    move,
    open_game,
    pass_time,
    play_until,
    start_game,
    url,
    view,
)
from tests.mail.incoming.replies import say
from tests.spanish.english import text_of
from tests.web.tab import Tab
from tests.web.test_table import HANDS, ROWS
from tests.webhooks.scenes import webhooks_in_spanish

SPANISH = {"Accept-Language": "es"}


class Walk:
    def __init__(self, clock, monkeypatch):
        self.clock = clock
        self.texts = []  # where, and what it said
        self.routes, self.kinds = set(), set()
        self.ana, self.luz = self.person("ana"), self.person("luz")
        for name, kind in KINDS.items():
            monkeypatch.setitem(KINDS, name, replace(kind, compose=self._overheard(kind)))

    def person(self, name, **fields):
        return make_user(name, language="es", time_zone="Europe/Madrid", **fields)

    def open(self, path, user=None):
        return _ReadTab(self, user).open(path)

    def mailed(self, start):
        """The path of the latest mailed link that begins like this."""
        texts = "\n".join(sent.body for sent in mail.outbox)
        return re.findall(rf"http://take6\.test({start}\S+)", texts)[-1]

    def game(self, game_id, user):
        """Its plain text is read too."""
        plain = api_for(user).get(url(game_id), headers=SPANISH | {"Accept": "text/plain"})
        self.texts.append(("plain text", plain.content.decode()))
        return self.open(f"/games/{game_id}", user)

    def wait(self, **duration):
        pass_time(self.clock, **duration)
        digests.post_due()
        delivery.queue_due()

    def _overheard(self, kind):
        def compose(notice, to):
            if letter := kind.compose(notice, to):
                self.kinds.add(kind.name)
                said = f"{letter.subject} {letter.text} {text_of(letter.html)}"
                self.texts.append((f"mail {kind.name}", said))
            if push := kind.push and kind.push(notice, to):
                self.texts.append((f"push {kind.name}", f"{push.subject} {push.text}"))
            return letter

        return compose


class _ReadTab(Tab):
    def __init__(self, walk, user):
        super().__init__(user, **SPANISH)
        self.walk = walk

    def _show(self, path, response):
        super()._show(path, response)
        try:
            route = resolve(urlsplit(self.path).path).view_name
        except Resolver404:
            route = "no route"
        if self.status == 200 or route == "dead_move_link":
            self.walk.routes.add(route)
        self.walk.texts.append((f"page {route}", text_of(self.html)))
        return self


def visitors(walk):
    for path in ("/", "/how-to-play", "/sign-in", "/sign-up", "/reset-password", "/nada"):
        walk.open(path)
    walk.open("/offline")
    walk.open("/sign-in").submit("", login="ana", password="mala")
    tab = walk.open("/sign-up")
    tab.submit("", username="mariposa", email="sol@example.org", password="mariposa1")
    tab.submit("", username="sol", email="sol@example.org", password=PASSWORD)
    tab.open(walk.mailed("/verify-email/")).submit("")


def accounts(walk):
    eva = walk.person("eva")
    for path in ("/", "/settings", "/delete-account", "/sign-out"):
        walk.open(path, eva)
    for kind in ("reset_password", "address_change", "address_changed", "password_changed"):
        post(kind, user_id=eva.pk, address=eva.email)
    walk.open(walk.mailed("/reset-password/"))
    walk.open("/settings", eva).submit("add_program", username="robotina").open("/settings")
    walk.open(f"/settings/programs/{eva.programs.get().pk}/webhooks", eva)
    eli = walk.person("eli", verified=False)
    walk.person("elisa", password=None, email=eli.email)
    walk.open(f"/verify-email/{keys.verification_key(eli, eli.email)}", eli).submit("")


def guests(walk):
    tab = walk.open("/").submit("")
    tab.open("/").open("/settings").open("/games/new").open("/sign-out").open("/sign-in")
    tab.open("/sign-in/code").submit("", email="isa@example.org").submit("", code="1")
    tab.submit("again").submit("", code=mailed_code("isa@example.org"), username="isa")
    tab.open("/settings").submit("send_code")


def before_the_start(walk):
    tab = walk.open("/games/new", walk.ana)
    tab.submit("/games/new", preset="logic", specials="true")
    tab.submit("/games/new", preset="toma6", target="mucho")
    game_id = open_game(walk.ana, 7, bots=["random", "normal", "hard"], visibility="public")
    tab = walk.game(game_id, walk.ana).submit("invite", who="luz")
    walk.open(walk.mailed("/invitations/"))
    tab.submit("invite", who="paz@example.org")
    walk.open(walk.mailed("/invitations/"))
    walk.open(walk.mailed("/unsubscribe/"))
    walk.open(f"/invites/{view(game_id, walk.ana)['invite_code']}")
    for path in ("/", "/lobby", f"/games/{game_id}"):
        walk.open(path, walk.luz)


def every_question(walk):
    for preset in PRESETS:
        game_id = start_game([walk.ana, walk.luz], rules={"preset": preset})
        walk.game(game_id, walk.ana)
    arrange(game_id, ROWS, HANDS)
    with changing(game_id) as table:
        table.set_state(table.state.with_player(1, specials=tuple(SPECIALS)))
    move(game_id, walk.luz, card=50)
    move(game_id, walk.ana, card=7)
    walk.open(walk.mailed("/m/"))
    walk.game(game_id, walk.ana).submit("move", special="none")
    walk.game(game_id, walk.ana)


def replies(walk):
    rosa = walk.person("rosa")
    start_game([rosa], bots=["normal", "hard"])
    for text in ("ayuda", "zzz", "abandono", "no"):
        say(rosa, text)


def talk(walk):
    uma, pia = walk.person("uma"), walk.person("pia")
    game_id = start_game([uma, pia])
    say(pia, "di hola\nDi Pérez, Ventas y compras")
    walk.open("/", uma)
    walk.game(game_id, uma).submit("say", text="buenas").submit("nudge")
    walk.open(f"/games/{game_id}/talk", uma)


def reports(walk):
    reme, tito = walk.person("reme"), walk.person("tito")
    game_id = start_game([reme, tito], name="Domingo")
    message = talking.post(tito, game_id, "bobo")
    walk.open("/terms").open("/privacy").open("/contact")
    tab = walk.open(f"/report/game/{game_id}", reme).open(f"/report/user/{tito.pk}")
    tab.open(f"/report/message/{message.pk}").submit("report", reason="abuse")
    tab.submit("block", user_id=tito.pk)
    report = moderation.report(reme, "message", message.pk, "abuse")
    moderation.rename_game(moderation.report(tito, "game", game_id, "spam"))
    club = found_club(tito, "Domingo").club
    join(reme, club.pk, club.invite_code)
    walk.open(f"/report/club/{club.pk}", reme)
    moderation.rename_club(moderation.report(reme, "club", club.pk, "spam"))
    moderation.rename_account(tito)
    moderation.silence(tito, timedelta(days=1), report)
    walk.game(game_id, tito).open("/")
    moderation.end_silence(tito)
    moderation.ban(tito, report)


def ratings(walk):
    nuria, iker = walk.person("nuria"), walk.person("iker")
    for path in ("/players", "/leaderboard", f"/players/{iker.pk}"):
        walk.open(path, nuria)
    game_id = start_game([nuria, iker], rated=True, rules={"rounds": 1})
    walk.game(game_id, nuria)
    play_until(game_id)
    walk.game(game_id, nuria)
    walk.game(open_game(nuria, 3, rated=True), nuria).submit("invite_opponent", player=iker.pk)
    walk.open("/players", nuria)
    walk.open("/leaderboard", nuria).submit("stay_off").open(f"/players/{nuria.pk}")
    walk.open(f"/players/{iker.pk}", nuria).submit("block", player=iker.pk)


def quick_match(walk):
    quique = walk.person("quique")
    walk.open("/quick-match", quique).submit("", seats=7, start_within_seconds=30)
    walk.open("/lobby", quique)
    walk.open("/", quique).submit("/quick-match").submit("start_with_bots")


def clubs(walk):
    olga, beto = walk.person("olga"), walk.person("beto")
    tab = walk.open("/clubs", olga).submit("found", name="Oficina")
    tab.send(tab.form("invite"), who="beto, nadie, ines@example.org")
    walk.open("/clubs", beto)
    walk.open(walk.mailed("/clubs/invitation/"))
    walk.open(re.search(r"/clubs/join/\w+", tab.html)[0])
    tab.submit("season")
    for text in ("hola", "me apunto", "ayuda", "clasificación", "descansar", "vuelvo a jugar"):
        say(beto, text)
    tab.submit("start")
    finish(game_id := beto.seats.get().game_id)
    walk.game(game_id, beto)
    tab.open(tab.path).submit("end")
    tab.open(tab.path.partition("/seasons")[0]).submit("member", remove="true")
    tab.submit("revoke", invitation=tab.form("revoke").offers["invitation"][0])
    walk.open(tab.path, beto)


def a_whole_game(walk):
    noa, gil = walk.person("noa"), walk.person("gil")
    game_id = start_game([noa, gil], bots=["normal"], rules={"target": 1})
    erase(gil)
    walk.game(game_id, noa)
    play_until(game_id)
    walk.game(game_id, noa).open(f"/games/{game_id}/replay?frame=9").open("/")


def lost_seats(walk):
    ivo, leo, ada = walk.person("ivo"), walk.person("leo"), walk.person("ada")
    game_id = open_game(ivo, 5)
    invite_link = f"/invites/{view(game_id, ivo)['invite_code']}"
    walk.open(invite_link, leo).submit("")
    lobby.remove(ivo, game_id, 2)
    walk.open(f"/games/{game_id}", leo).open(invite_link)
    for name in ("ada", walk.person("teo", verified=False).username):
        invitations.invite(ivo, game_id, invitations.Invitee(username=name))
    walk.game(game_id, ivo)
    invitations.decline(
        walk.ana, invitations.invite(ivo, game_id, invitations.Invitee(username="ana")).pk
    )
    walk.open(invite_link, walk.luz).submit("").submit("leave")
    walk.game(game_id, ivo).submit("replace_link").open(invite_link)
    lobby.leave(ivo, game_id)
    game_id = start_game([ivo, leo], step_seconds=86_400)
    staff.extend_deadline(game_id, timedelta(days=1))
    move(game_id, leo, **view(game_id, leo)["you"]["options"][0])
    staff.give_seat(game_id, 2, ada)
    staff.pause(game_id)
    walk.open("/m/cortado")


def absences(walk):
    mar, rey = walk.person("mar"), walk.person("rey")
    update_profile(rey, {"digest_at": time(20)})
    start_game([rey], bots=["random"], step_seconds=7 * 86_400)
    game_id = start_game([mar], bots=["random"], step_seconds=86_400)
    walk.wait(hours=20)
    walk.wait(hours=5)
    tab = walk.game(game_id, mar).submit("autopilot")
    walk.game(game_id, mar).open("/")
    tab.submit("resign")
    walk.game(game_id, mar)


# The last one moves the clock on.
SCENES = [
    visitors,
    accounts,
    guests,
    before_the_start,
    every_question,
    replies,
    talk,
    reports,
    ratings,
    quick_match,
    clubs,
    a_whole_game,
    lost_seats,
    webhooks_in_spanish,
    absences,
]
