from functools import cache

from django.conf import settings
from redis import Redis


@cache
def broker() -> Redis:
    """A client that gives up quickly, for looking at Redis rather than for queueing."""
    return Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1)
