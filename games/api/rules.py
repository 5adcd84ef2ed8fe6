from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.rulebook import rulebook


class Rulebook(APIView):
    authentication_classes = permission_classes = ()

    def get(self, request: Request) -> Response:
        return Response(rulebook())
