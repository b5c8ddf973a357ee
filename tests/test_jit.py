"""Cached machine code is used only while it is whole, and its sources are unchanged."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nardi
from nardi.jit import dependencies

PACKAGE = Path(nardi.__file__).parent


@pytest.fixture
def package(tmp_path):
    """A copy of the package with a kernel that calls one in a distant, nested folder."""
    copy = tmp_path / "nardi"
    (copy / "far" / "away").mkdir(parents=True)
    for file in PACKAGE.glob("*.py*"):
        shutil.copy(file, copy)
    (copy / "numbers_used.py").write_text("STEP = 1\n")
    (copy / "far" / "away" / "callee.py").write_text(
        "from nardi.jit import inner\nfrom nardi.numbers_used import STEP\n"
        "@inner\ndef step(n):\n    return n + STEP\n"
    )
    (copy / "caller.py").write_text(
        "from nardi.far.away import (\n    callee,\n)\nfrom nardi.jit import kernel\n"
        "@kernel\ndef run(n):\n    return callee.step(n)\n"
    )
    return copy


def run_kernel(package):
    """Its answer, and whether it had to be compiled."""
    folder = str(package.parent)
    done = subprocess.run(
        [sys.executable, "-B", "-c", "from nardi.caller import run; print(run(10))"],
        env=os.environ | {"PYTHONPATH": folder, "NARDI_CACHE_DIR": f"{folder}/cache"},
        capture_output=True,
        text=True,
        check=True,
    )
    return int(done.stdout), "Compiling" in done.stderr


def test_a_change_in_anything_that_a_kernel_reaches_compiles_it_again(package):
    assert run_kernel(package) == (11, True)
    assert run_kernel(package) == (11, False)
    (package / "numbers_used.py").write_text("STEP = 2\n")
    assert run_kernel(package) == (12, True)


def test_damaged_machine_code_is_replaced(package):
    run_kernel(package)
    (file,) = (package.parent / "cache" / "kernels").glob("*/*")
    whole = file.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + bytes(64) + whole[middle + 64 :]):
        file.write_bytes(damaged)
        assert run_kernel(package) == (11, True)
    assert run_kernel(package) == (11, False)


def test_kernels_import_only_in_the_way_that_the_cache_follows():
    modules = [path for path in PACKAGE.rglob("*.py") if "\n@kernel" in path.read_text("utf-8")]
    assert len(modules) > 10
    for path in modules:
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for module, source in dependencies(name.removesuffix(".__init__")).items():
            for node in ast.parse(source).body:
                if isinstance(node, ast.Import):
                    assert not any(each.name.startswith("nardi") for each in node.names), module
                if isinstance(node, ast.ImportFrom):
                    assert node.level == 0, module
