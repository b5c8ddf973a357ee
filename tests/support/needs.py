import os

import pytest


def lacking(name):
    """Skip the test and name what it needs. In CI nothing may be missing."""
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"needs {name}, which is not here")
