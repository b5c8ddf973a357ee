"""The lessons teach the rules that the program plays by: every screen is checked against them."""

import json

import pytest

from nardi.engine.engine import Engine
from nardi.errors import IllegalPlayError
from nardi.game.sides import HOME
from nardi.game.state.actions import Double
from nardi.i18n import LOCALE
from nardi.web.schemas.requests import PositionRequest

CONTENT = LOCALE.parent / "web/static/learn/content"
WHERE = ("position", "dice", "options", "match_length", "score", "cube", "owner")
DOUBTFUL = 0.04


def read(name):
    return json.loads((CONTENT / f"{name}.json").read_text(encoding="utf-8"))


def screens(having="text"):
    found = [
        pytest.param(
            lesson.get("variant", course["variant"]),
            screen,
            id=f"{course['variant']}-{lesson['id']}-{step}",
        )
        for course in read("courses")
        for lesson in course["lessons"]
        for step, screen in enumerate(read(f"lessons/{lesson['file']}"), 1)
        if having in screen
    ]
    assert found
    return pytest.mark.parametrize(("variant", "screen"), found)


def moment_of(variant, screen):
    where = {key: screen[key] for key in WHERE if key in screen}
    moment = PositionRequest(variant=variant, **where).moment()
    return moment.after(Double()) if screen.get("doubled") else moment


def points(moment, screen):
    (play,) = moment.legal_plays
    return moment.after(play).result.points


def cube_action(moment, screen):
    advice = Engine(moment.rules, level="expert").cube(moment)
    if screen.get("doubled"):
        return "take" if advice.take else "pass"
    return "double" if advice.double else "roll"


def opposing_home(moment, screen):
    return "–".join(str(moment.rules.opposing_point(point)) for point in (HOME, 1))


def may_leave_head(moment, screen):
    head = moment.rules.head
    staying = min(play.after.mover[head] for play in moment.legal_plays)
    return moment.position.mover[head] - staying


def arrows_are_legal(moment, screen):
    try:
        moment.parse_play(" ".join(f"{source}/{target}" for source, target in screen["arrows"]))
    except IllegalPlayError:
        return False
    return True


def race_leader(moment, screen):
    white, black = moment.position.pips
    return "white" if white < black else "black"


FACTS = {
    "checkers_home": lambda moment, screen: sum(moment.position.mover[1 : HOME + 1]),
    "can_move": lambda moment, screen: bool(moment.legal_plays),
    "can_bear_off": lambda moment, screen: any(play.after.mover[0] for play in moment.legal_plays),
    "next_game": lambda moment, screen: moment.next_rules.id,
    "points": points,
    "cube_action": cube_action,
    "opposing_home": opposing_home,
    "may_leave_head": may_leave_head,
    "arrows_are_legal": arrows_are_legal,
    "race_leader": race_leader,
}


def test_every_lesson_file_belongs_to_a_course():
    used = {lesson["file"] for course in read("courses") for lesson in course["lessons"]}
    assert used == {path.stem for path in (CONTENT / "lessons").iterdir()}


@screens()
def test_every_position_is_possible_and_every_task_can_be_done(variant, screen):
    moment = moment_of(variant, screen)
    assert not moment.is_over
    assert ("task" in screen) == ("praise" in screen)
    if "task" in screen and "choices" not in screen:
        assert moment.legal_plays


@screens("answers")
def test_the_play_asked_for_is_legal(variant, screen):
    moment = moment_of(variant, screen)
    for answer in screen["answers"]:
        assert moment.parse_play(answer) in moment.legal_plays


@screens("refused")
def test_what_a_lesson_calls_illegal_is_refused(variant, screen):
    with pytest.raises(IllegalPlayError):
        moment_of(variant, screen).parse_play(screen["refused"])


@screens("choices")
def test_the_answer_to_a_question_follows_from_the_rules(variant, screen):
    assert screen["answer"] in [choice["value"] for choice in screen["choices"]]
    assert screen["answer"] == FACTS[screen["fact"]](moment_of(variant, screen), screen)


@screens("strategy")
def test_the_engine_finds_no_fault_with_the_advice(variant, screen):
    moment = moment_of(variant, screen)
    equities = {each.play: each.equity for each in Engine(moment.rules, "expert").rank(moment)}
    for answer in screen["answers"]:
        assert max(equities.values()) - equities[moment.parse_play(answer)] < DOUBTFUL
