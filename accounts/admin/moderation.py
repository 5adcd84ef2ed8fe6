"""What staff can do about an account."""

from typing import ClassVar

from django import forms
from django.contrib.admin.models import DELETION

from accounts.actions import bans, deletion, tokens
from accounts.models import User
from accounts.names import clean_name
from core.staff import measures
from core.staff.actions import Action

NO_WAY_BACK = "A guest who is signed out cannot sign in again."


class AccountAction(Action[User]):
    permissions: ClassVar[tuple[str, ...]] = ("accounts.change_user",)

    def objection(self) -> str:
        if self.target.deleted_at:
            return "This account has been deleted."
        # So nobody raises their own rights, and the last superuser cannot be lost.
        if self.target == self.staff:
            return "This is your own account. Change it in your settings, as a player would."
        if (self.target.is_staff or self.target.is_superuser) and not self.staff.is_superuser:
            return "Only a superuser can change the account of other staff."
        return self.own_objection()

    def player(self) -> User:
        return self.target

    def particulars(self) -> str:
        return f"A program of {self.target.owner}" if self.target.owner else self.target.email

    def own_objection(self) -> str:
        return ""

    def not_for_a_program(self) -> str:
        return "A program has only its token." if self.target.is_program else ""

    def not_without_a_login(self) -> str:
        is_guest = self.target.is_guest
        return "A guest needs a verified address first." if is_guest else self.not_for_a_program()

    def no_way_back(self) -> str:
        """A guest has neither a password nor a verified address."""
        return NO_WAY_BACK if self.target.is_guest else ""

    def losses(self) -> str:
        """What a ban or a deletion takes along."""
        count = self.target.programs.count()
        programs = f"This deletes its {count} program{'s' * (count > 1)}." if count else ""
        return f"{self.running_games()} {programs}".strip()

    def running_games(self) -> str:
        """Empty if there are none."""
        count = self.target.seats.filter(game__ended_at=None, resigned=False).count()
        return f"This account is in {count} unfinished game{'s' * (count > 1)}." if count else ""


class SignOut(AccountAction):
    name, label, is_offered_in_lists = "sign-out", "Sign out everywhere", True
    log_entry = "Signed the account out everywhere."
    explanation = (
        "Ends every token and web session, and the links in its game mail. A game that awaits it "
        "writes again, and the password still works. A program’s owner is told to renew its token."
    )

    def warning(self) -> str:
        return self.no_way_back()

    def perform(self) -> None:
        tokens.sign_out_everywhere(self.target)
        if self.target.is_active:
            measures.tell(self.target.owner, "program_signed_out")


class Rename(AccountAction):
    name, label = "rename", "Rename"
    log_entry = "Renamed the account."
    explanation = (
        "The new name shows in all of the account’s games, and is its login from now on. "
        "Its owner is told."
    )

    username = forms.CharField(label="New name")

    def clean_username(self) -> str:
        name = clean_name(self.cleaned_data["username"])
        if name == self.target.username:
            raise forms.ValidationError("This is the account’s name already.")
        return name

    def state(self) -> str:
        return self.target.username

    def perform(self) -> None:
        bans.rename(self.target, self.cleaned_data["username"])
        measures.tell(self.target, "renamed", new_name=self.target.username)


class Ban(AccountAction):
    name, label, is_offered_in_lists, is_final = "ban", "Ban", True, True
    log_entry = "Banned the account."
    explanation = (
        "Signs the account out and keeps it out. One last mail tells its owner. It resigns its "
        "games, and the invitations to it and from it are closed. Its programs are deleted. "
        "Lifting the ban brings none of those back."
    )

    def own_objection(self) -> str:
        return "" if self.target.is_active else "This account is banned already."

    def warning(self) -> str:
        return f"{self.losses()} {self.no_way_back()}".strip()

    def perform(self) -> None:
        bans.ban(self.target)
        measures.tell(self.target, "banned")


class Unban(AccountAction):
    name, label = "unban", "Lift the ban"
    log_entry = "Lifted the ban."
    explanation = (
        "Its owner is told, and can sign in again. The games stay resigned, and its programs stay "
        "deleted. A program needs a new token from its owner."
    )

    def own_objection(self) -> str:
        return "This account is not banned." if self.target.is_active else ""

    def warning(self) -> str:
        return self.no_way_back()

    def perform(self) -> None:
        bans.unban(self.target)
        measures.tell(self.target, "unbanned")


class Delete(AccountAction):
    name, label, is_final, flag = "delete", "Delete the account", True, DELETION
    log_entry = "Deleted the account."
    explanation = (
        "As if its owner had deleted it: all that is personal is wiped, it resigns its games, and "
        "they keep their history without its name. No mail is sent, since the address is wiped "
        "too, but a program’s owner is told. This cannot be undone."
    )
    permissions = ("accounts.delete_user",)

    def warning(self) -> str:
        return self.losses()

    def perform(self) -> None:
        owner = self.target.owner
        deletion.erase(self.target)
        measures.tell(owner, "program_deleted")
