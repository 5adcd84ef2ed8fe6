from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.models import User
from games.admin.games import GameAdmin
from games.admin.inbound import InboundMailAdmin
from games.models import Game, InboundMail
from outbox.models import Notice
from take6_project.staff.log import LogAdmin
from take6_project.staff.notices import NoticeAdmin
from take6_project.staff.roles import GroupAdmin
from take6_project.staff.users import UserAdmin

admin.site.register(Game, GameAdmin)
admin.site.register(InboundMail, InboundMailAdmin)
admin.site.register(User, UserAdmin)
admin.site.register(Notice, NoticeAdmin)
admin.site.register(LogEntry, LogAdmin)
admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin)
