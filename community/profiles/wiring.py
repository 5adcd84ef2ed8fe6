"""What profiles add to a game's page and end, to the settings and to the links that apps read."""

from accounts.web.settings import SECTIONS
from community.profiles import records, web
from games import seams
from games.links.meanings import READERS
from games.signals import game_ended, seat_inherited

game_ended.connect(records.count_game)
seat_inherited.connect(records.count_inherited)

seams.PAGE_SECTIONS.append(web.inviting_section)
seams.PAGE_FORMS["invite_opponent"] = web.invite_opponent
SECTIONS.append(web.settings_section)
READERS["profile"] = lambda user_id: {"kind": "profile", "user_id": user_id}
