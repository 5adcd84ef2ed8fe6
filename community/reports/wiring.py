"""What reports add to the pages, the admin, the outbox and an account's data."""

from django.contrib import admin

from community.reports import actions, mail, personal_data, push, web
from community.reports.admin import queue
from community.reports.models import Report
from core.registries import OVERVIEW_PANELS, PERSONAL_DATA, PRUNING_JOBS, PersonalData
from core.staff.measures import measure_taken
from games import seams
from outbox.kinds import Kind, register

# To an unverified address too, since its account signs in by a name that may have been changed.
register(Kind(actions.NOTICE, mail.compose, push.compose, to_unverified=True))
register(Kind(actions.NOTICE_OF_BAN, mail.compose, to_unverified=True, despite_ban=True))

measure_taken.connect(actions.on_measure_taken)

seams.PAGE_SECTIONS.append(web.section)
seams.HOME_NOTES.append(web.home_notes)
OVERVIEW_PANELS.append(queue.front_panel)
PRUNING_JOBS.append(actions.prune)
PERSONAL_DATA.append(PersonalData(personal_data.export, personal_data.erase, personal_data.merge))

admin.site.register(Report, queue.ReportAdmin)
