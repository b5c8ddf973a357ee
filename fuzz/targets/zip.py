"""Zip files of matches."""

import io
import zipfile

from nardi.formats.matches.sources import iter_match_files


def _zipped(method: int, is_zip64: bool) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        archive.comment = b"matches"
        for name in ("a.mat", "папка/b.SGF", "c.zip"):
            with archive.open(name, "w", force_zip64=is_zip64) as file:
                file.write(b"(;GM[6];W[31hefe])")
    return buffer.getvalue()


SEEDS = [_zipped(zipfile.ZIP_STORED, False), _zipped(zipfile.ZIP_DEFLATED, True)]


def read(data: bytes) -> None:
    files = list(iter_match_files(data))
    assert files
    if error := files[0].error:
        assert "\n" not in str(error)
        raise error
