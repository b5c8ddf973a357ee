"""Finding the IDs in whatever was pasted: a program's clipboard text, a board, a forum post."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

Kind = Literal["nardi", "xgid", "gnubg", "ogid"]

_NARDI = re.compile(r"(?<![A-Za-z0-9])N[0-9]{1,3}_[a-z-]++_[\w-]*[^\W_]", re.ASCII)
# A line may have been wrapped anywhere in an XGID's board, or beside a colon.
_XGID = re.compile(
    r"(?:xgid ?[=:] ?|(?<![a-z0-9-]))(?P<id>(?:[-a-p] ?){26}(?:: ?-?[0-9a-z]++ ?){7}"
    r": ?[0-9]++(?: ?: ?[0-9]++)?+)(?!:?[a-z0-9])",
    re.IGNORECASE | re.ASCII,
)
_DAMAGED_XGID = re.compile(
    r"xgid ?[=:] ?[-–—\w]*+[-–—\w:]*|(?<![\w–—-])[-–—a-p]{10,40}+(?::-?\w++){4,}", re.IGNORECASE
)
_OGID = re.compile(r"(?<![0-9A-Za-z])[0-9a-p]{0,30}+:[0-9a-p]{0,30}+:[BWND?]\d[OTPN](?::\w*+)++")

_LETTER = "[A-Za-z0-9+/]"
_POSITION_ID = re.compile(
    rf"(?<!{_LETTER}){_LETTER}{{14}}(?!{_LETTER})|(?<=/){_LETTER}{{14}}(?=:{_LETTER}{{12}}\b)"
)
_MATCH_ID_BEFORE = re.compile(
    rf"(?:(?<!{_LETTER})(?P<id>{_LETTER}{{12}}) ?: ?"
    rf"|match ?id ?[:=] ?(?P<labelled>{_LETTER}++)[ ,;]*position ?id ?[:=] ?)$",
    re.IGNORECASE,
)
_MATCH_ID_AFTER = re.compile(
    rf":(?P<joined>{_LETTER}++)|.{{0,60}}?match ?id ?[:=]? ?(?P<labelled>{_LETTER}++)"
    rf"|(?:[^:]{{0,40}}: ?|[ ,;]+)(?P<id>{_LETTER}{{12}})(?!{_LETTER})",
    re.IGNORECASE,
)
_POSITION_LABEL = re.compile(r"(?:position|gnubg) ?id ?[:=]? ?$", re.IGNORECASE)


class Found(NamedTuple):
    kind: Kind
    text: str
    is_certain: bool = True
    """If not, it may be some other word of an ID's length, and is no error if it is unreadable."""


def find_ids(text: str) -> Iterator[Found]:
    """What is meant as an ID in text on one line, sound or damaged, the fullest kinds first."""
    if "%3a" in text.lower():
        text = unquote(text)
    text = text.replace("\\_", "_")  # as Markdown escapes it
    yield from (Found("nardi", found[0]) for found in _NARDI.finditer(text))
    text = _NARDI.sub(" ", text)
    yield from (Found("xgid", found["id"].replace(" ", "")) for found in _XGID.finditer(text))
    text = _XGID.sub(" ", text)
    yield from (Found("ogid", found[0]) for found in _OGID.finditer(text))
    text = _OGID.sub(" ", text)
    yield from (Found("xgid", _with_hyphens(found[0])) for found in _DAMAGED_XGID.finditer(text))
    yield from _gnubg_ids(_DAMAGED_XGID.sub(" ", text))


def _with_hyphens(xgid: str) -> str:
    """Editors and forums turn two or three hyphens into a dash. The board's length shows which."""
    xgid = re.sub(r"(?i)^xgid ?[=:] ?", "", xgid)
    for short, long in (("--", "---"), ("--", "--"), ("-", "--"), ("-", "-")):
        mended = xgid.replace("–", short).replace("—", long)
        if mended.find(":") == 26:
            return mended
    return xgid


def _gnubg_ids(text: str) -> Iterator[Found]:
    for found in _POSITION_ID.finditer(text):
        before = text[max(found.start() - 60, 0) : found.start()]
        match_id = _match_id(_MATCH_ID_BEFORE.search(before)) or _match_id(
            _MATCH_ID_AFTER.match(text, found.end())
        )
        is_labelled = bool(_POSITION_LABEL.search(before))
        # The last letter holds only two bits.
        is_likely = found[0][-1] in "AQgw" and not _is_a_word(found[0])
        if is_labelled or is_likely or found[0] == text or f"{found[0]}:{match_id}" == text:
            is_certain = is_labelled or bool(match_id) or found[0] == text
            yield Found("gnubg", f"{found[0]}:{match_id}" if match_id else found[0], is_certain)


def _match_id(found: re.Match[str] | None) -> str:
    if not found or (found["id"] and _is_a_word(found["id"])):
        return ""
    return next(filter(None, found.groups()))


def _is_a_word(text: str) -> bool:
    return bool(re.fullmatch(r"(?:[A-Z]?[a-z]++/?)++", text)) and sum(map(str.isupper, text)) < 3
