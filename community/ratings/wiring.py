"""What ratings add to a game's start, end, page and mail, an account's data and the admin."""

from django.contrib import admin

from community.ratings import actions, mail, milestones, personal_data, web
from community.ratings.admin import RatingAdmin
from community.ratings.models import Rating
from core.registries import PERSONAL_DATA, PRUNING_JOBS, PersonalData
from games import seams
from games.signals import game_ended, game_started

game_started.connect(actions.put_at_stake)
game_ended.connect(actions.count_result)

seams.PAGE_SECTIONS.append(web.section)
seams.MAIL_SECTIONS.append(mail.section)
PERSONAL_DATA.append(PersonalData(personal_data.export, actions.disown, actions.merge))
PRUNING_JOBS.append(milestones.renew)

admin.site.register(Rating, RatingAdmin)
