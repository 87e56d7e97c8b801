"""docs/operators/settings.md lists what an operator can set."""

import secrets
from importlib.metadata import version

import environ

from unoserver import environment, providers

# Only the admin's sessions depend on it, so one-off commands can do with a random one.
SECRET_KEY = environment.text("UNO_SECRET_KEY") or secrets.token_urlsafe(50)
SESSION_ENGINE = "unoserver.sessions"
# `web` and `worker` refuse to start without it.
UNO_SIGNING_KEY = environment.key("UNO_SIGNING_KEY")
UNO_PUBLIC_URL = environment.origin("UNO_PUBLIC_URL")
ALLOWED_HOSTS = environment.hosts("UNO_ALLOWED_HOSTS", UNO_PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [UNO_PUBLIC_URL] if UNO_PUBLIC_URL else []

UNO_RATE_LIMITS = environment.word("UNO_RATE_LIMITS", "on", "off") == "on"
# `web` makes it loopback, if it is unset and nothing else can connect.
UNO_TRUSTED_PROXIES = environment.networks("UNO_TRUSTED_PROXIES")
UNO_METRICS_TOKEN = environment.text("UNO_METRICS_TOKEN")

# A cookie that is set over HTTPS is Secure in any case. With no public URL, `serve` turns this off.
_secure = ("off", "on") if UNO_PUBLIC_URL.startswith("http:") else ("on", "off")
SESSION_COOKIE_SECURE = environment.word("UNO_SECURE_COOKIES", *_secure) == "on"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE

_origins = environment.text("UNO_CORS_ORIGINS").lower().replace(",", " ").split()
CORS_ALLOWED_ORIGINS = [origin.rstrip("/") for origin in _origins]
CORS_ALLOW_ALL_ORIGINS = _origins == ["*"]
CORS_URLS_REGEX = "^/api/"
CORS_ALLOW_HEADERS = [
    "authorization",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "x-request-id",
]
CORS_EXPOSE_HEADERS = ["Date", "ETag", "Retry-After", "X-Ignored-Parameters", "X-Request-Id"]

UNO_BOT_PATIENCE_SECONDS = environment.number("UNO_BOT_PATIENCE_SECONDS", 10, 0, 86400)
UNO_KEEP_BACKUPS = environment.number("UNO_KEEP_BACKUPS", 3, 0, 14)
UNO_OUTAGE_SECONDS = environment.number("UNO_OUTAGE_SECONDS", 10, 5, 86400)
UNO_PRUNE_GUESTS_DAYS = environment.number("UNO_PRUNE_GUESTS_DAYS", 0, 0, 3650)
UNO_VACATION_DAYS = environment.number("UNO_VACATION_DAYS", 30, 0, 365)
UNO_WEB_THREADS = environment.number("UNO_WEB_THREADS", 8, 1, 1000)
UNO_WORKER_THREADS = environment.number("UNO_WORKER_THREADS", 4, 1, 1000)

DATABASE_URL = environment.url(
    "DATABASE_URL", "postgresql", "postgres", default="postgresql:///uno"
)
# Set when DATABASE_URL leads to a pooler, through which LISTEN and prepared statements fail.
UNO_LISTEN_DATABASE_URL = environment.url(
    "UNO_LISTEN_DATABASE_URL", "postgresql", "postgres", default=DATABASE_URL
)
_database = environ.Env.db_url_config(DATABASE_URL)
DATABASES = {
    "default": {
        **_database,
        "ENGINE": "unoserver.database",
        # The threads are few and fixed, so each keeps a connection and no pool is needed.
        "CONN_MAX_AGE": None,
        # False behind a pooler, where a session keeps neither statements nor settings.
        "DIRECT": UNO_LISTEN_DATABASE_URL == DATABASE_URL,
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": {
            "connect_timeout": 3,
            "tcp_user_timeout": 5000,
            # So that the health check finds a connection that was dropped in silence.
            "keepalives_idle": 10,
            **_database.get("OPTIONS", {}),
        },
    }
}
# With none, tasks are queued in the database above.
CELERY_BROKER_URL = environment.url("CELERY_BROKER_URL", "redis", "rediss", "pgmq")

UNO_WEBHOOK_NETWORKS = environment.networks("UNO_WEBHOOK_NETWORKS")
UNO_VAPID_KEY = environment.key("UNO_VAPID_KEY")
UNO_FCM_CREDENTIALS = environment.file("UNO_FCM_CREDENTIALS")
UNO_FCM_URL = environment.url("UNO_FCM_URL", "https", "http", default="https://fcm.googleapis.com")
UNO_APNS_KEY_FILE = environment.file(
    "UNO_APNS_KEY_FILE", needs=("UNO_APNS_KEY_ID", "UNO_APNS_TEAM_ID", "UNO_APNS_TOPIC")
)
UNO_APNS_KEY_ID = environment.text("UNO_APNS_KEY_ID")
UNO_APNS_TEAM_ID = environment.text("UNO_APNS_TEAM_ID")
UNO_APNS_TOPIC = environment.text("UNO_APNS_TOPIC")
UNO_APNS_URL = environment.url(
    "UNO_APNS_URL", "https", "http", default="https://api.push.apple.com"
)

UNO_APP_NAME = " ".join(environment.text("UNO_APP_NAME", "UNO").split())
UNO_REFUSED_WORDS = environment.lines("UNO_REFUSED_WORDS_FILE")
UNO_OIDC_PROVIDERS = providers.read("UNO_OIDC_PROVIDERS", environment.text("UNO_OIDC_PROVIDERS"))
UNO_APPLE_KEY_FILE = environment.file(
    "UNO_APPLE_KEY_FILE", needs=("UNO_APPLE_KEY_ID", "UNO_APPLE_TEAM_ID", "UNO_OIDC_PROVIDERS")
)
UNO_APPLE_KEY_ID = environment.text("UNO_APPLE_KEY_ID")
UNO_APPLE_TEAM_ID = environment.text("UNO_APPLE_TEAM_ID")

# For the admin's users.
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]

EMAIL_URL = environment.text("EMAIL_URL")
globals().update(environment.smtp("EMAIL_URL"))
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = environment.sender("UNO_EMAIL_FROM", UNO_APP_NAME, UNO_PUBLIC_URL)

INSTALLED_APPS = [
    # First, so that their `createsuperuser` and their admin templates are the ones used.
    "players",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    "unoserver",
    "games.tournaments",
]
MIDDLEWARE = [
    "unoserver.serving.middleware.logged",
    "unoserver.serving.middleware.public_address",
    *(["corsheaders.middleware.CorsMiddleware"] if CORS_ALLOWED_ORIGINS else []),
    "unoserver.serving.middleware.api_or_pages",
]
# These look for middleware by name. `api_or_pages` runs all of it, for pages only.
SILENCED_SYSTEM_CHECKS = [
    *("admin.E408", "admin.E409", "admin.E410"),
    *("security.W001", "security.W002", "security.W003"),
]

# By name, since this package imports no app. `unoserver/features.py` says what each may have.
FEATURES = [
    "players",
    "games.blocks",
    "games.store",
    "games.notifications",
    "games.play",
    "games.results",
    "games.social",
    "games.lobby",
    "games.evidence",
    "games.tournaments",
    "games.moderation",
    "games.home",
]
HEARTBEAT = "games.play.due.uptime:keep_beating"
# A worker has this many threads more than games need, and pushes may use no others.
PUSH_THREADS = 8
# The same for mail: one for digests, and the rest for codes, which never wait behind them.
MAIL_THREADS = 3
# A worker's processes: the queues of each, its threads, and how far it gives way to the others.
WORKER_PROCESSES = [
    (["people", "pushes", "mail"], UNO_WORKER_THREADS + PUSH_THREADS + MAIL_THREADS, 0),
    (["games"], UNO_WORKER_THREADS, 10),
    (["bots"], 1, 19),
]

ROOT_URLCONF = "unoserver.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
# Files are served from the installed packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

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

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["unoserver.rest.answers.CompactJson"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "unoserver.rest.answers.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "unoserver.rest.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "uno-game-server",
    "DESCRIPTION": "Play UNO, one move to a request. Start by "
    "[signing up](/docs#/players/createPlayer), then [make a game](/docs#/games/createGame) and "
    "[a move](/docs#/play/makeMove). On `/docs`, the token and the game's id are filled in as you "
    "go, and a new name, password or entropy is made up as an example is sent.",
    "VERSION": version("uno-game-server"),
    "OAS_VERSION": "3.0.3",
    "LICENSE": {"name": "MIT"},
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SORT_OPERATIONS": False,
    "TAGS": [
        {"name": name}
        for name in ("players", "people", "games", "play", "tournaments", "inbox", "audit")
    ],
    "COMPONENT_SPLIT_PATCH": False,
    # Without the default hook an enum stays inline, where it needs no `oneOf` to allow null.
    "POSTPROCESSING_HOOKS": [
        "unoserver.rest.schema.describe_strict_bodies",
        "unoserver.rest.schema.add_examples",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {
        "deepLinking": True,
        "validatorUrl": None,
        "tryItOutEnabled": True,
        "syntaxHighlight": {"theme": "tomorrow-night"},
    },
}

_log_level = environment.word("UNO_LOG_LEVEL", "warning", "debug", "info", "error")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "unoserver.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": _log_level.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # A refused move is ordinary play, not a warning.
        "django.request": {"level": "ERROR"},
        "celery.app.trace": {"level": "WARNING"},
        # These log URLs and headers, which hold devices' tokens.
        **{name: {"level": "WARNING"} for name in ("httpx", "httpcore", "hpack")},
    },
}

environment.refuse_near_misses()
