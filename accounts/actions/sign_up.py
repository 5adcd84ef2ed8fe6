from django.db import IntegrityError, transaction

from accounts import letters, limits
from accounts.actions.strength import require_strong
from accounts.models import User
from accounts.problems import USERNAME_TAKEN


def sign_up(
    username: str,
    email: str,
    password: str,
    language: str = "en",
    time_zone: str = "UTC",
    *,
    client: str,
) -> User:
    """An account that can play at once. Whether the address is known makes no difference."""
    user = User(username=username, email=email, language=language, time_zone=time_zone)
    require_strong(password, user)
    if User.objects.named(username).exists():
        raise USERNAME_TAKEN.at("/username", USERNAME_TAKEN.title)
    limits.SIGN_UPS_PER_CLIENT.spend(client)
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save(force_insert=True)
            letters.ask_to_verify(user, email)
    except IntegrityError:
        raise USERNAME_TAKEN.at("/username", USERNAME_TAKEN.title) from None
    return user
