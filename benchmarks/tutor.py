"""How many errors get an idea from the tutor, how often each idea leads, and what that costs.

The errors are those of the real matches, and of weak self-play in other games, at `master`. Finding
them takes minutes, so they are kept under .benchmarks/. They are explained afresh on each run.
"""

import random
import time
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.common import SHARED, Estimate, parser, remembered, table
from nardi import (
    Chances,
    Choice,
    CubeAdvice,
    DecisionReview,
    Engine,
    Match,
    board_text,
    nardi_id,
    read_match,
    read_moment,
    review_match,
)
from nardi.analysis.review.decisions import with_reasons
from nardi.game.state.moment import action_from_dict

ERROR = 0.04
WEAK_GAMES = {"long": 24, "plakoto": 8, "fevga": 8}
SAMPLE = 40


def main():
    flags = parser(__doc__)
    flags.add_argument("--sample", type=Path, metavar="FOLDER", help="write 40 of each to read")
    flags.add_argument("--seed", type=int, default=1, help="picks the sample")
    flags.add_argument("variants", nargs="*", default=["backgammon", *WEAK_GAMES])
    given = flags.parse_args()
    files = sorted(p for p in (SHARED / "matches").iterdir() if p.suffix in (".txt", ".mat"))
    sources = {
        "backgammon": {path.name: partial(read_match, path) for path in files},
        **{
            game: {seed: partial(weak_game, game, seed) for seed in range(count)}
            for game, count in WEAK_GAMES.items()
        },
    }
    rows = []
    for game in given.variants:
        matches = sources[game]
        names = list(matches)[: 2 if given.quick else None]
        found = [remembered(("tutor", game, n), partial(errors_in, matches[n])) for n in names]
        engine, started = Engine(game, "expert"), time.process_time()
        errors = [with_reasons(engine, restored(e)) for each in found for e in each["errors"]]
        cost = (time.process_time() - started) / sum(each["seconds"] for each in found)
        lacking = Estimate.of(100 * (not error.ideas) for error in errors)
        leading = Counter(error.ideas[0] for error in errors if error.ideas)
        idea = leading.most_common(1)[0][0]
        share = Estimate.of(100 * (error.ideas[:1] == (idea,)) for error in errors)
        figures = f"{lacking:.1f}", f"{idea}, {share:.1f}", len(leading), f"{100 * cost:.1f}"
        rows.append((game, len(errors), *figures))
        if given.sample:
            sample = random.Random(given.seed).sample(errors, min(SAMPLE, len(errors)))
            text = "\n\n".join(shown(n, error) for n, error in enumerate(sample, 1))
            given.sample.mkdir(parents=True, exist_ok=True)
            (given.sample / f"explanations-{game}.txt").write_text(text + "\n", encoding="utf-8")
    heading = "% without an idea (wanted: 5)", "% led by (wanted: 40)", "ideas that lead"
    print(table(("game", "errors", *heading, "% of the review's time"), rows))


def weak_game(variant, seed):
    match = Match(variant, seed=seed)
    engine = Engine(variant, ("casual", "beginner")[seed % 2], seed=seed)
    while not match.game.is_over:
        match.apply(engine.choose(match))
    return match


def errors_in(source):
    match, started = source(), time.process_time()
    decisions = [move.decision for move in review_match(match, recheck=False).flagged]
    return {
        "seconds": time.process_time() - started,
        "errors": [stored(each) for each in decisions if each.loss >= ERROR],
    }


def stored(decision):
    cube = decision.cube
    return {
        "id": nardi_id(decision.moment),
        "kind": decision.kind,
        "choices": [
            (each.action.to_dict(), each.equity, each.chances.by_result)
            for each in (decision.best, decision.played)
        ],
        "cube": cube and (cube.no_double, cube.double_take, cube.chances.by_result),
        "beaver": cube and cube.double_beaver,
    }


def restored(error):
    moment, advice = read_moment(error["id"]), None
    best, played = (
        Choice(action_from_dict(action, moment.rules), equity, Chances(tuple(chances)))
        for action, equity, chances in error["choices"]
    )
    if cube := error["cube"]:
        advice = CubeAdvice(*cube[:2], Chances(tuple(cube[2])), 2, error["beaver"])
    return DecisionReview(moment, error["kind"], played, (best, played), True, 2, cube=advice)


def shown(number, error):
    played, best = error.text(error.played), error.text(error.best)
    return "\n".join(
        [
            f"## {number}. {error.moment.position}   {nardi_id(error.moment)}",
            board_text(error.moment, viewer=error.player),
            f"Played: {error.dice} {played}   Better: {best}   Loss: {error.loss:.3f}",
            f"Ideas: {', '.join(error.ideas) or 'none'}",
            *(f"- {reason}" for reason in error.reasons),
        ]
    )


if __name__ == "__main__":
    main()
