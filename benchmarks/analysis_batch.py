"""Ten times the matches: the processor time and peak memory of `nardi analyse` with all reports."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import Estimate, parser, table
from nardi.engine.engine import Engine
from nardi.formats.matches import write_match
from nardi.game.match import Match

ROUNDS = 3


def main():
    quick = parser(__doc__).parse_args().quick
    few = 3 if quick else 15
    texts = [played_match(seed) for seed in range(few)]
    # One more match in each run stands for the start-up, with all that is loaded on first use.
    batches = [texts[:1] + texts * times for times in (0, 1, 10)]
    rows, ratios = [], []
    for _ in range(1 if quick else ROUNDS):
        (start, _), (short, small), (long, large) = map(run, batches)
        ratios.append(((long - start) / (short - start), large / small))
        rows = [(few, f"{short - start:.1f}", small), (10 * few, f"{long - start:.1f}", large)]
    time, memory = (Estimate.of(column) for column in zip(*ratios, strict=True))
    rows.append(("ratio", f"{time:.1f}", f"{memory:.2f}"))
    print(table(("matches", "seconds, less start-up", "peak MB"), rows))


def played_match(seed):
    match, engine = Match("backgammon", 3, seed=seed), Engine(level="advanced", seed=seed)
    while not match.is_over:
        match.apply(engine.choose(match))
    return write_match(match, ".mat")


def run(texts):
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.mat").write_text(text)
        command = [sys.executable, "-c", "from nardi.cli.main import main; main()", "analyse"]
        command += [folder, "--level", "expert", "--no-recheck", "--jobs", "1", "--json"]
        command += ["--html", f"{folder}/all.html", "--csv", f"{folder}/all.csv"]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, "the analysis failed"
    return usage.ru_utime + usage.ru_stime, round(usage.ru_maxrss / 1024)


if __name__ == "__main__":
    main()
