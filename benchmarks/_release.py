"""Another version of Nardi, to measure beside this one."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

from benchmarks.common import ROOT


def source_of(release: str, folder: Path) -> Path:
    """The folder that holds the `nardi` package of a checkout, a wheel or a git ref."""
    path, unpacked = Path(release), folder / "release"
    if not path.is_dir():
        archive = path if path.is_file() else io.BytesIO(_git_archive(release))
        with zipfile.ZipFile(archive) as files:
            files.extractall(unpacked)
        path = unpacked
    for source in (path / "src", path):
        if (source / "nardi" / "__init__.py").exists():
            return source.resolve()
    sys.exit(f"There is no nardi package in {release}.")


def _git_archive(ref: str) -> bytes:
    command = ["git", "-C", ROOT, "archive", "--format=zip", "--end-of-options", ref, "src"]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"{ref} is not a folder, a wheel or a git ref.")
    return done.stdout
