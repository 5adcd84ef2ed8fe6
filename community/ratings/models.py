"""Ratings, and the record that they can be rebuilt from."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from community.ratings.skill import PROVISIONAL_GAMES, Skill, value_of
from games.models import Game

ON_THE_LEADERBOARD = Q(user__isnull=False, games__gt=0, is_listed=True, is_barred=False)


class Rating(models.Model):
    """It outlives its account, with no name, since other ratings were worked out from it."""

    SKILL_FIELDS = ("mu", "sigma", "games", "is_provisional")

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rating"
    )
    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)
    games = models.PositiveIntegerField(default=0)
    # Follows from `games`. It is stored so that one index has the leaderboard's whole order.
    is_provisional = models.BooleanField(default=True)
    is_listed = models.BooleanField(default=True)  # the player's choice
    is_barred = models.BooleanField(default=False)  # kept off the leaderboard by staff

    class Meta:
        indexes = [
            models.Index(
                fields=["is_provisional", "-mu", "id"],
                name="rating_leaderboard",
                condition=ON_THE_LEADERBOARD,
            )
        ]

    def __str__(self) -> str:
        return f"Rating {self.pk}"

    @property
    def value(self) -> int:
        return value_of(self.mu)

    def set_skill(self, skill: Skill, games: int) -> None:
        self.mu, self.sigma = skill
        self.games = games
        self.is_provisional = games < PROVISIONAL_GAMES


class Milestone(models.Model):
    """How many stood above a point of the leaderboard lately. A position is counted from there."""

    mu = models.FloatField(primary_key=True)
    above = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.above} above {self.mu}"


class Result(models.Model):
    """A game that has been counted. Its id is taken under its ratings' locks, and is the order."""

    game = models.OneToOneField(Game, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Result {self.pk}"


class Exit(models.TextChoices):
    """How a player failed to see a game through."""

    ABSENT = "absent"
    RESIGNED = "resigned"


class Stake(models.Model):
    """One rating in one game, from the first deal on. The rest is filled in at the end."""

    WORKED_OUT = ("number", "before", "after")

    game = models.ForeignKey(Game, models.PROTECT, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    rating = models.ForeignKey(Rating, models.PROTECT, related_name="stakes", db_index=False)

    result = models.ForeignKey(Result, models.PROTECT, null=True, related_name="stakes")
    place = models.PositiveSmallIntegerField(null=True)  # among the rated players
    exit = models.CharField(max_length=8, choices=Exit, blank=True)

    number = models.PositiveIntegerField(default=0)  # from 1 for each rating; 0 until it counts
    before = models.IntegerField(default=0)
    after = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("game", "seat", name="one_stake_per_seat")]
        indexes = [models.Index(fields=["rating", "number"], name="stake_history")]

    def __str__(self) -> str:
        return f"Stake {self.pk}"

    @property
    def change(self) -> int:
        return self.after - self.before
