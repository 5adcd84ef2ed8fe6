import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


def load_settings() -> None:
    """Read the settings now, so that a wrong one stops the start with a line, not a traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "take6_project.settings")
    try:
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as error:
        if sys.argv[1:2] != ["receive_mail"]:
            sys.exit(f"take6: {error}")
        # On any other code, a mail server would bounce a move over the operator's mistake.
        print(f"take6: {error}", file=sys.stderr)
        sys.exit(os.EX_TEMPFAIL)
