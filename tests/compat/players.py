"""People who play across an upgrade. They know only the API, the pages and their inboxes."""

import re
from collections import Counter, defaultdict

import httpx

from games.rules.options import PRESETS
from tests.compat.releases import as_far_as
from tests.services.player import PASSWORD, play, start_game, wait_for_step_after
from tests.services.processes import wait_until
from tests.services.smtp import read_mail, reply_to, text_of

REPLY_ADDRESS = "play@take6.test"
# All that an outage and the return of mail may change in a view.
PASSING = ("deadline", "version", "last_seq", "changed_at", "server_time")


class Players:
    """Ana taps the links in her mail. Ben, who reads Spanish, replies to his."""

    def __init__(self, web, smtp):
        self.web, self.smtp = web, smtp
        self._read, self._inboxes = set(), defaultdict(list)
        self.both = self.ana, self.ben = web.player("ana"), web.player("ben", language="es")
        for player in self.both:
            self._verify(player)
        self.cat = web.player("cat")
        self.browser = self._browser()
        _submit(self.browser, "/sign-in", login="ana", password=PASSWORD)
        self.games = [self._running_game(preset, 3) for preset in PRESETS]
        self.games.append(self._running_game("classic", 9))
        self.at_rest = list(self.games)
        self.open_game = self.ana.call("POST", "/games", {"seats": 3, "rules": {"rounds": 1}})["id"]
        for name in ("dan", "eva"):
            route = f"/games/{self.open_game}/invitations"
            self.ana.call("POST", route, {"email": f"{name}@example.org", "name": name})
            self._mail(f"{name}@example.org", r"/invitations/\w+")
        self._mail(self.cat.email, "/verify-email/")
        for game in self.games:
            list(self._turn_mails(game))
        self.old_mail = {mail["Message-ID"] for mail in smtp.mail()}

    def start_a_game_unannounced(self):
        """While no mail can leave. It can only be finished if its notices outlast the upgrade."""
        self.games.append(start_game(self.both))

    def leave_work_for_the_worker(self):
        """A step to resolve, and a bot's move."""
        game = self.at_rest.pop(0)
        for player in self.both:
            player.move(game)
        self.games.append(start_game(self.both, bots=["normal"]))

    def remember_views(self):
        self.views = self._views()

    def check_views(self):
        assert as_far_as(self.views, self._views()) == self.views

    def check_sign_ins(self):
        page = self.browser.get(f"/games/{self.games[1]}")
        assert page.status_code == httpx.codes.OK, "The browser was signed out."
        self._verify(self.cat)
        self.cat.call("POST", "/tokens", {"login": "cat", "password": PASSWORD})

    def answer_the_invitations(self):
        link, _mail = self._mail("dan@example.org", r"/invitations/\w+")
        _submit(self._browser(), link)
        _link, mail = self._mail("eva@example.org", r"/invitations/\w+")
        self._send([reply_to(mail, "join")], "joined")
        self.games.append(self.open_game)

    def finish_by_mail(self):
        """Says how many links, and how many reply addresses, came from before the upgrade."""
        old = Counter()
        while steps := self._open_steps():
            replies = []
            for game in steps:
                for name, link, mail in self._turn_mails(game, steps[game]):
                    old[name] += mail["Message-ID"] in self.old_mail
                    if name == "ben":
                        replies.append(reply_to(mail, _in_words(link)))
                    else:
                        self.web.http.post(link).raise_for_status()
            self._send(replies, "played")
            for game, view in steps.items():
                wait_for_step_after(self.ana, game, view["step"])
        assert {self.ana.view(game)["status"] for game in self.games} == {"finished"}
        assert min(old["ana"], old["ben"]) > 0
        return old["ana"], old["ben"]

    def _running_game(self, preset, turn):
        """With Ana's card down in every second one."""
        game = start_game(self.both, rules={"preset": preset, "rounds": 1})
        play(self.both, game, lambda view: (view["turn"], view["phase"]) == (turn, "choose_card"))
        if preset in list(PRESETS)[1::2]:
            self.ana.move(game)
        return game

    def _views(self):
        views = [player.view(game) for game in self.at_rest for player in self.both]
        return [{name: view[name] for name in view if name not in PASSING} for view in views]

    def _open_steps(self):
        def settled(game):
            view = self.ana.view(game)
            return view["phase"] != "resolving" and view

        views = {game: wait_until(lambda game=game: settled(game), game) for game in self.games}
        return {game: view for game, view in views.items() if view["status"] == "active"}

    def _turn_mails(self, game, view=None):
        """For each awaited person, the first link of the first mail about this step."""
        view = view or self.ana.view(game)
        link = rf"/m/l{game}{view['step']:x}\w{{20}}/[\w-]+"
        for player in view["players"]:
            if player["awaited"] and not player["bot"]:
                yield player["name"], *self._mail(f"{player['name']}@example.org", link)

    def _mail(self, address, pattern):
        def find():
            for mail in read_mail(new := set(self.smtp.maildir.glob("new/*")) - self._read):
                self._inboxes[mail["X-RcptTo"]].append((text_of(mail), mail))
            self._read |= new
            found = ((re.search(pattern, text), mail) for text, mail in self._inboxes[address])
            return next(((match[0], mail) for match, mail in found if match), None)

        # Mail may rest for two minutes after its server was away.
        return wait_until(find, f"a mail to {address} with {pattern}", 180)

    def _send(self, replies, outcome):
        paths = [self.web.folder / f"reply-{number}.eml" for number in range(len(replies))]
        for path, reply in zip(paths, replies, strict=True):
            path.write_bytes(reply.as_bytes())
        if paths:
            said = self.web.run("take6", "receive_mail", *paths).stdout
            assert said.count(f": {outcome}\n") == len(paths), said

    def _verify(self, player):
        link, _mail = self._mail(player.email, r"/verify-email/\S+")
        player.call("POST", "/email-verifications", {"key": link.rpartition("/")[2]})

    def _browser(self):
        return httpx.Client(base_url=self.web.url, timeout=60, trust_env=False)


def _submit(browser, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    answer = browser.post(path, data={"csrfmiddlewaretoken": token, **fields})
    assert answer.is_redirect, answer.text


def _in_words(link):
    kind, _, number = link.rpartition("/")[2].partition("-")
    return {"card": number, "row": f"fila {number}"}.get(kind, "opción 1")
