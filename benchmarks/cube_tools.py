"""Our take points, gammon values and race counts beside those of GNU Backgammon.

It is asked twice: with its own match equity table, and with ours, which tests the formulas alone.
"""

import random
import re
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks._gnubg import Gnubg
from benchmarks.common import parser, table
from nardi import (
    Cube,
    Engine,
    Moment,
    Position,
    count_race,
    gnubg_id,
    load_rules,
    match_equity_table,
    study_cube,
)

LENGTH = 7
RACE = "6:3 5:3 4:3 3:2 2:2 1 / 6:3 5:3 4:3 3:2 2:2"  # neither side can lose a gammon
WANTED = {"take point": 0.01, "gammon value": 0.01, "effective pips": 0.1, "Keith count": 0}


def main():
    quick = parser(__doc__).parse_args().quick
    with Gnubg() as gnubg:
        length = 3 if quick else LENGTH
        found = cube_gaps(gnubg, length) | race_gaps(gnubg, 5 if quick else 200)
        give_it_our_table(gnubg, length)
        found |= {f"{name}, our table": gaps for name, gaps in cube_gaps(gnubg, length).items()}
    rows = []
    for name, gaps in found.items():
        wanted = WANTED[name.partition(",")[0]]
        worst = max(gaps, key=lambda case: abs(gaps[case]))
        within = sum(abs(gap) <= wanted for gap in gaps.values())
        rows.append((name, wanted, f"{within} of {len(gaps)}", f"{gaps[worst]:+.4f}", worst))
    print(table(("ours less its", "wanted within", "within that", "largest", "at"), rows))


def cube_gaps(gnubg, length):
    """Ours less its, by figure and score, with the cube in the middle and owned on 2."""
    engine, gaps = Engine(level="expert"), defaultdict(dict)
    needs = range(1, length + 1)
    for cube in (Cube(), Cube(2, 0)):
        for mover, opponent in ((m, o) for m in needs[cube.value :] for o in needs):
            score = length - mover, length - opponent
            moment = Moment.from_position(
                "backgammon", RACE, cube=cube, match_length=length, score=score
            )
            study, case = study_cube(engine, moment), f"{mover}-away {opponent}-away"
            dead, live, gammon = its_cube_figures(gnubg, moment)
            on = f"cube on {cube.value}"
            gaps[f"take point, dead, {on}"][case] = study.take_point.dead - dead
            gaps[f"take point, live, {on}"][case] = study.take_point.live - live
            gaps[f"gammon value, {on}"][case] = study.gammon_values.mover - gammon
    return gaps


def give_it_our_table(gnubg, length):
    engine, needs = Engine(level="expert"), range(1, length + 1)
    before, after = (match_equity_table(engine, length, later) for later in (False, True))

    def row(chances):
        return f"<row>{''.join(f'<me>{chance:.7f}</me>' for chance in chances)}</row>"

    rows = "".join(row(before[mine, theirs] for theirs in needs) for mine in needs)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "ours.xml")).write_text(
            f"<met><info><name>Nardi</name><description>-</description><length>{length}</length>"
            f'</info><pre-crawford-table type="explicit">{rows}</pre-crawford-table>'
            '<post-crawford-table type="explicit" player="both">'
            f"{row(after[mine, 1] for mine in needs)}</post-crawford-table></met>"
        )
        gnubg.command(f"set matchequitytable {path}")


def its_cube_figures(gnubg, moment):
    """The opponent's dead and live take points, and the mover's gammon value."""
    mover = _set_up(gnubg, moment)
    shown = gnubg.command("show marketwindow 0 0 0 0")
    window = shown.split(f"Player {mover} market window:")[1].split("Player")[0]
    cash_points = [float(x) / 100 for x in re.findall(r"-\s*([\d.]+)%", window)]
    gammon = re.search(rf"^{mover}\s+([\d.]+)", gnubg.command("show gammonvalues"), re.M)[1]
    return 1 - cash_points[0], 1 - cash_points[-1], float(gammon)


def race_gaps(gnubg, count):
    """Ours less its, for the mover in random bear-offs."""
    chance, rules, gaps = random.Random(1), load_rules(), defaultdict(dict)
    for _ in range(count):
        sides = [[0] * 26, [0] * 26]
        for side in sides:
            for _ in range(chance.randint(1, 15)):
                side[chance.randint(1, 6)] += 1
        moment = Moment.from_position(rules, Position.from_counts(*map(tuple, sides), rules))
        counts, mover, case = count_race(moment), _set_up(gnubg, moment), str(moment.position)
        shown = gnubg.command("show onesidedrollout")
        effective = float(re.search(rf"^{mover}\s+([\d.]+)", shown, re.M)[1])
        keith = int(re.search(r"Leader\s+: (\d+)", gnubg.command("show keith"))[1])
        gaps["effective pips"][case] = counts.effective_pips[0] - effective
        gaps["Keith count"][case] = counts.keith[0] - keith
    return gaps


def _set_up(gnubg, moment):
    """Gives the name that it knows the mover by."""
    for player, name in enumerate(("first", "second")):
        gnubg.command(f"set player {player} human")
        gnubg.command(f"set player {player} name {name}")
    gnubg.command(f"set gnubgid {gnubg_id(moment)}")
    return ("first", "second")[gnubg.call("cubeinfo")["move"]]


if __name__ == "__main__":
    main()
