"""A name is one name however it is capitalised."""

import pytest

from nardi.analysis.review.ratings import is_same_name
from nardi.library.names import comparable


@pytest.mark.parametrize(
    ("name", "capitals"),
    [
        ("Işık", "IŞIK"),
        ("İpek", "İPEK"),
        ("ipek", "İPEK"),
        ("Iris", "IRIS"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Άρης", "ΑΡΗΣ"),
        ("Αθηναΐς", "ΑΘΗΝΑΪΣ"),
        ("Γάιος", "ΓΑΪΟΣ"),
    ],
)
def test_a_name_equals_its_capitals(name, capitals):
    assert comparable(name) == comparable(capitals)
    assert is_same_name(name, capitals)


@pytest.mark.parametrize(("one", "other"), [("Şen", "Sen"), ("Gül", "Gul"), ("Майя", "Маия")])
def test_letters_that_differ_in_capitals_too_stay_apart(one, other):
    assert comparable(one) != comparable(other)
    assert not is_same_name(one, other)
