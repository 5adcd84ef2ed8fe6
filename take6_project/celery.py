"""The Celery app, where `celery -A take6_project` looks for it."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "take6_project.settings")

app = Celery("take6")
app.config_from_object("django.conf:settings", namespace="CELERY")
# Celery's current app is per thread, and requests are served on many.
app.set_default()
