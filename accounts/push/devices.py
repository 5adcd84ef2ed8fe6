from django.db import transaction

from accounts.actions import tokens
from accounts.models import Token
from accounts.problems import INVALID_TOKEN
from accounts.push.models import Device


class LiveDevices:
    def of(self, user_id: str) -> dict[str, str]:
        devices = Device.objects.filter(sign_in__in=tokens.live().filter(user_id=user_id))
        return dict(devices.order_by("pk").values_list("sign_in_id", "registration_token"))

    def forget(self, registration_token: str) -> None:
        Device.objects.filter(registration_token=registration_token).delete()


@transaction.atomic
def register(sign_in: Token, registration_token: str) -> None:
    """A phone serves whoever signed in on it last, even if the one before never signed out."""
    if not Token.objects.select_for_update().filter(pk=sign_in.pk).values("pk"):
        raise INVALID_TOKEN()
    unregister(sign_in)
    Device.objects.bulk_create(
        [Device(sign_in=sign_in, registration_token=registration_token)],
        update_conflicts=True,
        unique_fields=["registration_token"],
        update_fields=["sign_in"],
    )


def unregister(sign_in: Token) -> None:
    Device.objects.filter(sign_in=sign_in).delete()
