"""The real settings, kept away from the user's data and made quick."""

import atexit
import os
import shutil
import sys
import tempfile

# A process that a test starts keeps the environment it is given.
if "pytest" in sys.modules:
    for name in [name for name in os.environ if name.startswith(("RUMMY_", "EMAIL_URL"))]:
        del os.environ[name]
    folder = tempfile.mkdtemp(prefix="rummy-tests-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.update(RUMMY_DATA_DIR=folder, RUMMY_TIME_ZONE="UTC", RUMMY_DAILY_CHORES="0")
    # Playwright keeps an event loop running in the thread where tests use the ORM.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from rummy_site.settings import *  # noqa: F403
from rummy_site.settings import CACHES, CHANNEL_LAYERS, DATABASES, REDIS_URL, RUMMY_DATA_DIR

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# No test, and no server that a test starts, can post to a real push service.
PUSH_SERVICES = [r"http://127\.0\.0\.1:\d+"]
os.environ["no_proxy"] = f"127.0.0.1,{os.environ.get('no_proxy', '')}"

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and the Daphne process share it.
    DATABASES["default"]["TEST"] = {"NAME": str(RUMMY_DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

if REDIS_URL:
    # Test processes that run side by side must not hear each other.
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = RUMMY_DATA_DIR.name
    CACHES["default"]["KEY_PREFIX"] = RUMMY_DATA_DIR.name
