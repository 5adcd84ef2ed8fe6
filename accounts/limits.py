"""How often passwords may be tried and mail asked for.

A client is a network address, which a family or a whole class may share.
"""

from datetime import timedelta

from core.ratelimits import RateLimit

QUARTER, HOUR, DAY = timedelta(minutes=15), timedelta(hours=1), timedelta(days=1)

SIGN_UPS_PER_CLIENT = RateLimit("sign-up", 60, HOUR)
SIGN_INS_PER_CLIENT = RateLimit("sign-in", 300, QUARTER)
FAILURES_PER_CLIENT = RateLimit("failure-client", 100, QUARTER)
FAILURES_PER_CLIENT_AND_LOGIN = RateLimit("failure-pair", 10, QUARTER)
# More than one client can spend in an hour, so no single stranger locks a player out.
FAILURES_PER_LOGIN = RateLimit("failure-login", 100, HOUR)
# Apart from the sign-in limits, because only someone who is signed in can spend it.
FAILURES_PER_ACCOUNT = RateLimit("failure-account", 10, QUARTER)
PASSWORD_CHECKS_PER_ACCOUNT = RateLimit("password-check", 30, HOUR)
RESETS_PER_CLIENT = RateLimit("reset-client", 60, HOUR)
RESETS_PER_ADDRESS = RateLimit("reset-address", 5, HOUR)
VERIFICATIONS_PER_ACCOUNT = RateLimit("verification", 5, HOUR)
# Each of these touches every game of the account.
RENAMES_PER_ACCOUNT = RateLimit("rename", 10, DAY)
VACATIONS_PER_ACCOUNT = RateLimit("vacation", 20, DAY)
EXPORTS_PER_ACCOUNT = RateLimit("export", 10, HOUR)
