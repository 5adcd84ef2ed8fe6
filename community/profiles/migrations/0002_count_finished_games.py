from itertools import islice

from django.db import migrations
from django.db.models import Count, Exists, OuterRef, Q

BATCH = 1000


def count(apps, schema_editor):
    Seat, Tally = apps.get_model("games", "Seat"), apps.get_model("profiles", "Tally")
    database = schema_editor.connection.alias
    others = Seat.objects.filter(game=OuterRef("game"), bot="").exclude(pk=OuterRef("pk"))
    won, with_people = Q(rank=1, resigned=False), Q(Exists(others))
    finished = Seat.objects.using(database).filter(user__isnull=False, rank__isnull=False)
    counts = finished.values("user_id").annotate(
        games=Count("pk"),
        wins=Count("pk", filter=won),
        games_with_people=Count("pk", filter=with_people),
        wins_with_people=Count("pk", filter=won & with_people),
        resignations=Count("pk", filter=Q(resigned=True)),
    )
    tallies = (Tally(**row) for row in counts.iterator(BATCH))
    while batch := list(islice(tallies, BATCH)):
        Tally.objects.using(database).bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("profiles", "0001_initial"), ("games", "0011_game_rated")]

    operations = [migrations.RunPython(count, migrations.RunPython.noop)]
