from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.shapes import Block, Profile, Token
from accounts.authentication import signed_in
from take6_project.people.export import export
from take6_project.people.record import record


class Record(s.Serializer[Any]):
    games = s.IntegerField(help_text="Finished games, resigned ones included.")
    wins = s.IntegerField(help_text="A shared first place counts.")
    games_with_people = s.IntegerField(help_text="Those of `games` that had another person.")
    wins_with_people = s.IntegerField()
    resignations = s.IntegerField()
    running = s.IntegerField(help_text="Active or paused, and not resigned.")


class AccountExport(s.Serializer[Any]):
    exported_at = s.DateTimeField()
    profile = Profile()
    record = Record()
    tokens = Token(many=True)
    blocks = Block(many=True)
    vacations = s.ListField(child=s.DictField())
    invitations = s.ListField(child=s.DictField(), help_text="Sent and received.")
    notices = s.ListField(child=s.DictField(), help_text="The mails and pushes sent lately.")
    games = s.ListField(child=s.DictField(), help_text="Each with my `view`, `salt` and `moves`.")


class MyRecord(APIView):
    @extend_schema(operation_id="get_my_record", responses=Record)
    def get(self, request: Request) -> Response:
        """My games and wins."""
        return Response(record(signed_in(request)))


class MyExport(APIView):
    @extend_schema(operation_id="export_my_data", responses=AccountExport)
    def get(self, request: Request) -> Response:
        """All that is kept about me, as one document to save.

        Problems: `rate_limited`.
        """
        headers = {"Content-Disposition": 'attachment; filename="take6-account.json"'}
        return Response(export(signed_in(request)), headers=headers)


urlpatterns = [
    path("me/record", MyRecord.as_view()),
    path("me/export", MyExport.as_view()),
]
