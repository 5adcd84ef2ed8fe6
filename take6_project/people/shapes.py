"""An account's record and export, for the schema."""

from rest_framework import serializers as s

from accounts.api.shapes import Block, Profile, Token
from core.api.shapes import Shape, known, number
from games.api.shapes.view import Game, Invitation, Move
from games.models import InboundMail, Source


class Record(Shape):
    games = s.IntegerField(help_text="Finished games, resigned ones included.")
    wins = s.IntegerField(help_text="A shared first place counts.")
    games_with_people = s.IntegerField(help_text="Those of `games` that had another person.")
    wins_with_people = s.IntegerField()
    resignations = s.IntegerField()
    running = s.IntegerField(help_text="Active or paused, and not resigned.")


class Vacation(Shape):
    starts_at = s.DateTimeField()
    ends_at = s.DateTimeField()


class SentNotice(Shape):
    kind = s.CharField()
    channel = known(["mail", "push"])
    sent_at = s.DateTimeField()
    address = s.CharField()
    subject = s.CharField()


class Reply(Shape):
    received_at = s.DateTimeField()
    game_id = s.CharField(allow_null=True)
    text = s.CharField(help_text="Without the quoted mail.")
    outcome = known(InboundMail.Outcome.values)


class PastMove(Move):
    """A move of my seat."""

    step = number()
    by = known(Source.values)
    at = s.DateTimeField()


class PlayedGame(Shape):
    view = Game()
    salt = s.CharField()
    moves = PastMove(many=True)


class AccountExport(Shape):
    exported_at = s.DateTimeField()
    profile = Profile()
    record = Record()
    tokens = Token(many=True)
    blocks = Block(many=True)
    vacations = Vacation(many=True)
    invitations = Invitation(many=True, help_text="Sent and received.")
    notices = SentNotice(many=True, help_text="The mails and pushes sent lately.")
    replies = Reply(many=True, help_text="The mails that I sent in lately.")
    games = PlayedGame(many=True)
