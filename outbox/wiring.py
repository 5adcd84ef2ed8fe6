from anymail.signals import tracking
from django.conf import settings
from django.db.models.signals import post_save

from core.registries import PERSONAL_DATA, PRUNING_JOBS, SWEEP_JOBS, PersonalData
from outbox import caps, channels, delivery, digests, merging, upkeep
from outbox.mail.carrier import MAIL_CHANNEL
from outbox.mail.tracking import on_tracking_event

channels.register(MAIL_CHANNEL)
tracking.connect(on_tracking_event)
post_save.connect(caps.on_account_saved, settings.AUTH_USER_MODEL)
SWEEP_JOBS.extend([digests.post_due, delivery.queue_due])
PRUNING_JOBS.append(upkeep.prune)
PERSONAL_DATA.append(PersonalData(upkeep.export, upkeep.erase, merging.merge))
