import os
import shutil

import pytest


def require(*programs):
    """CI must run every test. Elsewhere a missing program skips its tests."""
    if missing := [name for name in programs if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{' and '.join(missing)} must be on PATH.")
