"""Tests name what they need from outside. `lacking` says what happens when it is missing."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from support.needs import lacking

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def empty_data_dir(tmp_path_factory):
    """A developer's own database and networks are neither read nor changed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NARDI_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


def is_available(name):
    if name == "shared":
        return (SHARED / "cases").is_dir()
    if name == "postgres":
        return bool(os.environ.get("NARDI_TEST_POSTGRES"))
    if name in ("gnubg", "chromium"):
        return bool(shutil.which(name) or shutil.which(name, path="/usr/games"))
    return importlib.util.find_spec(name) is not None


def require(name):
    if not is_available(name):
        lacking(name)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for name in mark.args:
            require(name)


@pytest.fixture(scope="session")
def shared():
    require("shared")
    return SHARED
