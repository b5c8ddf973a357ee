"""Times one version's engine, through the API that every release has. `engine_speed` runs it.

Each line of input is a level and some decisions, and each line of output their processor time.
"""

import json
import sys
import time

import nardi


def main() -> None:
    for line in sys.stdin:
        level, cubeless, cases = json.loads(line)
        engine = nardi.Engine("backgammon", level, cubeless=cubeless)
        moments = [nardi.Moment.from_position("backgammon", *case) for case in cases]
        started = time.process_time()
        for moment in moments:
            engine.choose(moment)
        print(time.process_time() - started, flush=True)


if __name__ == "__main__":
    main()
