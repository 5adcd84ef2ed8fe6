from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.shapes import rulebook as shapes
from games.rulebook import rulebook


class Rulebook(APIView):
    authentication_classes = permission_classes = ()

    @extend_schema(operation_id="get_rules", responses=shapes.Rulebook)
    def get(self, request: Request) -> Response:
        """The presets, options and heads per card. Texts follow `Accept-Language`."""
        return Response(rulebook())
