from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the copying, since PostgreSQL may refuse to alter a table that it has just filled."""

    dependencies = [("outbox", "0002_channels")]

    operations = [
        migrations.RemoveField("preference", "mail_off"),
        migrations.RemoveField("preference", "push_off"),
    ]
