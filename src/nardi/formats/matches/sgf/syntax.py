"""The Smart Game Format as syntax: trees of nodes, each a set of properties with values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nardi.errors import FileError, quoted

MAX_NODES = 100_000

_TOKEN = re.compile(r"\s*+(?:([();])|([A-Za-z]++)((?:\s*+\[(?:[^\]\\]++|\\.)*+\])++))", re.DOTALL)
_VALUE = re.compile(r"\[((?:[^\]\\]++|\\.)*+)\]", re.DOTALL)


class Node(NamedTuple):
    line: int
    properties: dict[str, str]
    """Each property's values as written, so that the bulk of an analysis is never unpacked."""

    def values(self, name: str) -> list[str]:
        written = _VALUE.findall(self.properties.get(name, ""))
        return [re.sub(r"\\\n|\\(.)", r"\1", value) for value in written]

    def value(self, name: str) -> str:
        return next(iter(self.values(name)), "")


def escaped(text: str) -> str:
    return re.sub(r"([\]\\])", r"\\\1", text.replace("\0", ""))


def main_lines(text: str) -> Iterator[list[Node]]:
    """The nodes of each game, following the first variation wherever there are several."""
    if text.count(";") > MAX_NODES:
        raise FileError(f"the file has more than the limit of {MAX_NODES:,} moves")
    nodes: list[Node] = []
    depth, is_main, line, at = 0, True, 1, 0
    for token in _tokens(text):
        line += text.count("\n", at, token.end())
        at = token.end()
        if token[1] == "(":
            depth += 1
        elif token[1] == ")":
            depth, is_main = depth - 1, False
        elif token[1] == ";" and is_main:
            nodes.append(Node(line, {}))
        elif is_main and nodes:
            nodes[-1].properties[token[2]] = token[3]
        if depth <= 0:
            if depth < 0 or not nodes:
                raise FileError(f"line {line}: a game must begin with (;")
            yield nodes
            nodes, is_main = [], True
    if depth:
        raise FileError(f"line {line}: the file ends in the middle of a game")


def _tokens(text: str) -> Iterator[re.Match[str]]:
    at = text.find("(")
    while token := _TOKEN.match(text, at):
        yield token
        at = token.end()
    if rest := text[at:].strip().strip("`"):
        line = text.count("\n", 0, text.index(rest[0], at)) + 1
        raise FileError(f"line {line}: cannot read {quoted(rest.split()[0])}")
