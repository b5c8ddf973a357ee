"""Equity lost on plays from matches between people, and time taken, beside GNU Backgammon."""

import time
from argparse import BooleanOptionalAction
from collections.abc import Sequence
from typing import Any

from benchmarks._gnubg import MONEY, Gnubg, board, context
from benchmarks._judged import play_loss, play_moment
from benchmarks._positions import in_resumable_parts, read_cases
from benchmarks.common import Estimate, parser, table
from nardi import Engine, Moment, Position

PEERS = {"expert": 0, "master": 2}
PART = 67


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument(
        "--sage",
        action=BooleanOptionalAction,
        default=True,
        help="have Open Sage judge the choices that are `shallow`",
    )
    given = flags.parse_args()
    cases = read_cases("backgammon-plays")[: 2 * PART if given.quick else None]
    results = list(in_resumable_parts("plays", cases, PART, _decide))
    rows, kinds = [], []
    for level, plies in PEERS.items():
        choices = [result[level] for result in results]
        ours = [
            1000 * play_loss(c, after, given.sage)
            for c, (after, _, _) in zip(cases, choices, strict=True)
        ]
        theirs = [1000 * case["deep"][case[f"gnubg{plies}"]] for case in cases]
        shallow = sum(a not in c["deep"] for c, (a, _, _) in zip(cases, choices, strict=True))
        rows.append([level, plies, *_compare(ours, theirs), shallow, *_times(choices)])
        for kind in sorted(set(map(_kind, cases))):
            these = [index for index, case in enumerate(cases) if _kind(case) == kind]
            figures = _compare([ours[i] for i in these], [theirs[i] for i in these])
            kinds.append([level, kind, len(these), *figures])
    losses = ["loses", "it loses", "difference"]
    print(
        f"{len(cases):,} plays. Losses are in thousandths of a point, times in ms of processor.\n"
    )
    print(table(["level", "its plies", *losses, "shallow", "time", "its time", "ratio"], rows))
    print(f"\n{table(['level', 'position', 'plays', *losses], kinds)}")


def _decide(cases: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """By level: our choice, our time and the peer's time."""
    results: list[dict[str, Any]] = [{} for _ in cases]
    with Gnubg() as gnubg:
        for level, plies in PEERS.items():
            engine = Engine("backgammon", level, cubeless=True)
            engine.choose(Moment.from_position("backgammon", Position.start(engine.rules), "21"))
            for case, result in zip(cases, results, strict=True):
                moment, started = play_moment(case), time.process_time()
                play = engine.choose(moment)
                result[level] = [str(play.after), time.process_time() - started]
            for case, result in zip(cases, results, strict=True):
                moment, started = play_moment(case), gnubg.seconds
                sides = board(moment.position.mover, moment.position.opponent)
                gnubg.call("findbestmove", sides, MONEY, context(plies), moment.dice[:2])
                result[level].append(gnubg.seconds - started)
    return results


def _compare(ours: Sequence[float], theirs: Sequence[float]) -> list[str]:
    differences = Estimate.of(mine - peers for mine, peers in zip(ours, theirs, strict=True))
    return [f"{Estimate.of(ours):.2f}", f"{Estimate.of(theirs):.2f}", f"{differences:+.2f}"]


def _times(choices: Sequence[Sequence[Any]]) -> list[str]:
    ours, theirs = (sum(choice[i] for choice in choices) / len(choices) for i in (1, 2))
    ratio = ours / theirs
    spread = Estimate.of((mine - ratio * peers) / theirs for _, mine, peers in choices).ci95
    return [f"{1000 * ours:.2f}", f"{1000 * theirs:.2f}", f"{Estimate(ratio, spread):.2f}"]


def _kind(case: dict[str, Any]) -> str:
    moment = play_moment(case)
    position = moment.position
    if not position.has_contact(moment.rules):
        return "race"
    if position.mover[0] or position.opponent[0]:
        return "bear-off against contact"
    return "opening" if min(position.pips) > 140 else "middle game"


if __name__ == "__main__":
    main()
