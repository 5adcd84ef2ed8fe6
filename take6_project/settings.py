"""Settings, from the environment or a `.env` file in the working folder."""

import os
from pathlib import Path

import environ

from outbox.config import outbox_settings

env = environ.Env()
environ.Env.read_env(".env")

TAKE6_DATA_DIR = Path(env("TAKE6_DATA_DIR", default="data")).resolve()
TAKE6_SITE_URL: str = env("TAKE6_SITE_URL", default="http://127.0.0.1:8000").rstrip("/")
TAKE6_REPLY_ADDRESS: str = env("TAKE6_REPLY_ADDRESS", default="")
TAKE6_RATE_LIMITS: bool = env.bool("TAKE6_RATE_LIMITS", default=True)
TAKE6_SWEEP_SECONDS: float = env.float("TAKE6_SWEEP_SECONDS", default=10)
TAKE6_MIN_STEP_SECONDS: int = env.int("TAKE6_MIN_STEP_SECONDS", default=60)
TAKE6_MAIL_DELAY_SECONDS: float = env.float("TAKE6_MAIL_DELAY_SECONDS", default=60)
REDIS_URL: str = env("REDIS_URL", default="")

SECRET_KEY: str = env("SECRET_KEY", default="")
DEBUG = False
# Nothing trusts the Host header: links come from TAKE6_SITE_URL.
ALLOWED_HOSTS = ["*"]

DATABASES = {
    "default": env.db("DATABASE_URL", default=f"sqlite:///{TAKE6_DATA_DIR / 'take6.sqlite3'}")
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # SQLite ignores row locks, so every transaction takes the write lock as it begins.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "take6_project",
    "games",
    "accounts",
    "accounts.push",
    "outbox",
    "core",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "core.api.endpoints.optional_slash",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "core.responses.ProblemMiddleware",
]

ROOT_URLCONF = "take6_project.urls"
STATIC_URL = "/static/"
AUTH_USER_MODEL = "accounts.User"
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
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["core.api.bodies.BodyParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.api.endpoints.LenientNegotiation",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "core.api.endpoints.handle_exception",
}

CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_IGNORE_RESULT = True

_outbox = outbox_settings(os.environ, TAKE6_DATA_DIR, TAKE6_SITE_URL)
globals().update(_outbox)
# Named again for the type checker.
TAKE6_MAIL_FOLDER: Path = _outbox["TAKE6_MAIL_FOLDER"]
TAKE6_SENDERS: int = _outbox["TAKE6_SENDERS"]
ANYMAIL: dict[str, object] = _outbox["ANYMAIL"]
TAKE6_FCM_CREDENTIALS: str = _outbox["TAKE6_FCM_CREDENTIALS"]
TAKE6_FCM_URL: str = _outbox["TAKE6_FCM_URL"]
