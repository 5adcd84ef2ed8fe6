from django.db import migrations, models


def number_seasons(apps, schema_editor):
    seasons = apps.get_model("seasons", "Season").objects.using(schema_editor.connection.alias)
    counts = {}
    for season in list(seasons.order_by("started_at", "pk")):
        number = counts[season.club_id] = counts.get(season.club_id, 0) + 1
        is_default = season.name in (f"Season {number}", f"Temporada {number}")
        seasons.filter(pk=season.pk).update(number=number, name="" if is_default else season.name)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0001_initial")]

    operations = [
        migrations.RemoveField("season", "language"),
        migrations.AddField(
            "season", "number", models.PositiveIntegerField(default=1), preserve_default=False
        ),
        migrations.AlterField("season", "name", models.CharField(blank=True, max_length=80)),
        migrations.RunPython(number_seasons),
    ]
