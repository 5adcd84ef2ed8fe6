"""The same data as `GET /games/{id}`, served the way that DRF's tutorial would.

It has the product's authentication and middleware, and no N+1 queries.
"""

from typing import Any

from django.db.models import Prefetch
from django.urls import path
from rest_framework import generics, serializers

from games.models import Game, Hand, Row, Seat
from games.rules.cards import heads
from take6_project import urls


class RowSerializer(serializers.ModelSerializer[Row]):
    heads = serializers.SerializerMethodField()

    class Meta:
        model = Row
        fields = ["number", "cards", "heads", "limit", "stopped"]

    def get_heads(self, row: Row) -> int:
        return sum(map(heads, row.cards))


class PlayerSerializer(serializers.ModelSerializer[Seat]):
    hand_size = serializers.SerializerMethodField()
    special_count = serializers.SerializerMethodField()

    class Meta:
        model = Seat
        fields = [
            *("number", "name", "user", "bot", "resigned", "away_until", "awaited"),
            *("score", "round_score", "hand_size", "special_count", "rank"),
        ]

    def get_hand_size(self, seat: Seat) -> int:
        return len(seat.hand.cards)

    def get_special_count(self, seat: Seat) -> int:
        return len(seat.hand.specials)


class HandSerializer(serializers.ModelSerializer[Hand]):
    class Meta:
        model = Hand
        fields = ["cards", "specials", "queue"]


class YouSerializer(serializers.ModelSerializer[Seat]):
    hand = HandSerializer()

    class Meta:
        model = Seat
        fields = ["number", "hand", "auto_row", "ask_specials", "autopilot", "muted"]


class GameSerializer(serializers.ModelSerializer[Game]):
    rows = RowSerializer(many=True)
    players = PlayerSerializer(many=True, source="seats")
    you = serializers.SerializerMethodField()

    class Meta:
        model = Game
        fields = [
            *("id", "name", "status", "pause_reason", "cancel_reason", "version", "last_seq"),
            *("visibility", "seat_count", "host_seat", "step_seconds", "allow_vacation", "rules"),
            *("commitment", "created_at", "changed_at", "round", "turn", "step", "phase"),
            *("deadline", "rows", "revealed", "draft_pool", "players", "you", "winners", "losers"),
        ]

    def get_you(self, game: Game) -> dict[str, Any]:
        user = self.context["request"].user
        seat = next(seat for seat in game.seats.all() if seat.user_id == user.pk)
        move = seat.plays.filter(step=game.step).values_list("move", flat=True).first()
        options = [{"card": card} for card in seat.hand.cards]
        return {**YouSerializer(seat).data, "move": move, "options": options}


class PlainView(generics.RetrieveAPIView[Game]):
    serializer_class = GameSerializer
    queryset = Game.objects.prefetch_related(
        "rows", Prefetch("seats", Seat.objects.select_related("hand"))
    )


urlpatterns = [path("api/v1/plain/<pk>", PlainView.as_view()), *urls.urlpatterns]
