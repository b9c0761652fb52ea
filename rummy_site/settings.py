"""The one settings file. What an operator may change is read through `environment`.

docs/settings.md lists all of that.
"""

import os
import secrets
from datetime import timedelta
from typing import Any

from csp.constants import NONE, SELF

from rummy_site import data_folder, environment, release

YEAR = 365 * 24 * 60 * 60

# Carousel Rummy's own

RUMMY_DATA_DIR = data_folder.location()
RUMMY_DATA_PROBLEM = data_folder.prepare(RUMMY_DATA_DIR)
RUMMY_RELEASE = release.current()
RUMMY_PUBLIC_URL = environment.origin("RUMMY_PUBLIC_URL")
# `start` fills this in with the home-network address when there is no public one.
RUMMY_SHARE_URL = RUMMY_PUBLIC_URL
RUMMY_TRUSTED_PROXIES = environment.networks("RUMMY_TRUSTED_PROXIES")
RUMMY_HTTPS_ONLY = environment.switch("RUMMY_HTTPS_ONLY")
RUMMY_INVITED_ONLY = environment.switch("RUMMY_INVITED_ONLY")
RUMMY_DAILY_CHORES = environment.switch("RUMMY_DAILY_CHORES", default=True)
RUMMY_BOT_PAUSE = environment.seconds("RUMMY_BOT_PAUSE", 1.2)
RUMMY_NEXT_DEAL = environment.seconds("RUMMY_NEXT_DEAL", 20)
RUMMY_WORKERS = environment.count("RUMMY_WORKERS", min(os.cpu_count() or 1, 2))
RUMMY_TABLE_LIST = environment.switch("RUMMY_TABLE_LIST", default=True)
RUMMY_MAX_TABLES = environment.count("RUMMY_MAX_TABLES", 2000)

# Django

DEBUG = environment.switch("RUMMY_DEBUG")
# Commands that need no database still run without a data folder; a server refuses to.
SECRET_KEY = environment.exact("RUMMY_SECRET_KEY") or (
    secrets.token_urlsafe(50) if RUMMY_DATA_PROBLEM else data_folder.secret_key(RUMMY_DATA_DIR)
)
ROOT_URLCONF = "rummy_site.urls"
ASGI_APPLICATION = "rummy_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "rummy_site",
    "daphne",
    "games.web",
    "games.accounts",
    "games.push",
    "games",
    "games.codes",
    "games.live",
    "games.coach",
    "games.programs",
    "scorepad.pad",
    "scorepad.leagues",
    "scorepad.exchange",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "channels",
    "django_htmx",
    "servestatic",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "rummy_site.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "rummy_site.middleware.PrivacyMiddleware",
    "rummy_site.api.middleware.ApiMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rummy_site.middleware.RenewSessionMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "rummy_site.refusals.RefusalMiddleware",
    "rummy_site.invitations.gate.InvitedOnlyMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [release.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "games.web.templatetags.text",
                "games.web.templatetags.cards",
                "games.web.templatetags.wording",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# Database, channel layer and cache: embedded, unless DATABASE_URL and REDIS_URL say otherwise

DATABASES = {"default": environment.database(RUMMY_DATA_DIR / "rummy.sqlite3")}
REDIS_URL = environment.text("REDIS_URL")
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    # Installations that share one Redis are kept apart by their database's name.
    prefix = f"rummy:{DATABASES['default']['NAME']}"
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": prefix},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": prefix,
            "OPTIONS": {
                "pool_class": "rummy_site.redis_pool.SharedPool",
                "socket_connect_timeout": 2,
                "socket_timeout": 2,
            },
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "rummy_site.layers.SingleProcessLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }
# For {% cache %}: the parts of pages that differ only by language, kept in each process.
fragments = "dummy.DummyCache" if DEBUG else "locmem.LocMemCache"
CACHES["template_fragments"] = {
    "BACKEND": f"django.core.cache.backends.{fragments}",
    "LOCATION": "fragments",
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    # A league comes first, as it may deny what a match would allow.
    "scorepad.leagues.permissions.LeagueBackend",
    "games.permissions.MatchBackend",
    "games.live.permissions.SeatBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = YEAR

# Counted for each name and address together, so one forgetful member locks out no club.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "games.web.limits.network_of"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# Mail

mail = environment.mail("EMAIL_URL")
vars().update(mail)
RUMMY_MAIL = bool(mail and RUMMY_PUBLIC_URL)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("RUMMY_MAIL_FROM") or environment.sender(RUMMY_PUBLIC_URL)

# Notifications

RUMMY_PUSH_KEY = environment.exact("RUMMY_PUSH_KEY") or (
    SECRET_KEY if RUMMY_DATA_PROBLEM else data_folder.secret_key(RUMMY_DATA_DIR, "push_key")
)
# The only origins that are posted to, as patterns.
PUSH_SERVICES = [
    r"https://fcm\.googleapis\.com",
    r"https://jmt\d{1,3}\.google\.com(?=/fcm/send/[\w:-]+\Z)",
    r"https://updates\.push\.services\.mozilla\.com",
    r"https://[a-z0-9-]+\.push\.apple\.com",
    r"https://[a-z0-9-]+\.notify\.windows\.com",
]

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fa", "فارسی")]
LANGUAGE_COOKIE_AGE = YEAR
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [release.PACKAGE / "locale"]
TIME_ZONE = environment.time_zone("RUMMY_TIME_ZONE")

# Static files

STATIC_URL = "/static/" if DEBUG else f"/static/{RUMMY_RELEASE}/"
STATIC_ROOT = RUMMY_DATA_DIR / "static" / RUMMY_RELEASE
STATICFILES_DIRS = [release.ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "rummy_site.static_files.TrimmedStorage"},
}
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_ALLOW_ALL_ORIGINS = False

# Security

# A home server is reached by any of its names and addresses. No mailed link is built from Host.
ALLOWED_HOSTS = environment.words("RUMMY_ALLOWED_HOSTS") or ["*"]
CSRF_TRUSTED_ORIGINS = [RUMMY_PUBLIC_URL] if RUMMY_PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = RUMMY_HTTPS_ONLY
SECURE_SSL_REDIRECT = RUMMY_HTTPS_ONLY
SECURE_REDIRECT_EXEMPT = [r"^healthz(/seen)?$"]
# Whoever opens 127.0.0.1 on the server itself is sent to where the certificate is.
SECURE_SSL_HOST = RUMMY_PUBLIC_URL.partition("https://")[2] or None
SECURE_HSTS_SECONDS = YEAR if RUMMY_HTTPS_ONLY else 0
# HSTS for subdomains and for browsers' preload lists binds a whole domain: its owner's decision.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers log an error for this header on plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if RUMMY_HTTPS_ONLY else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "rummy_site.secret_paths.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"brief": {"()": "rummy_site.log_filters.BriefRedisOutage"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django's own handlers would print secret links.
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": [], "level": "INFO"},
        "django.channels.server": {"level": "INFO"},
        # A mistyped address is no news to the host.
        "django.request": {"level": "ERROR"},
        # It would log each attempt to reconnect; whoever needed the connection says so once.
        "psycopg.pool": {"level": "ERROR"},
        "channels_redis.pubsub": {"filters": ["brief"]},
    },
}

environment.refuse_unknown_names()
