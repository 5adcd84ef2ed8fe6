"""Helping an owner back to their mail or into their account."""

from typing import ClassVar

from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password

from accounts import letters
from accounts.actions.tokens import sign_out_everywhere
from accounts.admin.moderation import AccountAction
from accounts.fields import MAX_PASSWORD_LENGTH
from accounts.letters import ADDRESS_CHANGED
from accounts.models import User, normal_password
from core.addresses import MAX_ADDRESS_LENGTH, clean_address
from core.staff.actions import SEE_SECRETS
from outbox import notices
from outbox.mail import addresses
from outbox.models import Suspension
from outbox.notices import post
from outbox.webhooks import actions as hooks


class ResumeMail(AccountAction):
    name, label = "resume-mail", "Turn mail back on"
    log_entry = "Turned mail back on after a bounce."
    explanation = "We write to this address again. If it bounces again, we stop again."

    def own_objection(self) -> str:
        suspension = addresses.suspension_of(self.target.email)
        # Only the reader can take back a complaint.
        has_bounced = suspension and suspension.reason == Suspension.Reason.BOUNCED
        return "" if has_bounced else "Mail to this address has not been stopped by a bounce."

    def perform(self) -> None:
        addresses.lift_suspension(self.target.email)
        notices.catch_up(self.target.pk)


class Takeover(AccountAction):
    """Whoever sets the address or the password can sign in, and see the account's hands."""

    permissions: ClassVar[tuple[str, ...]] = (*AccountAction.permissions, SEE_SECRETS)

    def warning(self) -> str:
        return self.running_games()

    def state(self) -> str:
        return self.target.email

    def shut_others_out(self) -> None:
        sign_out_everywhere(self.target)
        hooks.switch_off_after_recovery(self.target.pk)


class ChangeAddress(Takeover):
    name, label = "address", "Change the address"
    log_entry = "Changed the address."
    explanation = (
        "Signs the account out, ends the links in its mail, and switches its webhooks off. The old "
        "address is told, if it was verified. The new one gets game mail once it is verified, by "
        "the link that we send or by a password reset."
    )

    email = forms.CharField(label="New address", max_length=2 * MAX_ADDRESS_LENGTH)

    def own_objection(self) -> str:
        return self.not_for_a_program()

    def clean_email(self) -> str:
        address = clean_address(self.cleaned_data["email"])
        if address == self.target.email:
            raise forms.ValidationError("This is the account’s address already.")
        if User.objects.verified(address).exists():
            raise forms.ValidationError("Another account has verified this address.")
        return address

    def perform(self) -> None:
        user = self.target
        if user.is_verified:
            post(ADDRESS_CHANGED.name, user_id=user.pk, address=user.email)
        user.email, user.email_verified_at = self.cleaned_data["email"], None
        user.pending_email = ""
        user.save(update_fields=["email", "email_verified_at", "pending_email"])
        self.shut_others_out()
        letters.ask_to_verify(user, user.email)


class SetPassword(Takeover):
    name, label = "password", "Set a password"
    log_entry = "Set a new password."
    explanation = (
        "Signs the account out, ends the links in its mail, and switches its webhooks off. "
        "Its owner is told, if the address is verified. "
        "Someone who still reads their mail can reset the password without you."
    )

    password = forms.CharField(
        label="New password",
        strip=False,
        max_length=MAX_PASSWORD_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def own_objection(self) -> str:
        return self.not_without_a_login()

    def clean_password(self) -> str:
        """Its hash: that is slow to make, and here no lock is held yet."""
        password = normal_password(self.cleaned_data["password"])
        validate_password(password, self.target)
        return make_password(password)

    def perform(self) -> None:
        user = self.target
        user.password, user.pending_email = self.cleaned_data["password"], ""
        user.save(update_fields=["password", "pending_email"])
        self.shut_others_out()
        letters.tell_of_new_password(user)
