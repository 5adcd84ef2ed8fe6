from django.utils.translation import gettext_lazy as _

from core.registries import PERSONAL_DATA, PersonalData
from outbox import channels
from outbox.webhooks import carrier, personal_data, web
from outbox.webhooks.models import CHANNEL, Webhook

channels.register(
    carrier.WebhookChannel(
        CHANNEL,
        _("By webhook"),
        carrier.WebhookCarrier,
        is_short=True,
        endpoints=channels.endpoints_in(Webhook, off_reason=""),
        section=web.settings_section,
    )
)
PERSONAL_DATA.append(PersonalData(personal_data.export, personal_data.erase, personal_data.merge))
