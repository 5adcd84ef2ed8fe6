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
        sys.exit(f"take6: {error}")
