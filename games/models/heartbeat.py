from django.db import models


class Heartbeat(models.Model):
    """When the sweep last ran. There is one row."""

    at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(name="one_heartbeat", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return self.at.isoformat()
