"""Zip files and folders of matches, and formats that are named but not read."""

import io
import struct
import tracemalloc
import zipfile

import pytest

from nardi.errors import FileError
from nardi.formats.archives import MAX_FILES, MAX_UNPACKED, open_archive
from nardi.formats.matches import MAX_BYTES, read_match, read_matches
from nardi.formats.matches.sources import count_match_files, iter_match_files

MAT = "1 point match\n\n Game 1\n {} : 0          Bob : 0\n  1) 31: 8/5 6/5\n"
BGF = b'{"format":"BGF","version":"1.0","compress":true}\n\x1f\x8b\x08\x00'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def with_field(data, offset, layout, value, record=b"PK\x01\x02"):
    """The zip file with one field of its directory changed."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(record) + offset, value)
    return bytes(changed)


def test_a_zip_file_gives_its_matches_in_order_and_leaves_out_the_rest():
    files = {"b/2.MAT": MAT.format("Eve"), "a.txt": MAT.format("Ann"), "b/": "", "photo.jpg": "x"}
    data = zipped(files | {"__MACOSX/._a.txt": "\0"})
    assert [match.players[0] for match in read_matches(data)] == ["Ann", "Eve"]


def test_one_match_is_read_from_a_zip_file_or_a_folder_and_several_are_refused(tmp_path):
    (tmp_path / "one.zip").write_bytes(zipped({"a.mat": MAT.format("Ann")}))
    assert (
        read_match(tmp_path / "one.zip").players == read_match(tmp_path).players == ("Ann", "Bob")
    )
    (tmp_path / "two.mat").write_text(MAT.format("Eve"))
    with pytest.raises(FileError, match="several files"):
        read_match(tmp_path)
    assert count_match_files(tmp_path) == len(list(read_matches(tmp_path))) == 2


def test_a_bad_member_spoils_only_itself():
    data = zipped({"a.mat": b" " * (MAX_BYTES + 1), "b.zip": "PK", "c.mat": MAT})
    large, nested, sound = iter_match_files(data, "all.zip")
    assert str(large.error).startswith("all.zip/a.mat: it unpacks to more than the limit")
    assert "inside another" in str(nested.error)
    assert sound == ("all.zip/c.mat", MAT.encode(), None)


ONE = zipped({"a.mat": MAT})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_field(ONE, 24, "<I", MAX_UNPACKED + 1), "more than the limit of 500 MB"),
        (with_field(ONE, 10, "<H", MAX_FILES + 1, b"PK\x05\x06"), "limit of 20000 files"),
        (with_field(ONE, 24, "<I", len(MAT) + 1), "damaged"),
        (with_field(ONE, 24, "<I", len(MAT) - 1), "damaged"),
        (with_field(ONE, 8, "<H", 1), "password"),
        (ONE[:-30], "damaged or cut short"),
        (zipped({"a.mat": MAT}, zipfile.ZIP_BZIP2), "Deflate"),
        (zipped({}), "holds no file that ends in .mat"),
        (zipped({"[Content_Types].xml": ""}), "a document or a spreadsheet"),
        (zipped({"a.bgf": BGF}), "a.bgf: Nardi does not read BGBlitz files: export"),
    ],
    ids=range(10),
)
def test_a_zip_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(FileError, match=cause):
        read_match(data)


def test_files_are_counted_even_if_the_end_record_understates_them():
    data = with_field(zipped(dict.fromkeys("abc", "")), 10, "<H", 1, b"PK\x05\x06")
    with pytest.raises(FileError, match="limit of 2 files"), open_archive(data, max_files=2):
        pass


def test_a_header_that_understates_a_size_is_refused_without_unpacking_the_file():
    data = with_field(zipped({"a.mat": bytes(20_000_000)}), 24, "<I", 100)
    tracemalloc.start()
    with pytest.raises(FileError, match="damaged"):
        read_match(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("renamed.mat", BGF, "BGBlitz files: export or save it as .mat"),
        ("a.sgg", b"Ann vs. Bob\n", "GridGammon"),
        ("a.txt", b"13;0;0;0;1;Ann;Bob;0;1;16;2;-1;0;", "Snowie position"),
        ("all", b"Rar!\x1a\x07", "RAR files: export or save it as .zip"),
        ("a.txt", rb"{\rtf1 1 point match}", "RTF"),
    ],
)
def test_a_format_that_is_not_read_is_named_with_what_to_export(name, data, cause):
    with pytest.raises(FileError, match=cause):
        read_match(data, name)
