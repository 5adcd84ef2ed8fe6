from django.conf import settings
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import current_token
from accounts.push import devices
from accounts.push.models import MAX_REGISTRATION_LENGTH
from core.api.endpoints import read_body
from core.api.inputs import Input, Text


class PushRegistration(Input):
    token = Text(
        max_length=MAX_REGISTRATION_LENGTH,
        validators=[RegexValidator(r"^[!-~]+$", _("This is not an FCM registration token."))],
        help_text="The registration token that the Firebase SDK gave this device.",
    )


class PushState(serializers.Serializer[None]):
    enabled = serializers.BooleanField(help_text="False if this server is not set up to push.")


class Push(APIView):
    @extend_schema(operation_id="register_push", request=PushRegistration, responses=PushState)
    def put(self, request: Request) -> Response:
        """Send pushes to this device until its token ends. Problems: `invalid`."""
        devices.register(current_token(request), read_body(request, PushRegistration)["token"])
        return Response({"enabled": bool(settings.TAKE6_FCM_CREDENTIALS)})

    @extend_schema(operation_id="unregister_push", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop pushes to this device. Repeating it succeeds."""
        devices.unregister(current_token(request))
        return Response(status=204)
