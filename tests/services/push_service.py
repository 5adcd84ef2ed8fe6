"""A push service on loopback. It decrypts by RFC 8291 without the sender's library."""

import base64
import json
import os
import re
import time

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.services.listener import Listener

CURVE = ec.SECP256R1()


def _text(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _raw(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, raw)


class PushService(Listener):
    def subscribe(self, server_key):
        return Subscriber(self, server_key)


class Subscriber:
    def __init__(self, service, server_key, path=None, key=None, auth=None):
        self.service, self.server_key = service, server_key
        self.path = path or f"/push/{os.urandom(8).hex()}"
        self.key, self.auth = key or ec.generate_private_key(CURVE), auth or os.urandom(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.fields = {
            "endpoint": service.url + self.path,
            "p256dh": _text(self.public),
            "auth": _text(self.auth),
        }

    def saved(self):
        key = f"{self.key.private_numbers().private_value:x}"
        return [self.server_key, self.path, key, _text(self.auth)]

    @classmethod
    def restored(cls, service, saved):
        server_key, path, key, auth = saved
        return cls(
            service, server_key, path, ec.derive_private_key(int(key, 16), CURVE), _raw(auth)
        )

    def answer(self, status):
        self.service.answers[self.path] = status

    @property
    def requests(self):
        return self.service.to(self.path)

    @property
    def pushes(self):
        for request in self.requests:
            self._check(request)
        return [json.loads(self._decrypt(request.body)) for request in self.requests]

    def _check(self, request):
        headers = request.headers
        assert (headers["Content-Encoding"], len(request.body) <= 4096) == ("aes128gcm", True)
        assert int(headers["TTL"]) > 0
        assert re.fullmatch(r"[\w-]{1,32}", headers.get("Topic", "none"))
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
        assert key == self.server_key
        head, body, signature = token.split(".")
        r, s = (int.from_bytes(_raw(signature)[at : at + 32]) for at in (0, 32))
        signed = f"{head}.{body}".encode()
        _point(_raw(key)).verify(encode_dss_signature(r, s), signed, ec.ECDSA(SHA256()))
        claims = json.loads(_raw(body))
        assert (json.loads(_raw(head))["alg"], claims["aud"]) == ("ES256", self.service.url)
        assert time.time() < claims["exp"] <= time.time() + 86_400
        assert re.fullmatch(r"(mailto:.+@|https://)(?!localhost)\S+\.\w+", claims["sub"])

    def _decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self.public + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]
