"""The ways in which the server says no. Any other NardiError is plain bad input."""

import logging
from typing import ClassVar

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from typing_extensions import TypedDict

from nardi.errors import NardiError, quoted
from nardi.i18n import Message


class Refusal(NardiError):  # noqa: N818
    status: ClassVar[int] = 400
    code: ClassVar[str] = "invalid"


class Unauthorised(Refusal):
    status, code = 401, "unauthorised"


class Forbidden(Refusal):
    status, code = 403, "forbidden"


class NotFound(Refusal):
    status, code = 404, "not_found"


class Stale(Refusal):
    """The table has moved on since the sender last saw it."""

    status, code = 409, "stale"


class TooLarge(Refusal):
    status, code = 413, "too_large"


class TooFast(Refusal):
    status, code = 429, "rate"

    def __init__(self) -> None:
        super().__init__(Message("Too many requests. Wait a moment and try again."))


class Busy(Refusal):
    status, code = 503, "busy"


class ErrorView(TypedDict):
    error: str
    code: str


def as_refusal(error: NardiError) -> Refusal:
    return error if isinstance(error, Refusal) else Refusal(error.message)


def error_view(error: NardiError, language: str) -> ErrorView:
    return {"error": error.message.translate(language), "code": as_refusal(error).code}


def malformed(error: ValidationError | RequestValidationError) -> Refusal:
    """One line on the first field that is wrong."""
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return Refusal("the request is not valid JSON")
    field = ".".join(str(part) for part in first["loc"] if part != "body") or "the request"
    cause = first["msg"].removeprefix("Value error, ")
    return Refusal(f"{quoted(field, 80)}: {' '.join(cause.split())[:200]}")


def unstored(error: Exception) -> Refusal:
    """The database is away or full. The cause is for the log, not for the visitor."""
    logging.getLogger("nardi").error("The database failed: %s", str(error).partition("\n")[0])
    return Busy(Message("The server cannot reach its database. Try again in a moment."))
