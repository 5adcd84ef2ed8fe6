from django import template

from core.staff import display, log

register = template.Library()

register.filter(display.action_route)
register.filter(display.badge)
register.filter(display.link)
register.filter(display.moment)
register.filter(display.once_each)
register.filter(display.page_url)
register.filter(display.redacted)
register.filter(display.words)
register.filter(log.deed)
register.filter(log.subject)
