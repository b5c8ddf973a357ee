"""What is public is kept for good, so any change to it must be made here too, on purpose."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import nardi

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "python-api.md"
README = Path(__file__).parents[1] / "README.md"
PUBLIC = """
    Accept Action AmbiguousPlayError Beaver BookPlay Chances Choice Cube CubeAdvice CubeStudy
    Decision DecisionReview Decline Dice DiceError Double DoublingWindow Due Ending Engine
    Evaluation Evaluations FileError Forfeit Game GameBatch GameReview GammonValues Idea
    IllegalActionError IllegalPlay IllegalPlayError KeyReply Label Match MatchReview Message
    Moment MoveReview NameDouble NardiError NotationError OpeningBook Pass Phase Play PlayerReview
    Position PositionError RaceCounts RankedDouble RankedPlay RankedRoll Rating Resign Result Roll
    RolledCube RolledPlay Rollout Rules RulesError ScriptedDice SeededDice SetUp Step Take
    TakePoint Why board_png board_svg board_text count_race cube_by_score explain gnubg_id
    load_rules match_equity_table nardi_id ogid opening_book rank_rolls read_match read_matches
    read_moment review_match rollout_cube rollout_plays study_cube variant_ids write_match xgid
"""


def test_the_public_names_are_exactly_these_and_all_exist():
    assert sorted(nardi.__all__) == PUBLIC.split()
    assert all(getattr(nardi, name) for name in nardi.__all__)
    assert not hasattr(nardi, "Nonsense")


@pytest.mark.needs("pettingzoo")
def test_the_environment_is_public_where_pettingzoo_is_installed():
    assert len(nardi.make_env("long").possible_agents) == 2


def test_the_reference_has_every_public_name():
    assert set(dir(nardi)) - set(re.findall(r"\w+", PAGE.read_text("utf-8"))) == set()


@pytest.mark.parametrize(("page", "fewest"), [(PAGE, 41), (README, 3)], ids=["reference", "readme"])
def test_the_examples_run(page, fewest):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted >= fewest) == (0, True)


def test_importing_the_package_and_reading_rules_import_nothing_heavy():
    script = (
        "import sys, nardi; nardi.explain(nardi.load_rules('long')); "
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
