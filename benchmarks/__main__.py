"""Run every benchmark, or those that are named, each in a process of its own."""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.common import ROOT, parser

NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[!_]*.py")
    if '__name__ == "__main__"' in path.read_text(encoding="utf-8")
)


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    given = flags.parse_args()
    if unknown := set(given.names) - set(NAMES):
        flags.error(f"no benchmark is called {', '.join(sorted(unknown))}")
    failed = []
    for name in given.names or NAMES:
        print(f"\n## {name}\n", flush=True)
        started = time.monotonic()
        command = [sys.executable, "-m", f"benchmarks.{name}", *["--quick"] * given.quick]
        if subprocess.run(command, cwd=ROOT, check=False).returncode:
            failed.append(name)
        print(f"\n({time.monotonic() - started:.0f} s)", flush=True)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
