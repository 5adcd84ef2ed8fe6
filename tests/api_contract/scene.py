"""Real things for generated requests to name. A made-up id gets no further than a 404."""

from collections.abc import Mapping
from functools import cached_property
from itertools import cycle

from accounts.actions import tokens
from accounts.models import User
from games.actions import invitations, resignation
from games.actions.invitations import Invitee
from games.models import Game
from tests.accounts.helpers import PASSWORD, make_user
from tests.games.helpers import open_game, start_game

LEFT_AS_GENERATED = 0.2


class Scene:
    def __init__(self, rng):
        self.rng = rng
        self.ana, self.ben = self._new_account(), make_user("ben")
        self.secret = tokens.issue(self.ana)
        self.games = cycle(["running", "hosted", "ended", "with_specials", "drafting", "foreign"])

    def token(self):
        """Ana's, also after a request has signed her out or deleted her."""
        if not tokens.find(self.secret):
            alive = User.objects.filter(pk=self.ana.pk, is_active=True).first()
            self.ana = alive or self._new_account()
            self.secret = tokens.issue(self.ana)
        return self.secret

    def _new_account(self):
        """The schema's examples sign up as ana, so that name stays free."""
        return make_user(f"ana{User.objects.count()}")

    def aim(self, generated):
        """A path's parameters, headers or a body, with real values in the place of most."""
        if not isinstance(generated, Mapping) or self.rng.random() < LEFT_AS_GENERATED:
            return generated
        game = getattr(self, next(self.games)) if "game_id" in generated else None
        real = {
            "game_id": lambda: game,
            "step": lambda: Game.objects.get(pk=game).step,
            "seat": lambda: self.rng.choice(["2", "9", self.ben.pk]),
            "code": lambda: Game.objects.get(pk=self.hosted).invite_code,
            "invitation_id": lambda: self.rng.choice(self.invitations),
            "token_id": lambda: tokens.find(tokens.issue(self.ana)).pk,
            "user_id": lambda: self.ben.pk,
            "password": lambda: PASSWORD,
            "current_password": lambda: PASSWORD,
            "Idempotency-Key": lambda: str(self.rng.randrange(300)),
        }
        return {name: real[name]() if name in real else generated[name] for name in generated}

    @cached_property
    def running(self):
        return start_game([self.ana, self.ben])

    @cached_property
    def with_specials(self):
        return start_game([self.ana], bots=["random"], rules={"preset": "anniversary"})

    @cached_property
    def drafting(self):
        return start_game([self.ana], bots=["random"], rules={"preset": "logic"})

    @cached_property
    def ended(self):
        game = start_game([self.ana], bots=["random"])
        resignation.resign(self.ana, game)
        return game

    @cached_property
    def hosted(self):
        return open_game(self.ana, 8, bots=["random"])

    @cached_property
    def foreign(self):
        return open_game(self.ben, 3, visibility="public")

    @cached_property
    def invitations(self):
        sent = invitations.invite(self.ana, self.hosted, Invitee("ben"))
        received = invitations.invite(self.ben, self.foreign, Invitee(self.ana.username))
        return [sent.pk, received.pk]
