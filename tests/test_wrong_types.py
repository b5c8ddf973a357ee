"""An argument of the wrong type gets one of our errors, in one line that names the cause."""

import pytest

import nardi
from nardi import Engine, Game, Match, Moment, Position, Roll, Rollout

RULES = nardi.load_rules()
START = str(Position.start(RULES))


def rolled():
    return Moment.from_position(RULES, START, "31")


def engine():
    return Engine(level="expert")


CALLS = {
    'such as (6, 5) or "6-5", not int': lambda: Roll(65),
    "A die shows 1 to 6": lambda: Roll(([6], 5)),
    "a seed must be a whole number, not list": lambda: Game(seed=[1]),
    "with a roll method, not str": lambda: Game(dice="6-5"),
    "not NoneType": lambda: nardi.ScriptedDice(None),
    "'65' is not an action": lambda: Game().apply(65),
    "players must be two names": lambda: Match(players="Ann"),
    "metadata must be a mapping, not str": lambda: Match(metadata="round 3"),
    "a match is played to": lambda: Match(length="7"),
    "a position must be text, not int": lambda: Position.parse(24, RULES),
    "rules must be Rules, as load_rules returns, not str": lambda: Position.parse(START, "long"),
    "a side is 26 whole numbers": lambda: Position.from_counts("24:15", "24:15", RULES),
    "a Position or its text, not NoneType": lambda: Moment.from_position(RULES, None),
    "the cube must be a Cube": lambda: Moment.from_position(RULES, START, cube=2),
    "a score is two numbers": lambda: Moment.start(RULES, 7, "2-3"),
    "rolls must be two numbers": lambda: Moment.from_position(RULES, START, rolls=3),
    "did you mean score?": lambda: rolled().replace(scores=(1, 2)),
    "a state is one record": lambda: Moment.from_state(RULES, START),
    "a play must be text": lambda: rolled().parse_play(85),
    'numbering must be "own" or "white"': lambda: rolled().parse_play("8/5 6/5", "black"),
    "is not a step": lambda: rolled().next_steps("8/5"),
    "steps must be a list of Step, not int": lambda: rolled().play_from(8),
    "a player is 0 or 1": lambda: rolled().resignations("Ann"),
    "a play's result must be a Position": lambda: rolled().after(nardi.IllegalPlay(START)),
    "must be a Moment, not str": lambda: rolled().after(nardi.SetUp(START)),
    "the other rules must be Rules": lambda: RULES.differences("long"),
    "unknown level": lambda: Engine(level=["expert"]),
    "weights must be the path of a file, not int": lambda: Engine(weights=3),
    "jobs must be a whole number": lambda: Engine(jobs="2"),
    "a Game, a Match or a Moment, not str": lambda: engine().choose(START),
    "plays must be a list": lambda: engine().rank(rolled(), 3),
    "an equity must be a number": lambda: engine().match_chance(rolled(), "0.3"),
    "games must be a whole number, not str": lambda: Rollout(games="36"),
    "engine must be an Engine, not Moment": lambda: nardi.rollout_plays(rolled(), engine()),
    "settings must be a Rollout": lambda: nardi.rollout_cube(engine(), rolled(), 1296),
    "the size of a batch must be": lambda: nardi.GameBatch("long", "8"),
}


@pytest.mark.parametrize("cause", CALLS)
def test_the_error_is_ours_and_names_the_cause(cause):
    with pytest.raises(nardi.NardiError) as raised:
        CALLS[cause]()
    assert cause in str(raised.value)
    assert "\n" not in str(raised.value)


def test_plays_to_roll_out_may_be_given_as_notation():
    settings, moment = Rollout(games=4, truncate=1, seed=1), rolled()
    by_text = nardi.rollout_plays(engine(), moment, ["8/5 6/5", "24/20"], settings)
    plays = [moment.parse_play("8/5 6/5"), moment.parse_play("24/20")]
    assert by_text == nardi.rollout_plays(engine(), moment, plays, settings)
    assert nardi.rollout_plays(engine(), moment, "8/5 6/5", settings) == by_text[:1]
