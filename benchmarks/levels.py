"""Each level's error rate on unforced plays from self-play, judged cubeless by a 3-ply search.

The judge is our own and shares the levels' network, so it flatters the strongest of them.
"""

from collections.abc import Sequence

from benchmarks._positions import in_resumable_parts, unforced_plays
from benchmarks.common import Estimate, parser, table
from nardi import Engine, Moment, load_rules
from nardi.engine.levels import LEVELS

BLUNDER = 0.08
PR_PER_POINT = 500


def main() -> None:
    size = 10 if parser(__doc__).parse_args().quick else 400
    rows = []
    for variant in ("backgammon", "long"):
        moments = unforced_plays(load_rules(variant), size, seed=1)
        judged = list(in_resumable_parts(("levels", variant), moments, 25, _losses))
        for level, losses in zip(LEVELS, zip(*judged, strict=True), strict=True):
            rating = Estimate.of(PR_PER_POINT * loss for loss in losses)
            best, blunders = sum(x < 1e-4 for x in losses), sum(x > BLUNDER for x in losses)
            rows.append(
                [variant, level, f"{rating:.1f}", f"{best / size:.0%}", f"{blunders / size:.0%}"]
            )
    print(f"{size} plays a game. PR is {PR_PER_POINT} times the mean loss.\n")
    print(table(["game", "level", "PR", "best play", f"loses over {BLUNDER}"], rows))


def _losses(moments: Sequence[Moment]) -> list[list[float]]:
    rules = moments[0].rules
    judge = Engine(rules, plies=3, cubeless=True, jobs=None)
    players = [Engine(rules, level, seed=1, cubeless=True) for level in LEVELS]
    losses = []
    for moment in moments:
        choices = [player.rank(moment)[0].play for player in players]
        equities = {entry.play: entry.equity for entry in judge.rank(moment, choices)}
        losses.append([max(equities.values()) - equities[choice] for choice in choices])
    return losses


if __name__ == "__main__":
    main()
