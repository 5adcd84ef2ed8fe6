from django.utils.translation import gettext_lazy as _

from core.problems import ProblemType

INVALID_TOKEN = ProblemType(
    "invalid_token", 401, _("This token is unknown, revoked or expired. Sign in again.")
)
INVALID_CREDENTIALS = ProblemType(
    "invalid_credentials",
    401,
    _("The login or the password is wrong. An address works as a login once it is verified."),
)
ACCOUNT_DEACTIVATED = ProblemType("account_deactivated", 403, _("This account is deactivated."))
WRONG_PASSWORD = ProblemType("wrong_password", 403, _("This is not your password."))
NO_PASSWORD = ProblemType(
    "no_password", 409, _("This account has no password yet. Set one with a password reset.")
)
GUEST_NOT_ALLOWED = ProblemType(
    "guest_not_allowed", 403, _("A guest cannot do that. Add a mail address first.")
)
USERNAME_TAKEN = ProblemType("username_taken", 409, _("This name is taken."))
EMAIL_TAKEN = ProblemType("email_taken", 409, _("Another account has verified this address."))
ADDRESS_CLAIMED = ProblemType(
    "address_claimed",
    409,
    _(
        "An account has given this address, and has not verified it. If it is yours, give its "
        "password to open it. Otherwise make a new account."
    ),
)
INVALID_KEY = ProblemType(
    "invalid_key", 400, _("This link is incomplete, used up or too old. Ask for a new one.")
)
WRONG_ACCOUNT = ProblemType(
    "wrong_account", 403, _("This link was sent for another account than the one signed in.")
)
VACATION_TOO_LONG = ProblemType("vacation_too_long", 422, _("You have less vacation left."))
TOO_MANY_BLOCKS = ProblemType("too_many_blocks", 409, _("You cannot block more accounts."))
BLOCKED = ProblemType("blocked", 409, _("You have blocked this player. Lift that in the settings."))
TOO_MANY_PROGRAMS = ProblemType("too_many_programs", 409, _("You cannot have more programs."))
