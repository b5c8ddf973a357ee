"""Reading what the release did, and comparing today's JSON with it."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
V1 = Path(__file__).parents[1] / "fixtures" / "v1"

# The keys of these objects are data, such as English sentences, and not field names.
_MAPS = ("messages", "params")
_TYPES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


@cache
def released(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def shape(examples):
    """The JSON types found at each path, such as {".plays[].equity": {"number"}}."""
    types = defaultdict(set)

    def visit(value, path):
        types[path].add(_TYPES[type(value)])
        if isinstance(value, dict) and path.rpartition(".")[2] not in _MAPS:
            for key, item in value.items():
                visit(item, f"{path}.{key}")
        elif isinstance(value, list):
            # A step mixes numbers with a flag, and each has its own place.
            is_row = {type(item) for item in value} == {int, bool}
            for place, item in enumerate(value):
                visit(item, f"{path}[{place if is_row else ''}]")

    for example in examples:
        visit(json.loads(json.dumps(example)), "")
    return dict(types)


def shape_changes(then, examples):
    """How the examples depart from a released shape, in which types read "string|null"."""
    now, changes = shape(examples), []
    for path, written in then.items():
        allowed = set(written.split("|"))
        if "number" in allowed:
            allowed.add("integer")
        if path not in now:
            changes.append(f"{path} is gone")
        elif written != "null" and (now[path] == {"null"} or not now[path] <= allowed):
            changes.append(f"{path} was {written}, and is {'|'.join(sorted(now[path]))}")
    return changes


def as_far_as(then, now):
    """`now` without the keys that were added since `then`, so that the two can be compared."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_far_as(old, new) for old, new in zip(then, now, strict=True)]
    return now
