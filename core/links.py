from django.conf import settings


def absolute(path: str) -> str:
    """A link that leaves the server. It never follows a request's Host header."""
    return f"{settings.TAKE6_SITE_URL}{path}"
