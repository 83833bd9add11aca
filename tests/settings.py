"""The site's own settings, with a data folder that is thrown away and passwords that hash at once."""

import atexit
import os
import shutil
import tempfile

os.environ["PENDRAGON_HOME"] = tempfile.mkdtemp(prefix="pendragon-tests-")
atexit.register(shutil.rmtree, os.environ["PENDRAGON_HOME"], ignore_errors=True)

from pendragon_site.settings import *  # noqa: E402, F403
from pendragon_site.settings import DATABASES, HOST_NAMES, PENDRAGON_HOME  # noqa: E402

HOST_NAMES.append("testserver")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use, so that several threads can share it.
    DATABASES["default"]["TEST"] = {"NAME": PENDRAGON_HOME / "tests.sqlite3"}
# Redis is for the real servers of tests/server. Its client may hang when a test's event loop is closed under it.
SEVERAL_PROCESSES = False
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
