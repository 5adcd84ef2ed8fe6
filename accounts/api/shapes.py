"""The answers of the account routes, for the schema. `accounts.profile` builds them."""

from typing import Any

from rest_framework import serializers as s

from core.api.shapes import page_of
from outbox.addresses import STATUS_CODES


class QuietHoursView(s.Serializer[Any]):
    start = s.CharField(help_text="Like 22:00, in the account's time zone.")
    end = s.CharField()


class Profile(s.Serializer[Any]):
    id = s.CharField()
    username = s.CharField()
    email = s.CharField()
    email_verified = s.BooleanField()
    pending_email = s.CharField(allow_null=True, help_text="Takes effect once it is verified.")
    has_password = s.BooleanField()
    language = s.CharField(help_text="Known values: en, es.")
    time_zone = s.CharField()
    joined_at = s.DateTimeField()
    away_until = s.DateTimeField(allow_null=True)
    vacation_days_left = s.FloatField(help_text="Not counting what is booked already.")
    mail_status = s.CharField(
        help_text=f"Why game mail is not arriving. Known values: {', '.join(STATUS_CODES)}."
    )
    mail_status_detail = s.CharField(help_text="The same as a sentence to show.")
    mail_kinds = s.DictField(child=s.BooleanField(), help_text="Which notices come by mail.")
    push_kinds = s.DictField(child=s.BooleanField(), help_text="Which notices come by push.")
    quiet_hours = QuietHoursView(allow_null=True)


class SignedIn(s.Serializer[Any]):
    token = s.CharField(help_text="Shown only this once.")
    user = Profile()


class Token(s.Serializer[Any]):
    id = s.CharField()
    device = s.CharField()
    current = s.BooleanField(help_text="Whether this request came with it.")
    created_at = s.DateTimeField()
    last_used_at = s.DateTimeField(help_text="To within a day.")
    expires_at = s.DateTimeField(help_text="Use moves it on.")


class Block(s.Serializer[Any]):
    user_id = s.CharField()
    username = s.CharField()
    created_at = s.DateTimeField()


TokenPage = page_of(Token)
BlockPage = page_of(Block)
