"""The Python API: its names, signatures, attributes, and the types of what it returns."""

import dataclasses
import enum
import importlib
import inspect
import typing
from collections.abc import Iterator
from functools import cache

import pytest

import nardi
from release.records import DATA, released, shape_changes

EMPTY = inspect.Parameter.empty
POSITIONAL = ("positional_only", "positional_or_keyword")
VARIADIC = ("var_positional", "var_keyword")


def find(path):
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)


@cache
def examples():
    """A value of each type, by its released name. Some types are reached only by value."""
    match = nardi.read_match(DATA / "match.nardi")
    review = nardi.review_match(match, "expert", recheck=False)
    move = review.flagged[0]
    engine, small = nardi.Engine(level="expert"), nardi.Rollout(games=2, seed=1)
    opening = nardi.read_moment("start", dice="3-1")
    play = opening.parse_play("8/5 6/5")
    race = nardi.read_moment("6 5 / 6 5").replace(match_length=5)
    rolled_race = race.after(nardi.Roll((2, 1)))
    matador = nardi.Game("matador")
    for action in nardi.Roll((2, 5)), nardi.Roll((4, 3)), "24/17":
        matador.apply(action)
    errors = [name for name in released("python")["classes"] if name.endswith("Error")]
    answers = ("Accept", "Beaver", "Decline", "Double", "Pass", "Take")
    return {
        **{name: getattr(nardi, name)("the cause") for name in errors},
        **{name: getattr(nardi, name)() for name in answers},
        "Chances": engine.evaluate(race).chances,
        "Choice": move.decision.best,
        "Cube": nardi.Cube(2, 1),
        "CubeAdvice": engine.cube(race),
        "Decision": nardi.Decision.PLAY,
        "DecisionReview": move.decision,
        "Due": opening.due,
        "Ending": match.games[0].result.kind,
        "Engine": engine,
        "Evaluation": engine.evaluate(race),
        "Forfeit": nardi.Forfeit(0),
        "Game": match.games[0],
        "GameBatch": nardi.GameBatch("long", 2, seed=1),
        "GameReview": review.games[0],
        "IllegalPlay": nardi.IllegalPlay(play.after),
        "Label": move.decision.label,
        "Luck": review.games[0].rolls[0],
        "Match": match,
        "MatchReview": review,
        "Message": opening.due.message,
        "Moment": opening,
        "MoveReview": move,
        "NameDouble": nardi.NameDouble(2),
        "Network": engine.network,
        "Phase": move.decision.phase,
        "Play": play,
        "PlayerReview": review.players[0],
        "Position": opening.position,
        "RankedDouble": nardi.Engine("matador", "expert").rank_doubles(matador)[0],
        "RankedPlay": engine.rank(opening)[0],
        "Rating": review.players[0].overall,
        "Resign": nardi.Resign(0),
        "Result": match.games[0].result,
        "Roll": nardi.Roll((3, 1)),
        "RolledCube": nardi.rollout_cube(engine, race, small),
        "RolledPlay": nardi.rollout_plays(engine, rolled_race, settings=small)[0],
        "Rollout": small,
        "Rules": opening.rules,
        "ScriptedDice": nardi.ScriptedDice("3-1"),
        "Section": nardi.explain("long")[0],
        "SeededDice": nardi.SeededDice(1),
        "SetUp": nardi.SetUp(opening),
        "Step": play.steps[0],
        "Turn": opening.turn,
        "Why": nardi.Why.OWN_ROLL,
    }


@cache
def results():
    """What calls return, where that is more than one of the examples above."""
    engine, moment, match = (examples()[name] for name in ("Engine", "Moment", "Match"))
    play, batch = examples()["Play"], nardi.GameBatch("long", 2, seed=1)
    view = {"viewer": 1, "numbering": "white", "mirrored": True}
    return {
        "Engine.choose": engine.choose(moment),
        "Engine.luck": engine.luck(moment),
        "Engine.rank": engine.rank(moment),
        "Game.apply": nardi.Game(moment).apply("8/5 6/5"),
        "Game.history": match.game.history(),
        "GameBatch.action_mask": batch.action_mask(),
        "GameBatch.observe": batch.observe(),
        "GameBatch.position": batch.position(0),
        "GameBatch.step": batch.step(batch.legal_actions[:, 0]),
        "GameBatch.finish_at_random": batch.finish_at_random(),
        "Match.history": match.history(),
        "Moment.next_steps": moment.next_steps(),
        "Moment.play_from": moment.play_from(play.steps),
        "Moment.position_after": moment.position_after(play.steps),
        "Moment.resignations": moment.resignations(0),
        "Moment.why_illegal": moment.why_illegal([(13, 12)]),
        "Rules.differences": moment.rules.differences(nardi.load_rules("long")),
        "SeededDice.roll": nardi.SeededDice(1).roll(),
        "board_png": nardi.board_png(moment, play, 200, **view),
        "board_svg": nardi.board_svg(moment, play, 200, **view),
        "board_text": nardi.board_text(moment, **view),
        "candidates": find("nardi.engine.rollout.candidates")(engine, moment),
        "explain": nardi.explain("long"),
        "review_decision": find("nardi.analysis.review.review_decision")(engine, moment, play),
        "variant_ids": nardi.variant_ids(),
        "write_match": nardi.write_match(match, ".mat"),
    }


def type_names(kind):
    """The released names of a class and its bases. A class may be renamed behind its alias."""
    ours = {type(value): name for name, value in examples().items()}
    known = (base for base in kind.__mro__ if base in ours or "nardi" not in base.__module__)
    return [ours.get(base, base.__name__) for base in known]


def is_a(value, written):
    """Whether a value has a type that is written like "tuple of Play"."""
    outer, _, inner = written.partition(" of ")
    if outer == "ndarray":
        return describe_array(value) == written
    if outer == "iterator":
        fits = isinstance(value, Iterator)
    elif outer == "float":
        fits = isinstance(value, int | float)
    else:
        fits = outer == "anything" or outer in type_names(type(value))
    return fits and (not inner or all(is_a(item, inner) for item in value))


def describe_array(value):
    return hasattr(value, "dtype") and f"ndarray of {value.dtype.name} {value.shape}"


def describe_default(value):
    if isinstance(value, enum.Enum):
        return repr(value.value)
    # The repr of a blank Cube or Turn would change with each field that it gains.
    if dataclasses.is_dataclass(value) and value == type(value)():
        return "<blank>"
    return "<function>" if inspect.isfunction(value) else repr(value)


def parameters(function):
    """Each parameter as its name, its kind and its default."""
    return [
        (p.name, p.kind.name.lower(), "" if p.default is EMPTY else describe_default(p.default))
        for p in inspect.signature(function).parameters.values()
    ]


def read_signature(words):
    """Parameters from their written form, such as ["size", "*", "restart=True"]."""
    kind, found = POSITIONAL[0] if "/" in words else POSITIONAL[1], []
    for word in words:
        name, _, default = word.lstrip("*").partition("=")
        stars = len(word) - len(word.lstrip("*"))
        if name not in ("", "/"):
            found.append((name, VARIADIC[stars - 1] if stars else kind, default))
        kind = "keyword_only" if stars else POSITIONAL[1] if word == "/" else kind
    return found


def signature_changes(words, function):
    """Each way in which a call that the release accepted would now fail or mean another thing."""
    now, changes, kept = parameters(function), [], set()
    kinds = {kind for _, kind, _ in now}
    for place, (name, kind, default) in enumerate(read_signature(words)):
        if kind in VARIADIC:
            changes += [] if kind in kinds else [f"{name} is gone"]
            continue
        if kind == "keyword_only":
            fitting = [p for p in now if p[0] == name and p[1] in (kind, POSITIONAL[1])]
        elif kind == "positional_only":
            fitting = [p for p in now[place : place + 1] if p[1] in POSITIONAL]
        else:
            fitting = [p for p in now[place : place + 1] if p[:2] == (name, kind)]
        if not fitting:
            changes.append(f"{name} is gone or has moved")
        elif default and default != fitting[0][2]:
            changes.append(f"the default of {name} was {default}, and is {fitting[0][2] or 'gone'}")
        kept.update(fitting)
    required = (p for p in now if not p[2] and p[1] not in VARIADIC)
    return changes + [f"{p[0]} is newly required" for p in required if p not in kept]


def traits(value):
    """What programs may do with a value, beyond using its members."""
    is_dataclass = dataclasses.is_dataclass(value)
    found = {
        "dataclass": is_dataclass,
        "frozen": is_dataclass and value.__dataclass_params__.frozen,
        "hashable": type(value).__hash__ is not None,
        "compared by value": type(value).__eq__ is not object.__eq__,
        # Programs unpack a named tuple, so it cannot even gain a field.
        f"tuple of {len(value) if isinstance(value, tuple) else 0}": isinstance(value, tuple),
    }
    return [trait for trait, holds in found.items() if holds]


def classes(having):
    return [name for name, facts in released("python")["classes"].items() if having in facts]


def facts_of(name, key):
    return released("python")["classes"][name][key]


def test_every_released_name_is_still_exported():
    names = set(released("python")["exports"])
    assert names - set(nardi.__all__) == set()
    assert names - set(dir(nardi)) == set()
    assert [name for name in nardi.__all__ if not hasattr(nardi, name)] == []
    assert isinstance(nardi.__version__, str)


def test_exported_classes_are_the_classes_of_the_values_that_programs_get():
    for name in examples().keys() & set(released("python")["exports"]):
        assert isinstance(examples()[name], getattr(nardi, name)), name


@pytest.mark.parametrize("module", released("python")["modules"])
def test_the_modules_that_the_manual_teaches_keep_their_names(module):
    for name, kind in released("python")["modules"][module].items():
        value = find(f"{module}.{name}")
        if kind == "class":
            assert isinstance(examples()[name], value), name
        else:
            assert callable(value) if kind == "function" else is_a(value, kind), name
        if name in released("python")["exports"]:
            assert value is getattr(nardi, name)


@pytest.mark.parametrize("path", released("python")["functions"])
def test_a_function_takes_the_calls_that_it_took(path):
    assert signature_changes(released("python")["functions"][path], find(path)) == []


@pytest.mark.needs("pettingzoo")
def test_the_environment_takes_the_calls_that_it_took_and_keeps_its_spaces():
    assert signature_changes(["variant='backgammon'", "render_mode=None"], nardi.make_env) == []
    env = nardi.make_env("long")
    assert env.possible_agents == ["player_0", "player_1"]
    assert env.action_space("player_0").n == 156
    assert env.observation_space("player_0")["observation"].shape == (66,)
    assert env.observation_space("player_0")["action_mask"].shape == (156,)


@pytest.mark.parametrize("name", classes("constructor"))
def test_a_constructor_takes_the_calls_that_it_took(name):
    assert signature_changes(facts_of(name, "constructor"), type(examples()[name])) == []


@pytest.mark.parametrize("name", classes("methods"))
def test_methods_take_the_calls_that_they_took(name):
    value = examples()[name]
    for method, words in facts_of(name, "methods").items():
        assert signature_changes(words, getattr(value, method)) == [], method


@pytest.mark.parametrize("name", classes("class_methods"))
def test_class_methods_take_the_calls_that_they_took(name):
    kind = type(examples()[name])
    for method, words in facts_of(name, "class_methods").items():
        assert signature_changes(words, getattr(kind, method)) == [], method


@pytest.mark.parametrize("name", classes("attributes"))
def test_fields_and_properties_keep_their_names_and_types(name):
    value, attributes = examples()[name], facts_of(name, "attributes")
    changed = {key: kind for key, kind in attributes.items() if not is_a(getattr(value, key), kind)}
    assert changed == {}


@pytest.mark.parametrize("name", classes("bases"))
def test_a_class_keeps_its_bases_and_its_traits(name):
    value = examples()[name]
    assert set(facts_of(name, "bases")) - set(type_names(type(value))) == set()
    assert set(facts_of(name, "traits")) - set(traits(value)) == set()


@pytest.mark.parametrize("name", classes("members"))
def test_an_enum_keeps_its_members_and_their_values(name):
    now = {key: member.value for key, member in type(examples()[name]).__members__.items()}
    assert facts_of(name, "members").items() - now.items() == set()


@pytest.mark.parametrize("name", classes("to_dict"))
def test_to_dict_keeps_its_keys_and_their_types(name):
    assert shape_changes(facts_of(name, "to_dict"), [examples()[name].to_dict()]) == []


@pytest.mark.parametrize("call", released("python")["results"])
def test_a_call_returns_the_type_that_it_returned(call):
    assert is_a(results()[call], released("python")["results"][call])


def test_every_released_action_is_still_an_action():
    actions = {type(examples()[name]) for name in released("python")["actions"]}
    assert actions <= set(typing.get_args(nardi.Action))


def test_dice_need_no_more_than_a_roll_method():
    class Loaded:
        def roll(self):
            return 6, 5

    assert signature_changes(["self"], nardi.Dice.roll) == []
    assert nardi.Game(dice=Loaded()).apply(nardi.Roll()) == nardi.Roll((6, 5))


def test_every_released_game_keeps_its_id_and_its_options():
    for variant, options in released("python")["variants"].items():
        assert variant in nardi.variant_ids()
        assert nardi.load_rules(variant) == nardi.Rules(**options), variant
