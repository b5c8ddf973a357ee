"""Names survive the encodings in which people save files, and an encoding taken is named."""

import io

import pytest

from nardi.errors import FileError
from nardi.formats.matches import read_match
from nardi.text import one_line, read_lines

MAT = "1 point match\n\n Game 1\n {} : 0          {} : 0\n  1) 31: 8/5 6/5\n"
SGF = "(;FF[4]GM[6]CA[{}]PW[{}]PB[Bob];W[31hefe])"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1250", ("Ştefan", "Mănescu")),
        ("windows-1251", ("Лёв", "Bob")),
        ("windows-1252", ("Müller", "Søren")),
        ("windows-1253", ("Νίκος", "Γιώργος")),
        ("windows-1254", ("Çağrı", "Şükrü")),
    ],
)
def test_a_windows_code_page_is_read_and_named(encoding, names):
    match = read_match(MAT.format(*names).encode(encoding))
    assert match.players == names
    assert match.metadata["notes"] == f"The text was read as {encoding}."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_note(encoding):
    match = read_match(MAT.format("Лёв", "Ştefan").encode(encoding))
    assert (match.players, match.metadata) == (("Лёв", "Ştefan"), {})


@pytest.mark.parametrize("encoding", ["cp866", "mac_cyrillic", "UTF-16-LE", "utf-16be"])
def test_a_named_encoding_is_obeyed(encoding):
    data = MAT.format("Ян", "Bob").encode(encoding)
    assert read_match(data, encoding=encoding).players == ("Ян", "Bob")


@pytest.mark.parametrize(
    ("saved", "named", "cause"),
    [
        ("utf-16-le", None, "--encoding utf-16le"),
        ("cp1251", "utf-8", "is not text in utf-8"),
        ("utf-8", "klingon", "unknown encoding 'klingon'"),
        ("utf-8", "hex", "unknown encoding 'hex'"),
    ],
)
def test_text_that_cannot_be_decoded_says_why(saved, named, cause):
    with pytest.raises(FileError, match=cause):
        read_match(MAT.format("Ян", "Bob").encode(saved), encoding=named)


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("IBM866", "cp866", "Ян"),
        ("ISO-8859-13", "iso8859_13", "Jānis"),
        ("UTF-8", "cp1251", "Борис"),
        ("KOI8-R", "utf-16", "Борис"),
    ],
)
def test_an_sgf_file_is_read_as_it_declares_unless_it_was_saved_again(declared, saved, name):
    assert read_match(SGF.format(declared, name).encode(saved)).players[0] == name


def test_an_accent_that_macos_stores_apart_is_joined_to_its_letter():
    assert read_match(MAT.format("Jose\u0301", "Bob").encode()).players[0] == "José"


def test_an_unknown_declared_encoding_is_named_and_can_be_overruled():
    data = SGF.format("Klingon", "Ann").encode()
    with pytest.raises(FileError, match="unknown encoding 'Klingon'"):
        read_match(data)
    assert read_match(data, encoding="utf-8").players[0] == "Ann"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_of_a_stream_end_in_any_way_and_are_cut_at_the_limit(encoding):
    stream = io.BytesIO(f"один\r\n{'x' * 20_000}\rlast".encode(encoding))
    assert list(read_lines(stream, 5)) == ["один", "xxxxx", "last"]


def test_a_name_is_made_one_line_without_control_characters():
    assert one_line(" Ann\n\u202eBob\x1b ") == "Ann Bob"
