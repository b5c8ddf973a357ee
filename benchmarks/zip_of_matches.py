"""A zip file of 2,000 short matches against one of 200: processor time and peak memory of
`nardi analyse`, and how soon a zip file that unpacks past the limit is refused."""

import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from benchmarks.common import Estimate, parser, table

ROUNDS = 3
ACTIONS = 16


def main():
    quick = parser(__doc__).parse_args().quick
    few = 20 if quick else 200
    with tempfile.TemporaryDirectory() as name:
        # Two more matches in each file stand for the start-up and for what is loaded on first use.
        counts = (2, 2 + few, 2 + 10 * few)
        paths = [Path(name, f"{count}.zip") for count in counts]
        # A child's peak memory is at least its parent's, so this process must stay small.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.starmap(write_matches, zip(paths, counts, strict=True))
            pool.apply(write_too_much, [too_large := Path(name, "large.zip")])
        ratios = []
        for _ in range(1 if quick else ROUNDS):
            (start, _), (short, small), (long, large) = map(analyse, paths, counts)
            ratios.append(((long - start) / (short - start), large / small))
        refusal, refusal_memory = analyse(too_large, 1, status=2)
    time, memory = (Estimate.of(column) for column in zip(*ratios, strict=True))
    rows = [(few, f"{short - start:.1f}", small), (10 * few, f"{long - start:.1f}", large)]
    rows.append(("ratio", f"{time:.1f}", f"{memory:.2f}"))
    print(table(("matches", "seconds, less start-up", "peak MB"), rows))
    print(f"\nPast the limit: refused in {refusal:.1f} s with start-up, and {refusal_memory} MB.")


def write_matches(path, count):
    from nardi import Forfeit, Match, write_match

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for seed in range(count):
            match, chance = Match("backgammon", 1, seed=seed), random.Random(seed)
            for _ in range(ACTIONS):
                match.apply(chance.choice(match.legal_actions))
            match.apply(Forfeit(0))
            archive.writestr(f"{seed}.mat", write_match(match, ".mat"))


def write_too_much(path):
    from nardi.formats.archives import MAX_UNPACKED
    from nardi.formats.matches import MAX_BYTES

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(MAX_UNPACKED // MAX_BYTES + 1):
            archive.writestr(f"{number}.mat", b" " * MAX_BYTES)


def analyse(path, answers, status=0):
    command = [sys.executable, "-c", "from nardi.cli.main import main; main()", "analyse", path]
    command += ["--level", "expert", "--no-recheck", "--jobs", "1", "--json"]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert sum(1 for _ in child.stdout) == answers, "a match is missing from the analysis"
    _, code, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(code) == status, "the analysis ended wrongly"
    return usage.ru_utime + usage.ru_stime, round(usage.ru_maxrss / 1024)


if __name__ == "__main__":
    main()
