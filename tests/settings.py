import os

# Whatever this machine's own server uses, the tests must not find it.
for name in [name for name in os.environ if name.startswith("UNO_") and name != "UNO_POSTGRES_BIN"]:
    del os.environ[name]
os.environ.update(
    UNO_DATA_DIR=os.devnull,
    DATABASE_URL="postgresql://%2Fdev%2Fnull/uno",
    CELERY_BROKER_URL="",
    # No test may reach the real services.
    EMAIL_URL="",
    UNO_FCM_URL="http://",
    UNO_APNS_URL="http://",
    UNO_SIGNING_KEY="01" * 32,
)

from unoserver.settings import *  # noqa: E402, F403

# Tests in this process run a task by calling it. The end-to-end tests have a broker and a worker.
CELERY_BROKER_URL = "memory://"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
