"""Errors with their HTTP status and code. Any other NardiError is answered with 400."""

# The classes are named after their HTTP statuses.
# ruff: noqa: N818

import logging
from typing import ClassVar

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from typing_extensions import TypedDict

from nardi.club.errors import ClubLimitError, NotInClubError
from nardi.errors import NardiError, quoted
from nardi.i18n import Message
from nardi.library.errors import LibraryFullError, NotInLibraryError
from nardi.tournaments.director import OutdatedError, TournamentFullError


class RequestError(NardiError):
    status: ClassVar[int] = 400
    code: ClassVar[str] = "invalid"


class Unauthorised(RequestError):
    status, code = 401, "unauthorised"


class Forbidden(RequestError):
    status, code = 403, "forbidden"


class NotFound(RequestError):
    status, code = 404, "not_found"


class Stale(RequestError):
    """The table has moved on since the sender last saw it."""

    status, code = 409, "stale"


class TooLarge(RequestError):
    status, code = 413, "too_large"


class TooFast(RequestError):
    status, code = 429, "rate"

    def __init__(self) -> None:
        super().__init__(Message("Too many requests. Wait a moment and try again."))


class ClientGone(RequestError):
    """Nobody reads this answer. The status is the one that nginx logs for a closed connection."""

    status = 499


class Busy(RequestError):
    status, code = 503, "busy"


_ERRORS_FROM_BELOW: dict[type[NardiError], type[RequestError]] = {
    NotInLibraryError: NotFound,
    NotInClubError: NotFound,
    ClubLimitError: TooLarge,
    TournamentFullError: TooLarge,
    OutdatedError: Stale,
    LibraryFullError: TooLarge,
}


class ErrorView(TypedDict):
    error: str
    code: str


def as_request_error(error: NardiError) -> RequestError:
    if isinstance(error, RequestError):
        return error
    return _ERRORS_FROM_BELOW.get(type(error), RequestError)(error.message)


def error_view(error: NardiError, language: str) -> ErrorView:
    return {"error": error.message.translate(language), "code": as_request_error(error).code}


def malformed(error: ValidationError | RequestValidationError) -> RequestError:
    """One line on the first field that is wrong."""
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return RequestError("the request is not valid JSON")
    field = ".".join(str(part) for part in first["loc"] if part != "body") or "the request"
    cause = first["msg"].removeprefix("Value error, ")
    return RequestError(f"{quoted(field, 80)}: {' '.join(cause.split())[:200]}")


def database_failed(error: Exception) -> RequestError:
    """The database is away or full. The cause is for the log, not for the visitor."""
    logging.getLogger("nardi").error("The database failed: %s", str(error).partition("\n")[0])
    return Busy(Message("The server cannot reach its database. Try again in a moment."))
