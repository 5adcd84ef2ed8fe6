from django.contrib import admin
from django.contrib.auth.models import Group

from accounts.actions import tokens
from accounts.admin.roles import GroupAdmin
from accounts.admin.users import UserAdmin
from accounts.models import User
from accounts.push import devices
from core.registries import PRUNING_JOBS
from outbox import channels
from outbox.push.carrier import push_channel

channels.register(push_channel(devices.LiveDevices()))
PRUNING_JOBS.append(tokens.prune)


admin.site.register(User, UserAdmin)
admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin)
