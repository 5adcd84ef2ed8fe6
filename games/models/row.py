from django.db import models


class Row(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="rows", db_index=False)
    number = models.PositiveSmallIntegerField()
    cards = models.JSONField(default=list)
    limit = models.PositiveSmallIntegerField()
    stopped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("game", "number", name="row_number_once")]

    def __str__(self) -> str:
        return f"Row {self.number}"
