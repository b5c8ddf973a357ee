import pickle

import pytest

from nardi import IllegalPlayError, Message, NardiError, i18n


def test_a_message_and_those_inside_it_are_translated(monkeypatch):
    monkeypatch.setattr(i18n, "catalogue", lambda _: {"{who} wins": "{who} выиграл", "he": "он"})
    assert Message("{who} wins", who=Message("he")).translate("ru") == "он выиграл"


def test_an_unknown_language_gets_english():
    assert Message("Play {dice}.", dice="6-5").translate("../xx") == "Play 6-5."


def test_braces_in_a_users_text_stay_text():
    assert str(Message("Cannot read {text}", text="{0.__class__}")) == "Cannot read {0.__class__}"
    assert NardiError("bad {name}").message.translate("ru") == "bad {name}"


def test_an_error_keeps_its_message_between_processes():
    error = IllegalPlayError(Message("There is no point {point}.", point=26))
    assert pickle.loads(pickle.dumps(error)).message == error.message


def days(count):
    return Message.plural("Back in {count} day", "Back in {count} days", count=count)


@pytest.mark.parametrize(
    ("language", "endings"),
    [
        ("en", ["1 day", "0 days", "2 days", "21 days", "0.5 days"]),
        ("ru", ["1 день", "2 дня", "5 дней", "11 дней", "21 день", "112 дней", "0.5 дня"]),
        ("bg", ["1 ден", "2 дни", "21 дни"]),
        ("ro", ["1 zi", "2 zile", "19 zile", "20 de zile", "101 zile"]),
    ],
)
def test_a_count_gets_the_form_that_its_language_gives_it(language, endings):
    for ending in endings:
        number = ending.split()[0]
        count = float(number) if "." in number else int(number)
        assert days(count).translate(language).endswith(f" {ending}")


def test_a_counting_message_is_rebuilt_from_its_template_and_params():
    for message in days(1), days(21), days(5):
        rebuilt = Message(message.template, **message.params)
        assert rebuilt.translate("ru") == message.translate("ru") != str(message)
