"""Our analysis of the real matches against GNU Backgammon's at 2 plies: errors, PR and time.

Its verdicts take minutes, and are kept under .benchmarks/. Times are always measured afresh.
"""

import hashlib
import json
import tempfile
import time
from pathlib import Path

from benchmarks._gnubg import MONEY, Gnubg
from benchmarks.common import PROGRESS, SHARED, Estimate, parser, table
from nardi.analysis.review import review_match
from nardi.analysis.review.ratings import Rating
from nardi.formats.matches import match_files, read_match, write_match
from nardi.formats.matches.writing import turns
from nardi.game.moves.play import Play
from nardi.game.state.actions import Double, Pass, Take

# Its usual filter for play. The one that it analyses with is wider, and would flatter us.
SETTINGS = ["set analysis movefilter 2 0 0 8 0.16"]
TIMED = ["capped-1.txt", "galaxy-2.txt", "galaxy-4.txt", "galaxy-5.txt", "resigned-1.txt"]
BLUNDER, ERROR = 0.08, 0.04


def main():
    quick = parser(__doc__).parse_args().quick
    folder = SHARED / "matches"
    names = [p.name for p in match_files(folder) if p.suffix in (".txt", ".mat")]
    matches = {name: read_match(folder / name) for name in (TIMED[:2] if quick else names)}
    with Gnubg() as gnubg:
        for setting in SETTINGS:
            gnubg.command(setting)
        theirs = [verdicts(gnubg, match) for match in matches.values()]
        ours = [our_verdicts(match) for match in matches.values()]
        ratios = [time_ratio(gnubg, matches[name]) for name in TIMED if name in matches]
    pairs = [
        pair
        for mine, its in zip(ours, theirs, strict=True)
        for pair in zip(mine["plays"], its["plays"], strict=True)
    ]
    flagged = [pair for pair in pairs if max(pair) >= BLUNDER]
    agreed = Estimate.of(100 * (min(pair) >= ERROR) for pair in flagged)
    gap = Estimate.of(
        pooled([mine]).pr - pooled([its]).pr
        for mine, its in zip(ours, theirs, strict=True)
        if its["counted"]
    )
    rows = [
        ("matches, plays", f"{len(matches)}, {len(pairs)}", ""),
        (f"of {len(flagged)} blunders by either, % errors by both", f"{agreed:.1f}", "85 or more"),
        ("our pooled PR", f"{pooled(ours).pr:.2f} on {pooled(ours).decisions}", ""),
        ("its pooled PR", f"{pooled(theirs).pr:.2f} on {pooled(theirs).decisions}", "within 1.0"),
        ("our PR less its PR, by match", f"{gap:+.2f}", ""),
        ("our processor time over its", f"{Estimate.of(ratios):.2f}", "0.5 or less"),
    ]
    print(table(("analysis at master, no deeper check", "measured", "wanted"), rows))


def pooled(matches):
    losses = [loss for match in matches for loss in match["counted"]]
    return Rating(len(losses), sum(losses))


def our_verdicts(match):
    decisions = [move.decision for move in review_match(match, recheck=False).moves]
    return {
        "plays": [decision.loss for decision in decisions if decision.kind == "play"],
        "counted": [decision.loss for decision in decisions if decision.counted],
    }


def time_ratio(gnubg, match):
    started = time.process_time()
    review_match(match, recheck=False)
    return (time.process_time() - started) / analyse(gnubg, match)


def analyse(gnubg, match):
    """Have it analyse our export, so that both judge the same thing. Gives the seconds taken."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "match.sgf")).write_text(write_match(match, ".sgf"))
        gnubg.command(f"load match {path}")
    before = gnubg.seconds
    gnubg.command("analyse match")
    return gnubg.seconds - before


def verdicts(gnubg, match):
    key = hashlib.sha256(f"{SETTINGS} {write_match(match, '.sgf')}".encode()).hexdigest()
    path = PROGRESS / f"gnubg-analysis-{key[:16]}.json"
    if not path.exists():
        analyse(gnubg, match)
        PROGRESS.mkdir(exist_ok=True)
        path.write_text(json.dumps(gnubg.call("match", 1, 0, 0, 1)["games"]))
    found = {"plays": [], "counted": []}
    for game, analysed in zip(match.games, json.loads(path.read_text()), strict=True):
        records = [r for r in analysed["game"] if r["action"] in ("move", "double", "take", "drop")]
        made = [turn for turn in turns(game) if turn.action]
        for turn, record in zip(made, records, strict=True):
            if not isinstance(turn.action, Take | Pass):
                analysis = record.get("analysis", {})
                cube = cube_equities(gnubg, turn.moment, analysis)
            count(found, turn.action, analysis, cube)
    return found


def cube_equities(gnubg, moment, analysis):
    """No double and double/take, normalised; None where there was no cube to turn."""
    owner = moment.cube.owner
    is_dead = 0 < moment.match_length <= moment.score[moment.player] + moment.cube.value
    if "nd-cubeful-eq" not in analysis or is_dead or owner not in (None, moment.player):
        return None
    equities = analysis["nd-cubeful-eq"], analysis["dt-cubeful-eq"]
    if not moment.match_length:
        return equities
    stakes = MONEY | {
        "cube": moment.cube.value,
        "cubeowner": -1 if owner is None else owner,
        "move": moment.player,
        "matchto": moment.match_length,
        "score": moment.score,
        "crawford": int(moment.crawford),
    }
    return [gnubg.call("mwc2eq", chance, stakes) for chance in equities]


def count(found, action, analysis, cube):
    """Its errors, on the decisions that eXtreme Gammon's definition of PR counts by its figures."""
    if isinstance(action, Take | Pass):
        taken = cube[1] if cube else 1
        found["counted"].append(max(0, taken - 1 if action == Take() else 1 - taken))
        return
    if cube:
        gain = min(cube[1], 1) - cube[0]
        loss = max(0, -gain if action == Double() else gain)
        is_obvious = action != Double() and not loss and (gain < -0.2 or cube[0] < -0.9)
        if action == Double() or (abs(gain) >= 0.001 and not is_obvious):
            found["counted"].append(loss)
    if isinstance(action, Play):
        scores = [move["score"] for move in analysis.get("moves", ())] or [0]
        found["plays"].append(max(scores[0] - scores[analysis.get("imove", 0)], 0))
        if max(scores) - min(scores) >= 0.0001:
            found["counted"].append(found["plays"][-1])


if __name__ == "__main__":
    main()
