"""`nardi serve`, except that finished tables are not analysed, which costs more than a walk."""

from pathlib import Path

from support import seeded_dice


def serve(folder):
    return seeded_dice.serve(Path(folder) / "nardi.sqlite", module="walker.server")


if __name__ == "__main__":
    from nardi.web.jobs.analysis_queue import AnalysisQueue

    AnalysisQueue.start = lambda _self: None
    seeded_dice.run_nardi()
