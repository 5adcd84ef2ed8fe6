"""Signing up, in and out."""

from django.utils.translation import get_language
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import inputs
from accounts.actions import tokens
from accounts.actions.sign_in import sign_in
from accounts.actions.sign_up import sign_up
from accounts.limits import client_of
from accounts.profile import profile
from core.api.endpoints import read_body


class Accounts(APIView):
    authentication_classes = permission_classes = ()

    def post(self, request: Request) -> Response:
        body = {"language": get_language()} | read_body(request, inputs.SignUp)
        device = body.pop("device", "")
        user = sign_up(**body, client=client_of(request))
        return Response({"token": tokens.issue(user, device), "user": profile(user)}, 201)


class Tokens(APIView):
    authentication_classes = permission_classes = ()

    def post(self, request: Request) -> Response:
        body = read_body(request, inputs.SignIn)
        device = body.pop("device", "")
        user = sign_in(**body, client=client_of(request))
        return Response({"token": tokens.issue(user, device), "user": profile(user)}, 201)
