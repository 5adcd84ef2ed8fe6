from django.db import models


class RateCount(models.Model):
    """How often one subject did one thing in its current window."""

    key = models.CharField(primary_key=True, max_length=120)
    count = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class UsedKey(models.Model):
    """An Idempotency-Key, and what its request made. It holds nothing that names a person."""

    digest = models.CharField(primary_key=True, max_length=64)  # of the account and the key
    request_digest = models.CharField(max_length=64)
    result_id = models.CharField(max_length=32)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest


class SentForm(models.Model):
    """The last form sent from one showing of a page. Only that request can read its answer."""

    page = models.CharField(primary_key=True, max_length=64)  # a digest of the page's CSRF token
    content = models.CharField(max_length=64)  # a digest of that token, the address and the fields
    answer = models.BinaryField(null=True)  # encrypted, and null while the request runs
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.page
