"""What seasons add to clubs, games, the outbox, the sweep, an account's data and the admin."""

from django.contrib import admin

from community.clubs import seams as clubs
from community.seasons import mail, personal_data, push, web
from community.seasons.actions import matchdays, tending
from community.seasons.admin import SeasonAdmin
from community.seasons.models import Season
from core.registries import PERSONAL_DATA, SWEEP_JOBS, PersonalData
from games import seams as games
from games.links.meanings import READERS
from games.signals import game_ended
from outbox.kinds import Kind, register

register(Kind(matchdays.STANDINGS, mail.compose, push.compose, follows="game_over"))

clubs.PAGE_SECTIONS.insert(0, web.club_section)  # what members come for
clubs.PAGE_FORMS["season"] = web.start_season
clubs.STATUS_LINES.append(mail.status_lines)
games.PAGE_SECTIONS.insert(0, web.game_section)
games.PAGES_INSTEAD.append(web.page_instead)
games.MAIL_SECTIONS.append(mail.game_section)
games.LINE_TAKERS.append(mail.take_wishes)
READERS["season"] = lambda club_id, season_id: {
    "kind": "season",
    "club_id": club_id,
    "season_id": season_id,
}

clubs.roster_changed.connect(tending.on_roster_changed)
game_ended.connect(tending.on_game_ended)
SWEEP_JOBS.append(tending.sweep_seasons)
PERSONAL_DATA.append(PersonalData(personal_data.export, personal_data.erase))

admin.site.register(Season, SeasonAdmin)
