"""Every setting, read from the environment. `docs/reference/command-line.md` lists the variables."""

import os
import ssl
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import django_stubs_ext
import environ
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from glorybrick import mail
from glorybrick.folder import data_folder, open_folder, secret_key

# Lets classes such as ModelAdmin take the type arguments that mypy asks for.
django_stubs_ext.monkeypatch()

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = open_folder(data_folder())
BACKUP_DIR = Path(os.environ.get("GLORYBRICK_BACKUPS") or DATA_DIR / "backups").expanduser().absolute()
# Not the system's folder for temporary files, which may be held in memory.
FILE_UPLOAD_TEMP_DIR = open_folder(DATA_DIR / "temporary")
# Uploads, downloads and daily backups leave this much of the disk free, for the database.
DISK_RESERVE = 256 * 1024 * 1024

DEBUG: bool = env.bool("GLORYBRICK_DEBUG", default=False)
SECRET_KEY = os.environ.get("GLORYBRICK_SECRET_KEY") or secret_key(DATA_DIR)

# Addresses

SITE_URL = os.environ.get("GLORYBRICK_URL", "").rstrip("/")
_site = urlsplit(SITE_URL)
if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
    raise ImproperlyConfigured(f"GLORYBRICK_URL must look like https://wars.example.org, not {SITE_URL}.")

# So that a link made at the machine itself works on a phone. `serve` sets the port: see `ledger.network`.
NETWORK_URL = os.environ.get("GLORYBRICK_NETWORK_URL", "").rstrip("/")
NETWORK_PORT = os.environ.get("GLORYBRICK_NETWORK_PORT", "")

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *os.environ.get("GLORYBRICK_ALLOWED_HOSTS", "").replace(",", " ").split()]
if _site.hostname:
    ALLOWED_HOSTS.append(_site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"
# Over plain HTTP, as on a club's network, browsers ignore this header and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _site.scheme == "https" else None
BEHIND_PROXY: bool = env.bool("GLORYBRICK_BEHIND_PROXY", default=False)
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
# Only a trusted proxy can say that a request was secure. Without one, the redirect would never end.
if BEHIND_PROXY and _site.scheme == "https":
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST, SECURE_REDIRECT_EXEMPT = True, _site.netloc, [r"^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    # HSTS for subdomains, and preloading, would bind a club's other sites. That is not ours to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The site

INSTALLED_APPS = [
    "glorybrick",
    "tablegames",
    "campaign",
    "battles",
    "factions",
    "ledger",
    "glorybrick.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "glorybrick.compression.CompressText",
    "glorybrick.limits.RequestLimits",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "glorybrick.offline.copies.MarkCopies",
    "django.contrib.messages.middleware.MessageMiddleware",
    "ledger.access.guests.GuestAccessMiddleware",
    "glorybrick.offline.receipts.GiveReceipts",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "glorybrick.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has the templates inside the package; a checkout has them beside it.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False  # no other site loads them, so the header is only bytes

LANGUAGE_CODE = "en-gb"
USE_I18N = False
try:
    TIME_ZONE = ZoneInfo(os.environ.get("GLORYBRICK_TIME_ZONE") or tzlocal.get_localzone_name() or "UTC").key
except (LookupError, ValueError, OSError) as error:
    if os.environ.get("GLORYBRICK_TIME_ZONE"):
        raise ImproperlyConfigured("GLORYBRICK_TIME_ZONE must name a zone, such as Europe/London.") from error
    TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A 4xx answer, such as a refused move, says what is wrong itself.
    "loggers": {
        "django": {"level": "WARNING"},
        "axes": {"level": "ERROR"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

# The database

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db("DATABASE_URL")
    if os.environ.get("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "glorybrick.sqlite3")}
}
if DATABASES["default"].get("ENGINE") == "django.db.backends.sqlite3":
    # SQLite ignores select_for_update, so every transaction takes the write lock as it begins.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # An evening's play has more kinds of query than the 128 that sqlite3 keeps compiled by default.
        "cached_statements": 512,
        "init_command": "PRAGMA journal_mode=WAL;",
    }
elif DATABASES["default"].get("ENGINE") != "django.db.backends.postgresql":
    raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
else:
    # A server that hangs should fail /healthz, not hold it for minutes.
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES["default"].update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Accounts

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"glorybrick.accounts.passwords.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "/"
# Clubs meet every few weeks, and nobody should have to sign in at each meeting.
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())

# A whole club shares one address, so a lockout is for one name at one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_CLIENT_IP_CALLABLE = "ledger.access.throttle.client_address"
AXES_LOCKOUT_CALLABLE = "glorybrick.accounts.lockout.locked_out"

OPEN_SIGN_UP: bool = env.bool("GLORYBRICK_OPEN_SIGN_UP", default=False)
PASSWORD_RESET_TIMEOUT = int(timedelta(days=1).total_seconds())

# Email

EMAIL_HOST = os.environ.get("GLORYBRICK_EMAIL_HOST", "")
SENDS_EMAIL = bool(EMAIL_HOST)
_ports, _security = (
    {"starttls": 587, "tls": 465, "none": 25},
    os.environ.get("GLORYBRICK_EMAIL_SECURITY") or "starttls",
)
if _security not in _ports:
    raise ImproperlyConfigured(f"GLORYBRICK_EMAIL_SECURITY must be starttls, tls or none, not {_security}.")
_port = os.environ.get("GLORYBRICK_EMAIL_PORT") or str(_ports[_security])
if not (_port.isdecimal() and 0 < int(_port) < 65536):
    raise ImproperlyConfigured(f"GLORYBRICK_EMAIL_PORT must be a port's number, such as 587, not {_port}.")
EMAIL_PORT = int(_port)
EMAIL_USE_TLS, EMAIL_USE_SSL = _security == "starttls", _security == "tls"
EMAIL_HOST_USER = os.environ.get("GLORYBRICK_EMAIL_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("GLORYBRICK_EMAIL_PASSWORD", "")
EMAIL_TIMEOUT = 10
EMAIL_BACKEND = "glorybrick.mail.EmailBackend"
if SENDS_EMAIL:
    mail.check_server(EMAIL_HOST, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD)
    _sender = os.environ.get("GLORYBRICK_EMAIL_FROM", "")
    DEFAULT_FROM_EMAIL = mail.sender(_sender, EMAIL_HOST_USER, _site.hostname or "")

# Chat

# Apprise's schemes. The defaults' hosts are fixed, so a GM's address can reach nothing else.
_chat = (os.environ.get("GLORYBRICK_CHAT_SERVICES") or "discord slack tgram gchat").lower()
CHAT_SERVICES = [name.removesuffix("://") for name in _chat.replace(",", " ").split() if name != "none"]

# Limits and safety

BODY_LIMIT = 2 * 1024 * 1024
IMPORT_LIMIT = 150 * 1024 * 1024  # for an export's JSON, which is read whole
ZIP_IMPORT_LIMIT = 5 * 1024**3
# Routes that may be sent more, as {route name: bytes}.
BODY_LIMITS: dict[str, int] = {
    "api-import": ZIP_IMPORT_LIMIT,
    "campaign-import": ZIP_IMPORT_LIMIT + 4096,
    "army-list": BODY_LIMIT + 4096,
    "api-roster-preview": BODY_LIMIT + 4096,
    "api-move-in-preview": BODY_LIMIT + 128 * 1024,
    "api-move-in-sheet": BODY_LIMIT + 128 * 1024,
    # A file, and a grid whose every cell is a part of the body with headers of its own.
    "move-in": 5 * BODY_LIMIT,
    "move-in-here": 5 * BODY_LIMIT,
}
PHOTOS_AT_ONCE_MB = 100
BODY_LIMITS |= dict.fromkeys(
    (
        "story",
        "edit-story",
        "new-post",
        "edit-post",
        "host",
        "layout",
        "camera",
        "arrange-map",
        "api-map-background",
        "api-battle-photos",
        "api-panel-photos",
        "api-layout-photos",
        "picture",
        "api-picture",
    ),
    PHOTOS_AT_ONCE_MB * 1024 * 1024,
)
# Only files may use a route's larger allowance: fields are held in memory, even a stranger's.
DATA_UPLOAD_MAX_MEMORY_SIZE = BODY_LIMIT + 4096
# A result form has a few fields for each unit on the table.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 100_000

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "glorybrick.accounts.tokens.HashedTokens",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["ledger.api.base.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "ledger.api.base.answer_error",
    "COERCE_DECIMAL_TO_STRING": False,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Glorybrick",
    "DESCRIPTION": "A campaign manager for brick wargames.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    # Without this step each field lists its own choices, and two fields of one name cannot clash.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "REDOC_DIST": "SIDECAR",
}

# Background work

REDIS_URL = os.environ.get("REDIS_URL", "")
if REDIS_URL and urlsplit(REDIS_URL).scheme not in ("redis", "rediss"):
    raise ImproperlyConfigured("REDIS_URL must look like redis://localhost:6379/0.")

CELERY_BROKER_URL = REDIS_URL or "memory://"
if urlsplit(REDIS_URL).scheme == "rediss":
    # Celery would otherwise take any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_TASK_IGNORE_RESULT = True
# A dead Redis must not hold up a request: give up at once, and let the sweeper do the work.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "ledger.tasks.sweep", "schedule": 2.0, "options": {"expires": 2}}}
