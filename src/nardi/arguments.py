"""Refusing an argument of the wrong type where it is passed, before it fails deep inside."""

from types import UnionType

from nardi.errors import NardiError


def expect(
    value: object,
    kind: type | UnionType,
    name: str,
    wanted: str,
    error: type[NardiError] = NardiError,
) -> None:
    """Raise `error` unless the value is of this kind: "NAME must be WANTED, not TYPE"."""
    if not isinstance(value, kind):
        raise error(f"{name} must be {wanted}, not {type(value).__name__}")
