from django.db import migrations, models


def gather_switches(apps, schema_editor):
    for row in apps.get_model("outbox", "Preference").objects.iterator():
        row.kinds_off = {"mail": row.mail_off, "push": row.push_off}
        row.save(update_fields=["kinds_off"])


class Migration(migrations.Migration):
    dependencies = [("outbox", "0001_initial")]

    operations = [
        migrations.AlterField("notice", "channel", models.CharField(default="mail", max_length=8)),
        migrations.AlterField(
            "outage", "channel", models.CharField(max_length=8, primary_key=True, serialize=False)
        ),
        migrations.AddField("preference", "kinds_off", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(gather_switches),
    ]
