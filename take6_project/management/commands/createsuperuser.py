from django.conf import settings
from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command


class Command(createsuperuser.Command):
    help = "Make an account that can do everything at /admin/. Without REDIS_URL, also migrate."

    def check_migrations(self) -> None:
        """Where `serve` makes the tables by itself, this may well be the first command run."""
        if settings.REDIS_URL:
            super().check_migrations()
        else:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
