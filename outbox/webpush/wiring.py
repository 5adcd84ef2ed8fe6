from django.utils.translation import gettext_lazy as _

from core.registries import PERSONAL_DATA, PRUNING_JOBS, PersonalData
from outbox import channels
from outbox.webpush import carrier, personal_data, subscriptions, web
from outbox.webpush.models import CHANNEL, Subscription

channels.register(
    carrier.BrowserChannel(
        CHANNEL,
        _("By notification, in a browser"),
        carrier.BrowserCarrier,
        is_short=True,
        # Whether a browser is still signed in is checked at sending.
        endpoints=channels.endpoints_in(Subscription),
        section=web.settings_section,
    )
)
PERSONAL_DATA.append(PersonalData(personal_data.export, personal_data.erase, personal_data.merge))
PRUNING_JOBS.append(subscriptions.prune)
