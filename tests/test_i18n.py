import pickle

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
