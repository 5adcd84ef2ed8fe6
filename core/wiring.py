from django.contrib.sessions.backends.db import SessionStore

from core import links, ratelimits
from core.api import idempotency
from core.registries import PRUNING_JOBS

links.register_converters()
PRUNING_JOBS.extend([ratelimits.prune, idempotency.prune, SessionStore.clear_expired])
