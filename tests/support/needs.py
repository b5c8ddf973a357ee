import os

import pytest


def lacking(name):
    """Skip the test and name what it needs, or fail it if CI should have installed that.

    `../shared` holds other people's files, which CI cannot install, so it may always be missing.
    """
    stop = pytest.fail if os.environ.get("CI") and name != "shared" else pytest.skip
    stop(f"needs {name}, which is not here")
