"""What becomes of a test that needs something missing, in a clone without ../shared."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
EXAMPLES = """
import pytest

def test_shared_fixture(shared): pass

@pytest.mark.needs("shared")
def test_shared_mark(): pass

@pytest.mark.parametrize("name", [
    pytest.param(name, marks=pytest.mark.needs(name))
    for name in ("absent_peer", "chromium", "postgres")
])
def test_installable(name): pass
"""


@pytest.mark.parametrize(("ci", "outcome"), [("true", "2 skipped, 3 errors"), ("", "5 skipped")])
def test_in_ci_only_the_shared_files_may_be_missing(ci, outcome, tmp_path):
    tests = tmp_path / "clone" / "tests"
    (tests / "support").mkdir(parents=True)
    for name in ("conftest.py", "support/needs.py"):
        shutil.copy(TESTS / name, tests / name)
    (tests / "test_examples.py").write_text(EXAMPLES, encoding="utf-8")
    missing = {"PATH": "", "NARDI_TEST_POSTGRES": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    printed = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-rs", "-o", "markers=needs"],
        cwd=tests,
        env={**os.environ, **missing, "CI": ci},
        capture_output=True,
        text=True,
    ).stdout
    assert printed.splitlines()[-1].startswith(outcome + " in "), printed
    for name in ("shared", "absent_peer", "chromium", "postgres"):
        assert f"needs {name}, which is not here" in printed
