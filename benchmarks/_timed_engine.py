"""Times one version's engine, through the API that every release has.

Each line of input is a game, a level and some decisions; each of output is their processor time.
"""

import json
import sys
import time

import nardi


def main() -> None:
    for line in sys.stdin:
        variant, level, cubeless, cases = json.loads(line)
        engine = nardi.Engine(variant, level, cubeless=cubeless)
        moments = [nardi.Moment.from_position(variant, *case) for case in cases]
        started = time.process_time()
        for moment in moments:
            engine.choose(moment)
        print(time.process_time() - started, flush=True)


if __name__ == "__main__":
    main()
