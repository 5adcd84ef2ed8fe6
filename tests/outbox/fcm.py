"""A stand-in for Google's token endpoint and FCM, after their documented answers."""

import json
from contextlib import contextmanager
from functools import cache
from urllib.parse import parse_qs

from cryptography.hazmat.primitives import serialization as keys
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt

from tests.outbox.stand_in import http_server


@cache
def key_pair():
    key = rsa.generate_private_key(65537, 2048)
    private = key.private_bytes(keys.Encoding.PEM, keys.PrivateFormat.PKCS8, keys.NoEncryption())
    public = key.public_key().public_bytes(
        keys.Encoding.PEM, keys.PublicFormat.SubjectPublicKeyInfo
    )
    return private.decode(), public.decode()


def error(status, code=None, message="", field=None, **headers):
    details = []
    if code:
        details += [
            {"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": code}
        ]
    if field:
        violations = [{"field": field}]
        details += [
            {"@type": "type.googleapis.com/google.rpc.BadRequest", "fieldViolations": violations}
        ]
    body = {"error": {"code": status, "message": message, "details": details}}
    return status, body, {name.replace("_", "-"): value for name, value in headers.items()}


class Google:
    """Set `answers[registration token]` or `answers["sign in"]` to make it refuse."""

    def __init__(self):
        self.sent, self.answers, self.access_token, self.sign_ins = [], {}, "first", 0

    def answer(self, path, headers, body):
        if path == "/token":
            return self.answers.get("sign in") or self._sign_in(parse_qs(body.decode()))
        if path != "/v1/projects/take6/messages:send":
            return error(404)
        if headers["Authorization"] != f"Bearer {self.access_token}":
            return error(401)
        message = json.loads(body)["message"]
        if not all(isinstance(value, str) for value in message["data"].values()):
            return error(400, field="message.data[0].value")
        if len(json.dumps([message["data"], message["notification"]])) > 4096:
            return error(400, "INVALID_ARGUMENT", "Message is too big")
        if message["token"] in self.answers:
            return self.answers[message["token"]]
        self.sent.append(message)
        return 200, {"name": "projects/take6/messages/1"}, {}

    def _sign_in(self, form):
        claims = jwt.decode(form["assertion"][0], certs=key_pair()[1], clock_skew_in_seconds=5)
        if claims["scope"] != "https://www.googleapis.com/auth/firebase.messaging":
            return 400, {"error": "invalid_scope"}, {}
        self.sign_ins += 1
        return 200, {"access_token": self.access_token, "expires_in": 3600}, {}


@contextmanager
def fcm_server(settings, folder):
    google = Google()
    with http_server(google.answer) as url:
        account = {
            "project_id": "take6",
            "client_email": "push@take6.test",
            "private_key": key_pair()[0],
            "token_uri": f"{url}/token",
        }
        (folder / "account.json").write_text(json.dumps(account))
        settings.TAKE6_FCM_CREDENTIALS, settings.TAKE6_FCM_URL = str(folder / "account.json"), url
        yield google
