"""Long nardi: equity lost by `master` and by LongNardi with look-ahead, judged by our rollouts.

The positions are unforced plays with contact, from self-play. One seed picks the best of the
plausible plays and another measures each loss against it, so that noise adds nothing to the mean.
The judge is our own, and it picks the best play only as surely as its games allow.
"""

import os
import shlex
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks._positions import in_resumable_parts, unforced_plays
from benchmarks.common import Estimate, parser, table
from nardi import Engine, Moment, Play, Position, load_rules
from nardi.arena.line_process import Program
from nardi.engine.rollout import Rollout, candidates, rollout_plays
from nardi.parallel import open_executor

RULES = load_rules("long", first_turn="doubles")
PEER = "LongNardi, look-ahead"


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--positions", type=int, default=500)
    flags.add_argument("--games", type=int, default=72, help="for each play and seed")
    flags.add_argument("--truncate", type=int, default=12, help="rolls a game; 0 is to the end")
    flags.add_argument(
        "--longnardi",
        default=os.environ.get("NARDI_LONGNARDI"),
        metavar="COMMAND",
        help="LongNardi as a cmd: player, less its last word (default: $NARDI_LONGNARDI)",
    )
    given = flags.parse_args()
    moments = unforced_plays(RULES, 6 if given.quick else given.positions, 2, contact_only=True)
    settings = Rollout(given.games, truncate=given.truncate or None, seed=1)
    work = partial(_judge_part, settings, given.longnardi)
    results = list(in_resumable_parts((settings, given.longnardi), moments, 20, work))
    rows = []
    for name in results[0]:
        loss, seconds = (Estimate.of(1000 * result[name][i] for result in results) for i in (0, 1))
        gap = Estimate.of(1000 * (result[name][0] - result["master"][0]) for result in results)
        rows.append([name, f"{loss:.2f}", f"{gap:+.2f}" * (name != "master"), f"{seconds:.1f}"])
    length = f"truncated after {given.truncate} rolls" if given.truncate else "played to the end"
    print(f"{len(moments)} positions; {given.games} games a play and seed, {length},")
    print("with variance reduction and no look-ahead. Losses are in thousandths of a point.\n")
    print(table(["player", "loses", "more than master", "ms of processor"], rows))
    if not given.longnardi:
        print("LongNardi was not judged: give --longnardi, or set NARDI_LONGNARDI.")


def _judge_part(settings: Rollout, peer: str | None, moments: Sequence[Moment]) -> list[Any]:
    """For each position, by player: the loss and the time."""
    choices = {level: _ours(level, moments) for level in ("master", "expert")}
    if peer:
        choices[PEER] = _peers(peer, moments)
    chosen = [[made[i][0] for made in choices.values()] for i in range(len(moments))]
    with open_executor() as pool:
        losses = list(pool.map(partial(_losses, settings), zip(moments, chosen, strict=True)))
    return [
        {name: (loss, choices[name][i][1]) for name, loss in zip(choices, row, strict=True)}
        for i, row in enumerate(losses)
    ]


def _ours(level: str, moments: Sequence[Moment]) -> list[tuple[Any, float]]:
    engine, choices = Engine(RULES, level), []
    for moment in moments:
        started = time.process_time()
        choices.append((engine.choose(moment), time.process_time() - started))
    return choices


def _peers(command: str, moments: Sequence[Moment]) -> list[tuple[Play, float]]:
    """Its processor time is known once it has ended, so each play gets an even share."""
    started = sum(os.times()[2:4])
    with closing(Program(PEER, [*shlex.split(command), "lookahead"])) as program:
        answers = [program.ask(f"{m.position}\t{m.dice[0]}-{m.dice[-1]}") for m in moments]
    seconds = (sum(os.times()[2:4]) - started) / len(moments)
    return [(Play((), Position.parse(answer, RULES)), seconds) for answer in answers]


def _losses(settings: Rollout, question: tuple[Moment, list[Play]]) -> list[float]:
    moment, chosen = question
    engine = Engine(RULES)
    plausible = list(dict.fromkeys(candidates(engine, moment) + chosen))
    best = rollout_plays(engine, moment, plausible, settings)[0].play
    measured = list(dict.fromkeys([best, *chosen]))
    if len(measured) == 1:
        return [0.0] * len(chosen)
    again = rollout_plays(engine, moment, measured, replace(settings, seed=settings.seed + 1))
    equities = {entry.play: entry.equity for entry in again}
    return [equities[best] - equities[play] for play in chosen]


if __name__ == "__main__":
    main()
