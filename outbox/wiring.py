from anymail.signals import tracking

from core.registries import PERSONAL_DATA, PRUNING_JOBS, SWEEP_JOBS, PersonalData
from outbox import channels, delivery, digests, merging, upkeep
from outbox.mail.carrier import MAIL_CHANNEL
from outbox.mail.tracking import on_tracking_event

channels.register(MAIL_CHANNEL)
tracking.connect(on_tracking_event)
SWEEP_JOBS.extend([digests.post_due, delivery.queue_due])
PRUNING_JOBS.append(upkeep.prune)
PERSONAL_DATA.append(PersonalData(upkeep.export, upkeep.erase, merging.merge))
