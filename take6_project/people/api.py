from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from take6_project.people.export import export
from take6_project.people.record import record
from take6_project.people.shapes import AccountExport, Record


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
