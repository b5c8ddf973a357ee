"""A wrong type gives one of our own errors, or works where its meaning is plain."""

import datetime
from pathlib import Path

import pytest

import nardi

TEXT = "1 point match\nGame 1\nAnn : 0     Bob : 0\n1) 31: 8/5 6/5\n"


def test_a_match_given_as_text_is_told_to_be_encoded():
    with pytest.raises(nardi.FileError, match=r"pass text\.encode\(\)"):
        nardi.read_match(TEXT)
    assert nardi.read_match(bytearray(TEXT.encode())).players == ("Ann", "Bob")


@pytest.mark.parametrize("source", [None, 3, ["a.mat"], nardi.Match(), "a\0.mat"])
def test_a_match_is_read_only_from_a_path_or_bytes(source):
    with pytest.raises(nardi.FileError, match=r"its path or its bytes|a file's name"):
        nardi.read_match(source)


@pytest.mark.parametrize("extension", [".mat", ".sgf", Path("final.nardi")])
def test_numbers_and_dates_in_metadata_are_written_as_text(extension):
    match = nardi.read_match(TEXT.encode())
    match.metadata = {"round": 3, "date": datetime.date(2024, 2, 29), "site": None}
    again = nardi.read_match(nardi.write_match(match, extension).encode())
    assert again.metadata == {"round": "3", "date": "2024-02-29"}
    assert match.metadata["round"] == 3


@pytest.mark.parametrize(
    ("match", "extension", "cause"),
    [
        (nardi.Game(), ".mat", "must be a Match, not Game"),
        (nardi.Match(), None, "extension must be text"),
        (nardi.Match(metadata={"round": [3]}), ".nardi", "the metadata 'round'"),
    ],
)
def test_what_cannot_be_written_is_named(match, extension, cause):
    with pytest.raises(nardi.FileError, match=cause):
        nardi.write_match(match, extension)


@pytest.mark.parametrize("write", [nardi.nardi_id, nardi.xgid, nardi.gnubg_id])
def test_an_id_is_made_only_from_a_moment(write):
    with pytest.raises(nardi.PositionError, match=r"game\.moment, not Game"):
        write(nardi.Game())
    with pytest.raises(nardi.PositionError, match="not str"):
        write("start")


@pytest.mark.parametrize("text", [None, b"start", 5])
def test_a_moment_is_read_only_from_text(text):
    with pytest.raises(nardi.PositionError, match="must be text"):
        nardi.read_moment(text)
