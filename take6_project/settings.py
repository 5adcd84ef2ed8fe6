"""Settings, from the environment or a `.env` file. docs/operating.md describes each."""

import os
import sys
from functools import partial
from ipaddress import ip_network
from pathlib import Path

from corsheaders.defaults import default_headers

from outbox.config import outbox_settings
from take6_project import well_known
from take6_project.config import data_dir, env, env_file, mailbox, stores
from take6_project.reference.config import SPECTACULAR

env_file.load()

TAKE6_DATA_DIR = Path(env.text("TAKE6_DATA_DIR", "data")).expanduser().resolve()
TAKE6_REPLY_ADDRESS = env.text("TAKE6_REPLY_ADDRESS")
TAKE6_IMAP = mailbox.imap_account()
TAKE6_IMAP_SECONDS = env.number("TAKE6_IMAP_SECONDS", float, 20, 0.01, 3600)
TAKE6_RATE_LIMITS = env.flag("TAKE6_RATE_LIMITS", True)
TAKE6_REQUESTS_PER_MINUTE = env.number("TAKE6_REQUESTS_PER_MINUTE", int, 6000, 1, 10**9)
TAKE6_SWEEP_SECONDS = env.number("TAKE6_SWEEP_SECONDS", float, 10, 0.01, 86_400)
TAKE6_MIN_STEP_SECONDS = env.number("TAKE6_MIN_STEP_SECONDS", int, 60, 1, 172_800)
TAKE6_MAIL_DELAY_SECONDS = env.number("TAKE6_MAIL_DELAY_SECONDS", float, 60, 0, 86_400)
TAKE6_METRICS_TOKEN = env.text("TAKE6_METRICS_TOKEN")
TAKE6_TRUSTED_PROXIES = env.several(
    "TAKE6_TRUSTED_PROXIES", partial(ip_network, strict=False), "addresses or networks"
)
TAKE6_WEBHOOK_NETWORKS = env.several(
    "TAKE6_WEBHOOK_NETWORKS", partial(ip_network, strict=False), "addresses or networks"
)
TAKE6_APPLE_APPS = env.several("TAKE6_APPLE_APPS", well_known.apple_app, "TEAM_ID.BUNDLE_ID")
TAKE6_ANDROID_APPS = env.several(
    "TAKE6_ANDROID_APPS", well_known.android_app, "PACKAGE:SHA256_FINGERPRINT"
)

REDIS_URL = stores.redis_url()
DATABASES = {"default": stores.database(TAKE6_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if env.text("SECRET_KEY"):
    SECRET_KEY = env.text("SECRET_KEY")
elif env.text("SECRET_KEY_FILE"):
    SECRET_KEY = data_dir.secret_key(Path(env.text("SECRET_KEY_FILE")), "SECRET_KEY_FILE")
elif env.text("DATABASE_URL"):
    raise env.wrong("SECRET_KEY", "is required when DATABASE_URL is set")
else:
    SECRET_KEY = data_dir.secret_key(TAKE6_DATA_DIR / data_dir.SECRET_KEY_FILE, "TAKE6_DATA_DIR")

_site_url = env.parsed("TAKE6_SITE_URL", env.origin, "like https://take6.example.org, with no path")
if not _site_url and (REDIS_URL or env.text("EMAIL_URL")):
    raise env.wrong("TAKE6_SITE_URL", "is required when REDIS_URL or EMAIL_URL is set")
# Unless it is configured, `take6 serve` replaces this with the address that it serves.
TAKE6_SITE_URL = _site_url or data_dir.last_served_url(TAKE6_DATA_DIR)
SITE_URL_IS_CONFIGURED = bool(_site_url)

DEBUG = False
# Nothing trusts the Host header: links come from TAKE6_SITE_URL.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [_site_url] if _site_url else []
CSRF_FAILURE_VIEW = "core.responses.stale_form"

_is_https = TAKE6_SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _is_https
SECURE_SSL_HOST = TAKE6_SITE_URL.partition("://")[2]
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)/?$"]
SECURE_HSTS_SECONDS = 365 * 86_400 if _is_https else 0
# Forcing HTTPS on subdomains, and preloading that into browsers, is for the domain's owner to do.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Apps in web views have origins such as capacitor://localhost.
CORS_ALLOW_ALL_ORIGINS = env.text("TAKE6_CORS_ORIGINS") == "*"
CORS_ALLOWED_ORIGINS = (
    []
    if CORS_ALLOW_ALL_ORIGINS
    else env.several("TAKE6_CORS_ORIGINS", partial(env.origin, schemes=None), "origins, or *")
)
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = [
    *default_headers,
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "prefer",
]
CORS_EXPOSE_HEADERS = ["ETag", "Location", "Preference-Applied", "Retry-After", "X-Request-ID"]

# Only inbound mail may be this large: see core/middleware.py.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024

INSTALLED_APPS = [
    "take6_project",
    "community.profiles",
    "community.ratings",
    "community.quick_match",
    "community.club_hooks",
    "community.seasons",
    "community.clubs",
    "community.talk",
    "community.reports",
    "community.wordlist",
    "community.policies",
    "games",
    "games.web",
    "accounts",
    "accounts.web",
    "accounts.push",
    "outbox",
    "outbox.webpush",
    "outbox.webhooks",
    "core",
    "core.web",
    "take6_project.staff.apps.StaffConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "take6_project.monitoring.requests.observe",
    "django.middleware.security.SecurityMiddleware",
    "core.middleware.protect_pages",
    "core.negotiation.allow_origins",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.middleware.optional_slash",
    "core.middleware.forgive_pasted_links",
    "core.negotiation.follow_language",
    "core.middleware.refuse_floods",
    "core.middleware.refuse_large_bodies",
    "django.middleware.common.CommonMiddleware",
    "core.web.browsers.BrowserMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "core.responses.ProblemMiddleware",
]
BROWSER_MIDDLEWARE = [
    "core.web.second_tap.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.web.languages.follow_account",
    "accounts.web.sessions.note_undone_forms",
    "outbox.webpush.subscriptions.follow_session",
    "django.contrib.messages.middleware.MessageMiddleware",
]
# These checks look for sessions, CSRF, authentication and messages in MIDDLEWARE alone.
SILENCED_SYSTEM_CHECKS += ["admin.E408", "admin.E409", "admin.E410", "security.W003"]

ROOT_URLCONF = "take6_project.urls"
STATIC_URL = "/static/"
# Files are served from the apps' own folders, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
LOGIN_URL = "sign_in"
AUTH_USER_MODEL = "accounts.User"
# What a notice's `topic` is the id of. The outbox's admin links to it.
OUTBOX_TOPIC_MODEL = "games.Game"
# Every web session stores this path, so changing it would sign everybody out.
AUTHENTICATION_BACKENDS = ["accounts.backends.SignInBackend"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
    # At the default of 0.7, a passphrase can be refused for sharing letters with an address.
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator", "OPTIONS": {"max_similarity": 0.9}},
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [Path(__file__).resolve().parent / "locale"]
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["core.api.endpoints.BodyParser"],
    "DEFAULT_RENDERER_CLASSES": ["core.api.rendering.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.api.endpoints.LenientNegotiation",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "take6_project.reference.operations.Operation",
    "URL_FORMAT_OVERRIDE": None,
    "EXCEPTION_HANDLER": "core.api.endpoints.handle_exception",
}
SPECTACULAR_SETTINGS = SPECTACULAR

CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
# A move is answered even if Redis is down or silent: the sweep finds what was not queued.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_timeout": 0.75,
    "socket_connect_timeout": 0.75,
    "socket_keepalive": True,
    "max_retries": 0,
    # The sweep finds lost tasks, so Redis need not keep the unacknowledged ones.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# Slow mail must leave room for steps, on one core too.
CELERY_WORKER_CONCURRENCY = min(max(os.cpu_count() or 1, 4), 16)
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_DB_REUSE_MAX = 10_000
# The schedule is two fixed intervals, so beat needs no file to remember it in.
CELERY_BEAT_SCHEDULER = "take6_project.beat:Scheduler"

_outbox = outbox_settings(os.environ, TAKE6_DATA_DIR, TAKE6_SITE_URL)
globals().update(_outbox)
# Named again for the type checker.
TAKE6_MAIL_FOLDER: Path = _outbox["TAKE6_MAIL_FOLDER"]
TAKE6_SENDERS: int = _outbox["TAKE6_SENDERS"]
ANYMAIL: dict[str, object] = _outbox["ANYMAIL"]
TAKE6_FCM_CREDENTIALS: str = _outbox["TAKE6_FCM_CREDENTIALS"]
TAKE6_FCM_URL: str = _outbox["TAKE6_FCM_URL"]
TAKE6_CONTACT_ADDRESS: str = _outbox["TAKE6_CONTACT_ADDRESS"]

TAKE6_LOG_LEVEL = env.choice("TAKE6_LOG_LEVEL", ("debug", "info", "warning", "error"), "info")
TAKE6_LOG_FORMAT = env.choice(
    "TAKE6_LOG_FORMAT", ("json", "text"), "text" if sys.stderr.isatty() else "json"
)
LOGGING_CONFIG = "take6_project.monitoring.logs.configure"
LOGGING = {"level": TAKE6_LOG_LEVEL, "format": TAKE6_LOG_FORMAT}

env.refuse_misspelt(dir())
