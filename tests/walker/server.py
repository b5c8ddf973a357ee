"""`nardi serve`, except that finished tables are not analysed, which costs more than a walk."""

import os
import runpy
from pathlib import Path

from support.serving import ServerProcess


def serve(folder):
    paths = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    return ServerProcess(Path(folder) / "nardi.sqlite", module="walker.server", env=env)


if __name__ == "__main__":
    from nardi.web.jobs.analysis_queue import AnalysisQueue

    AnalysisQueue.start = lambda _self: None
    runpy.run_module("nardi", run_name="__main__")
