"""One line per record, as JSON or for a terminal, and never a token, a secret or a hand.

Those could arrive in three ways, and each is closed here: paths (links hold keys), the texts of
exceptions (a failed INSERT quotes its row) and fields that a library adds.
"""

import json
import logging
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError
from django.template import TemplateDoesNotExist, TemplateSyntaxError

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# The only `extra` fields that are written.
FIELDS = ("game_id", "step", "user_id", "notice_id", "method", "route", "status", "ms")
# Their texts speak of the code or of a service, not of the data.
HARMLESS_ERRORS = (
    *(OSError, OperationalError, InterfaceError, ImproperlyConfigured),
    *(AttributeError, ImportError, NameError, TypeError, TemplateDoesNotExist, TemplateSyntaxError),
)
# Below these levels, libraries repeat our own lines or quote what they send.
LIBRARY_LEVELS = {
    **dict.fromkeys(("celery", "kombu", "redis", "psycopg", "urllib3", "asyncio"), "WARNING"),
    **dict.fromkeys(("celery.apps", "django"), "INFO"),
    "django.request": "ERROR",
}

_ENCODER = json.JSONEncoder(default=str)


def configure(options: dict[str, str]) -> None:
    """Django calls this with `settings.LOGGING`, after it has set up its own defaults."""
    logging.basicConfig(
        handlers=[make_handler(options)], level=options["level"].upper(), force=True
    )
    # No line names its source, thread or process, so records need not look them up.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.getLogger("django").handlers.clear()
    for name, level in LIBRARY_LEVELS.items():
        logging.getLogger(name).setLevel(level)


def make_handler(options: dict[str, str]) -> logging.Handler:
    handler = logging.StreamHandler()
    formatter = JsonFormatter if options["format"] == "json" else TextFormatter
    handler.setFormatter(formatter(quote_errors=options["level"] == "debug"))
    handler.addFilter(_is_news)
    return handler


def _is_news(record: logging.LogRecord) -> bool:
    """Django's remarks on a status quote the path, and the request's own line has the status."""
    return bool(record.exc_info) or not hasattr(record, "status_code")


class JsonFormatter(logging.Formatter):
    def __init__(self, quote_errors: bool = False) -> None:
        super().__init__()
        self.quote_errors = quote_errors

    def format(self, record: logging.LogRecord) -> str:
        return _ENCODER.encode(self.entry(record))

    def entry(self, record: logging.LogRecord) -> dict[str, Any]:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
        }
        if this_id := request_id.get():
            entry["request_id"] = this_id
        extra = vars(record)
        for name in FIELDS:
            if extra.get(name) is not None:
                entry[name] = extra[name]
        if record.exc_info and (error := record.exc_info[1]):
            entry["traceback"] = "".join(self._traceback(error)).rstrip()
        return entry

    def _traceback(self, error: BaseException, depth: int = 0) -> Iterator[str]:
        cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        if cause and depth < 5:
            yield from self._traceback(cause, depth + 1)
        yield from traceback.format_tb(error.__traceback__)
        is_quoted = self.quote_errors or isinstance(error, HARMLESS_ERRORS)
        yield type(error).__name__ + (f": {_one_line(str(error))}\n" if is_quoted else "\n")


class TextFormatter(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = self.entry(record)
        del entry["logger"]
        time, level, trace = entry.pop("time"), entry.pop("level"), entry.pop("traceback", "")
        words = [time[11:19], level.upper().ljust(7), entry.pop("message")]
        if "route" in entry:  # the message says these already
            del entry["method"], entry["route"], entry["status"]
        words += [f"{name}={value}" for name, value in entry.items()]
        return _one_line(" ".join(words)) + (f"\n{trace}" if trace else "")


def _message(record: logging.LogRecord) -> str:
    if hasattr(record, "status_code"):
        return "The request failed"
    if record.name == "celery.app.trace" and isinstance(record.args, dict):
        return f"The task {record.args.get('name')} failed"
    return record.getMessage()


def _one_line(text: str) -> str:
    """So that a name can neither forge a line nor steer the terminal."""
    return text if text.isprintable() else repr(text)[1:-1]
